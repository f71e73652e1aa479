import type { Draft } from "../projects/draft_mappings.ts";

function valueText(value: unknown): string {
  if (!Array.isArray(value)) return JSON.stringify(value);
  const items = value.map((item) => JSON.stringify(item));
  const line = `[${items.join(", ")}]`;
  return line.length < 80 ? line : `[\n        ${items.join(",\n        ")}\n      ]`;
}

function mappingText(draft: Draft): string {
  const lines = Object.entries(draft).filter(([, value]) => value !== undefined)
    .map(([key, value]) => `      "${key}": ${valueText(value)}`);
  const why = draft.auto === false ? "    // Its note is private, so only /ctx loads it.\n" : "";
  return `${why}    {\n${lines.join(",\n")}\n    }`;
}

/** A new config, with comments that teach the keys that most people need. */
export function configText(drafts: Draft[], schema: string): string {
  return `// Which notes ctxhook gives an agent, and when. Changes apply from the next prompt.
// Try one with: ctxhook route "a prompt"
{
  "$schema": ${JSON.stringify(`./${schema}`)},

  // A mapping is a project. Only "id" is required.
  //   keywords       Words and phrases that load it. Add the names that you really type.
  //   patterns       Regular expressions, tried when no keyword matched.
  //   context        Its notes. The _last-session.md in its folder always loads too.
  //   signals        A note of trends, listed for the agent to read.
  //   suggestSkills  Skills to name to the agent.
  //   priority       Of several matches the highest wins, and ties all load.
  //   loadChildren   Also load the projects below its folder.
  //   dirs           A session launched in one of these starts on it: ["~/code/site"]
  //   auto           If false, only /ctx loads it.
  "mappings": [
${drafts.map(mappingText).join(",\n")}
  ],

  // "contents" gives the agent the notes; "paths" lists them for it to read.
  "inject": "contents",

  // The parts of the brief that opens a session.
  "brief": ["git", "handoff", "todos", "checkpoint", "memories"]
}
`;
}
