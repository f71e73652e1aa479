import { COMMON, commonEnvelope, readCommonEvent, text } from "../command_hooks.ts";
import type { Host } from "../host.ts";
import { format } from "./transcript.ts";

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
    lastReply: text(payload.prompt_response),
    // The "auto" trigger comes on every turn, even when nothing is compressed.
    dropsContext: payload.hook_event_name === "PreCompress" && payload.trigger === "manual",
  }),
  envelope: (hook, reply) =>
    commonEnvelope(hook === "prompt" ? "BeforeAgent" : "SessionStart", reply),
};
