import { planFrom, type TranscriptFormat } from "../../journal/transcript.ts";
import { objectOf, parseObject, textIn } from "../../text/json.ts";
import { COMMON, type Host, readCommonEvent } from "../host.ts";

/** The IDE extension puts the open files and the selection before this line. */
const REQUEST_START = "## My request for Codex:";

/** What the user typed. A skill that was picked from the menu comes as a link. */
function typed(prompt: string): string {
  const request = prompt.split(REQUEST_START).at(-1)!.trimStart();
  return request.includes("[$") ? request.replace(/\[(\$[\w:-]+)\]\([^)\n]*\)/g, "$1") : request;
}

export const format: TranscriptFormat = {
  worthParsing: /"item_completed"|_call"|"turn_aborted"/,
  steps(line) {
    const { type: kind, name, arguments: given } = objectOf(line.payload);
    if (kind === "turn_aborted") return [{ cut: "interruption" }];
    if (name === "update_plan") return [planFrom(parseObject(String(given))?.plan, "step")];
    if (typeof kind === "string" && kind.endsWith("_call")) return [{ ranCommand: true }];
    const { type, content, changes, status } = objectOf(objectOf(line.payload).item);
    if (type === "FileChange" && status === "completed") {
      return Object.keys(objectOf(changes)).map((edited) => ({ edited }));
    }
    const text = textIn(content);
    if (text && type === "UserMessage") return [{ request: typed(text) }];
    return text && type === "AgentMessage" ? [{ reply: text }] : [];
  },
};

export const host: Host = {
  ...COMMON,
  name: "codex",
  cap: 10_000,
  measure: (text) => new TextEncoder().encode(text).length,
  skillPrefix: "$",
  skillsInSentence: true,
  transcript: format,
  readEvent(payload) {
    const event = readCommonEvent(payload);
    return {
      ...event,
      prompt: event.prompt && typed(event.prompt),
      ...payload.hook_event_name === "Interrupt" && { cut: "interruption" },
    };
  },
  ownsShell: (env) => env("CODEX_SESSION_ID") !== undefined,
  sandboxFix: (folder) =>
    `Approve running this outside the sandbox, or start Codex with --add-dir "${folder}".`,
  sessionId: (env) => env("CODEX_SESSION_ID"),
  subagentId: (env) =>
    env("CODEX_THREAD_ID") === env("CODEX_SESSION_ID") ? undefined : env("CODEX_THREAD_ID"),
};
