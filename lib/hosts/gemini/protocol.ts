import { planFrom, type Step, type TranscriptFormat } from "../../journal/transcript.ts";
import { objectOf, objectsIn, textIn } from "../../text/json.ts";
import { COMMON, commonEnvelope, type Host, readCommonEvent, text } from "../host.ts";

/** The client puts the text of each `@file` into the prompt. The user typed only what is before. */
function withoutFiles(prompt: string): string {
  return prompt.split("--- Content from referenced files ---", 1)[0]!;
}

export const format: TranscriptFormat = {
  worthParsing: /"(?:user|gemini|info)"/,
  steps({ type, content, toolCalls }) {
    // No hook hears of an automatic compression, so this line is the only sign of one.
    if (type === "info" && textIn(content).startsWith("Context compressed")) {
      return [{ compacted: true }];
    }
    if (type === "user") {
      // Hooks' output and the client's own preamble are stored as part of the user's turn.
      const pieces = textIn(content).split(/<\/?(?:hook|session)_context>/);
      const request = withoutFiles(pieces.filter((_, at) => at % 2 === 0).join(" ")).trim();
      return request && !request.startsWith("<state_snapshot>") ? [{ request }] : [];
    }
    if (type !== "gemini") return [];
    const edits = objectsIn(toolCalls).flatMap(({ name, args, status }): Step[] => {
      if (name === "write_todos") return [planFrom(objectOf(args).todos, "description")];
      if (name !== "write_file" && name !== "replace") return [{ ranCommand: true }];
      const edited = objectOf(args).file_path;
      return status === "success" && typeof edited === "string" ? [{ edited }] : [];
    });
    const reply = textIn(content);
    return reply ? [{ reply }, ...edits] : edits;
  },
};

export const host: Host = {
  ...COMMON,
  name: "gemini",
  // Start-up text is lost after /clear, and a headless run mixes it into the prompt.
  briefWithPrompt: true,
  anonymousShell: true,
  transcript: format,
  ownsShell: (env) => env("GEMINI_CLI") !== undefined,
  sessionId: (env) => env("GEMINI_SESSION_ID"),
  launchFolder: (env) => env("GEMINI_PROJECT_DIR"),
  readEvent: (payload) => ({
    ...readCommonEvent(payload),
    prompt: text(withoutFiles(readCommonEvent(payload).prompt ?? "")),
    lastReply: text(payload.prompt_response),
    // The "auto" trigger comes on every turn, even when nothing is compressed.
    dropsContext: payload.hook_event_name === "PreCompress" && payload.trigger === "manual",
  }),
  envelope: (hook, reply) =>
    commonEnvelope(hook === "prompt" ? "BeforeAgent" : "SessionStart", reply),
};
