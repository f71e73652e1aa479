import { isObject } from "../../text/json.ts";
import { COMMON, type Host, readCommonEvent, text } from "../host.ts";

/** OpenClaw puts a preamble before a message that names a skill. */
function typed(prompt: string | undefined): string | undefined {
  return prompt?.replace(
    /^Use the following explicitly referenced skills[^]*?\nUser request:\n/,
    "",
  );
}

export const host: Host = {
  ...COMMON,
  name: "openclaw",
  alwaysGlobal: true,
  keepsContext: false,
  briefWithPrompt: true,
  // A chat has no launch folder. Use the vault, or the session would count as outside it.
  launchFolder: (env) => env("CTXHOOK_VAULT"),
  chatIds(sessionKey = "") {
    // A topic's number repeats from group to group, so only the whole key names one.
    const ids = [...sessionKey.matchAll(/:(?:channel|group|thread):([^:]+)/g)];
    return [sessionKey, ...ids.map((found) => found[1]!).reverse()];
  },
  /** The plugin passes on the two arguments of its hook as `{event, ctx}`. */
  readEvent(payload) {
    const { event, ctx } = payload;
    if (!isObject(event) || !isObject(ctx)) return readCommonEvent(payload);
    return {
      // The session id outlives a reset, and the key says which chat this is.
      sessionId: text(ctx.sessionKey),
      cwd: text(ctx.workspaceDir),
      // Heartbeat and cron runs carry text that no human typed.
      prompt: (ctx.trigger ?? "user") === "user"
        ? typed(text(event.currentUserMessage) ?? text(event.prompt))
        : undefined,
      source: Array.isArray(event.messages) && !event.messages.length ? "startup" : undefined,
    };
  },
};
