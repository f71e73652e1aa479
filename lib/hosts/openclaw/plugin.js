// The OpenClaw plugin. It only carries messages; ctxhook decides what each chat may see.
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import process from "node:process";

const TIMEOUT_MS = 5000;

const { program, vault } = JSON.parse(readFileSync(new URL("ctxhook.json", import.meta.url)));

/** Whether OpenClaw's config sends any group's messages to an agent's main session. */
function mergesGroups({ session, bindings } = {}) {
  return session?.scope === "global" ||
    [session, ...(bindings ?? []).map((each) => each?.session)].some((each) =>
      each?.groupScope === "main"
    );
}

/** A main session that groups join has one history for all, so it must not pass for the owner's. */
function chatKey(sessionKey, config) {
  const isMain = /^(?:global$|agent:[^:]+:[^:]+(?:$|:thread:))/.test(sessionKey ?? "");
  return isMain && mergesGroups(config) ? `with-groups:${sessionKey}` : sessionKey;
}

/** Every call names a session, so that none is taken for the owner's terminal. */
function chatVariables(sessionKey) {
  return {
    CTXHOOK_HOST: "openclaw",
    CTXHOOK_SESSION: sessionKey || "unknown",
    CTXHOOK_VAULT: vault,
  };
}

function ctxhook(args, input, sessionKey) {
  const env = { ...process.env, ...chatVariables(sessionKey) };
  return new Promise((resolve, reject) => {
    const child = execFile(
      program[0],
      [...program.slice(1), ...args, "--host", "openclaw"],
      { env, cwd: vault, timeout: TIMEOUT_MS, killSignal: "SIGKILL", windowsHide: true },
      (error, stdout) => error ? reject(error) : resolve(stdout),
    );
    // An early exit is reported through the callback.
    child.stdin.on("error", () => {}).end(input);
  });
}

export default {
  id: "ctxhook",
  register(api) {
    const keyOf = (key) => chatKey(key, api.runtime?.config?.current?.() ?? api.config);

    api.on("before_prompt_build", async ({ prompt, currentUserMessage, messages }, ctx) => {
      const { trigger, inputProvenance, workspaceDir } = ctx;
      const sessionKey = keyOf(ctx.sessionKey);
      const payload = {
        // Of the history, ctxhook needs to know only whether there is any.
        event: { prompt, currentUserMessage, messages: messages?.slice(0, 1).map(() => null) },
        ctx: { sessionKey, trigger, inputProvenance, workspaceDir },
      };
      const output = await ctxhook(["prompt"], JSON.stringify(payload), sessionKey);
      const { systemMessage, hookSpecificOutput } = JSON.parse(output || "{}");
      if (systemMessage) api.logger.info(systemMessage);
      if (hookSpecificOutput) return { prependContext: hookSpecificOutput.additionalContext };
    }, { timeoutMs: TIMEOUT_MS + 1000 });

    api.on(
      "resolve_exec_env",
      (event, ctx) => chatVariables(keyOf(event.sessionKey ?? ctx.sessionKey)),
    );

    api.registerCommand({
      name: "ctx",
      description: "List the vault's projects, or switch to one",
      acceptsArgs: true,
      async handler({ args, sessionKey }) {
        const output = await ctxhook(["ctx", "--stdin"], args ?? "", keyOf(sessionKey));
        // The notes are for the model, which gets them with the next message.
        const loaded = output.match(/^=== PROJECT CONTEXT.*\nMatched: (.+)/)?.[1];
        return { text: loaded ? `Active project: ${loaded}` : output.trim() };
      },
    });
  },
};
