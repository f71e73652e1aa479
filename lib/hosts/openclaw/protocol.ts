import { isObject, objectOf } from "../../text/json.ts";
import { COMMON, type Host, readCommonEvent, text } from "../host.ts";

/** OpenClaw puts a preamble before a message that names a skill. */
function typed(prompt: string | undefined): string | undefined {
  return prompt?.replace(
    /^Use the following explicitly referenced skills[^]*?\nUser request:\n/,
    "",
  );
}

/** An id runs to the next part of the key, since those of Teams and Matrix hold a colon. */
const CHAT_ID = /:(?:channel|group|thread):(.+?)(?=:(?:thread|topic|sender):|$)/g;

export const host: Host = {
  ...COMMON,
  name: "openclaw",
  alwaysGlobal: true,
  keepsContext: false,
  briefWithPrompt: true,
  // A chat has no launch folder. Use the vault, or the session would count as outside it.
  launchFolder: (env) => env("CTXHOOK_VAULT"),
  // Every child of OpenClaw has one of these. "tui-local" is what the user typed after "!".
  ownsShell: (env) => (env("OPENCLAW_SHELL") ?? env("OPENCLAW_CLI") ?? "tui-local") !== "tui-local",
  chatIds(sessionKey) {
    if (!sessionKey) return [];
    // A topic's number repeats from group to group, so only the whole key names one.
    const ids = [...sessionKey.matchAll(CHAT_ID)];
    return [sessionKey, ...ids.map((found) => found[1]!).reverse()];
  },
  /** The plugin passes on the two arguments of its hook as `{event, ctx}`. */
  readEvent(payload) {
    const { event, ctx } = payload;
    if (!isObject(event) || !isObject(ctx)) return readCommonEvent(payload);
    // Heartbeats, cron runs and other agents send text that no human typed.
    const isHuman = (ctx.trigger ?? "user") === "user" &&
      (objectOf(ctx.inputProvenance).kind ?? "external_user") === "external_user";
    // `prompt` may hold the history, so it must not stand in for an empty message.
    const message = text(event.currentUserMessage ?? event.prompt);
    return {
      // The session id outlives a reset, and the key says which chat this is.
      sessionId: text(ctx.sessionKey),
      cwd: text(ctx.workspaceDir),
      prompt: isHuman ? typed(message) : undefined,
      source: Array.isArray(event.messages) && !event.messages.length ? "startup" : undefined,
    };
  },
};
