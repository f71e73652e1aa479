import { SEAL } from "./wiring.ts";

export const CTX_ABOUT = "List the vault's projects, or load one's notes";
export const HANDOFF_ABOUT =
  "Save where the work stopped, for the next agent. Use when the user asks for a handoff or ends the session";

/** A `SKILL.md`. JSON values are YAML too, so no path or text can break the frontmatter. */
export function skillFile(fields: Record<string, unknown>, body: string): string {
  const lines = Object.entries(fields).map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`);
  return `---\n# ${SEAL}\n${lines.join("")}---\n${body}`;
}

export const AFTER_CTX =
  "If that is a list of projects or an error, show it to the user as it is. If it holds a " +
  "project's notes, read any files that it lists, then say in a few lines where the work stands " +
  "and what is next. Start no work yet.\n";

/** For a host that cannot run the command before the model's turn. */
export function ctxSteps(ctxhook: string): string {
  return `Run this, with the words that the user put after the skill's name, if any, as the middle line:

\`\`\`sh
${ctxhook} ctx --stdin <<'CTXHOOK_END'
PROJECT
CTXHOOK_END
\`\`\`

${AFTER_CTX}`;
}

export function handoffSteps(ctxhook: string): string {
  return `Save a handoff for an agent who saw none of this conversation.

1. Choose the project: the one that the user named, else the one that was worked on. If several were, do the steps below for each, with only its own facts. PROJECT is its id or name; leave it out for the session's own project, and use \`--repo\` instead for work on a repository that is no project. Never copy the user's words into a command line.
2. Run \`${ctxhook} handoff PROJECT --show\` and review the open items. They carry forward by themselves, so do not repeat them. Note the id of each that this session finished or made pointless.
3. Save, with one \`--resolve ID\` for each of those. If the user said \`--clear\`, add it to the last save: always save first.

\`\`\`sh
${ctxhook} handoff PROJECT --resolve ID <<'CTXHOOK_END'
## What was done
- A result or a decision, with its reason and the path of each file

## Needs review
- What a person has to check, and where

## Deferred
- What was put off or tried in vain, and why

## Next actions
- [ ] A step that can be started at once: the file, the command, the person
CTXHOOK_END
\`\`\`

Write facts, paths and next steps, each item complete in itself: no "as discussed", "the bug" or "that file". Use dates, not "tomorrow". Leave out empty sections, and all secrets. In a shell without here-documents, pipe the same text in.

4. Tell the user the path that it printed. If it warned about wording, mend that item. If it failed, give the error and the text of the handoff, so that nothing is lost. Do not edit the note by hand.
`;
}
