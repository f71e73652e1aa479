import { isObject } from "../../text/json.ts";
import { COMMON, readCommonEvent, text } from "../command_hooks.ts";
import type { Host } from "../host.ts";
import { format } from "./transcript.ts";

export const host: Host = {
  ...COMMON,
  name: "claude",
  cap: 10_000,
  transcript: format,
  ownsShell: (env) => env("CLAUDE_CODE_SESSION_ID") !== undefined,
  sandboxFix: (folder, env) =>
    env("SANDBOX_RUNTIME") &&
    "Claude Code's Bash sandbox is in the way. Run ctxhook as a command of its own, with no pipe " +
      "or second command. If that fails too, the user can run `ctxhook init` again from a path " +
      `without spaces, or add ${folder} to sandbox.filesystem.allowWrite.`,
  sessionId: (env) => env("CLAUDE_CODE_SESSION_ID"),
  launchFolder: (env) => env("CLAUDE_PROJECT_DIR"),
  pid: (env) => Number(env("CLAUDE_PID")) || undefined,
  attended: (env) => env("CLAUDE_CODE_SESSION_ATTENDED") !== "0",
  readEvent(payload) {
    const { project_dir, current_dir } = isObject(payload.workspace)
      ? payload.workspace
      : {} as Record<string, unknown>;
    const event = readCommonEvent(payload);
    return {
      ...event,
      cwd: event.cwd ?? text(current_dir),
      launch: text(project_dir),
      busy: Array.isArray(payload.background_tasks) && payload.background_tasks.length > 0,
    };
  },
};
