import { COMMON, commonEnvelope, readCommonEvent, text } from "../command_hooks.ts";
import type { Host } from "../host.ts";

export const host: Host = {
  ...COMMON,
  name: "gemini",
  // Start-up text is lost after /clear, and a headless run mixes it into the prompt.
  briefWithPrompt: true,
  anonymousShell: true,
  sessionId: (env) => env("GEMINI_SESSION_ID"),
  launchFolder: (env) => env("GEMINI_PROJECT_DIR"),
  readEvent: (payload) => ({
    ...readCommonEvent(payload),
    lastReply: text(payload.prompt_response),
  }),
  envelope: (hook, reply) =>
    commonEnvelope(hook === "prompt" ? "BeforeAgent" : "SessionStart", reply),
};
