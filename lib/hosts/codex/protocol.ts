import { planFrom, type TranscriptFormat } from "../../journal/transcript.ts";
import { objectOf, parseObject, textIn } from "../../text/json.ts";
import { COMMON, type Host, readCommonEvent } from "../host.ts";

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
    if (text && type === "UserMessage") return [{ request: text }];
    return text && type === "AgentMessage" ? [{ reply: text }] : [];
  },
};

export const host: Host = {
  ...COMMON,
  name: "codex",
  cap: 10_000,
  measure: (text) => new TextEncoder().encode(text).length,
  skillPrefix: "$",
  transcript: format,
  readEvent: (payload) => ({
    ...readCommonEvent(payload),
    ...payload.hook_event_name === "Interrupt" && { cut: "interruption" },
  }),
  ownsShell: (env) => env("CODEX_SESSION_ID") !== undefined,
  sandboxFix: (folder) =>
    `Approve running this outside the sandbox, or start Codex with --add-dir "${folder}".`,
  sessionId: (env) => env("CODEX_SESSION_ID"),
  subagentId: (env) =>
    env("CODEX_THREAD_ID") === env("CODEX_SESSION_ID") ? undefined : env("CODEX_THREAD_ID"),
};
