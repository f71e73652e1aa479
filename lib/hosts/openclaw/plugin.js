// The OpenClaw plugin. It only carries messages; ctxhook decides what each chat may see.
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import process from "node:process";

const TIMEOUT_MS = 5000;

const { program, vault } = JSON.parse(readFileSync(new URL("ctxhook.json", import.meta.url)));

/** A shell command with no session would count as the owner's, so every call names one. */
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
    api.on("before_prompt_build", async ({ prompt, currentUserMessage, messages }, ctx) => {
      const { sessionKey, trigger } = ctx;
      const payload = {
        // Of the history, ctxhook needs to know only whether there is any.
        event: { prompt, currentUserMessage, messages: messages?.slice(0, 1).map(() => null) },
        ctx: { sessionKey, trigger, workspaceDir: ctx.workspaceDir },
      };
      const output = await ctxhook(["prompt"], JSON.stringify(payload), sessionKey);
      const { systemMessage, hookSpecificOutput } = JSON.parse(output || "{}");
      if (systemMessage) api.logger.info(systemMessage);
      if (hookSpecificOutput) return { prependContext: hookSpecificOutput.additionalContext };
    }, { timeoutMs: TIMEOUT_MS + 1000 });

    api.on("resolve_exec_env", (event, ctx) => chatVariables(event.sessionKey ?? ctx.sessionKey));

    api.registerCommand({
      name: "ctx",
      description: "List the vault's projects, or switch to one",
      acceptsArgs: true,
      async handler({ args, sessionKey }) {
        const output = await ctxhook(["ctx", "--stdin"], args ?? "", sessionKey);
        // The notes are for the model, which gets them with the next message.
        const loaded = output.match(/^=== PROJECT CONTEXT.*\nMatched: (.+)/)?.[1];
        return { text: loaded ? `Active project: ${loaded}` : output.trim() };
      },
    });
  },
};
