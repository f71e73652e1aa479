import { debugError, debugStep } from "../platform/debug.ts";
import { reason } from "../platform/failure.ts";
import type { Io } from "../platform/io.ts";
import { oneLine } from "../text/phrases.ts";
import type { Invocation } from "./invocation.ts";
import { run as statusline } from "./statusline.ts";

const HOOKS = ["prompt", "session-start", "checkpoint", "statusline", "approve"];

/** The lines that run most often need no parser. Others use that of the bundle that they need. */
async function readLine(io: Io): Promise<Invocation> {
  const [command = "", flag, value, ...more] = io.args;
  if (!HOOKS.includes(command)) return (await import("./shell_commands.js")).parseLine(io);
  if (flag === undefined) return { io, command, operands: [], flags: {} };
  if (command === "statusline" && flag === "--format" && value && !more.length) {
    return { io, command, operands: [], flags: { format: [value] } };
  }
  return (await import("./hooks.js")).parseLine(io);
}

/** Runs the command line and returns its exit code, which for a hook is always 0. */
export async function dispatch(io: Io): Promise<number> {
  let isHook = HOOKS.includes(io.args[0] ?? "");
  try {
    const call = await readLine(io);
    isHook = HOOKS.includes(call.command);
    // The hooks that run on every turn have a bundle of their own, which is kept small.
    if (!isHook || call.command === "approve" || call.flags.help || call.flags.version) {
      return await (await import("./shell_commands.js")).runShellCommand(call);
    }
    if (call.command === "statusline") await statusline(call);
    else await (await import("./hooks.js")).runHookCommand(call);
    return 0;
  } catch (error) {
    debugError(io, error);
    io.err(`ctxhook: ${oneLine(reason(error))}\n`);
    return isHook ? 0 : 1;
  } finally {
    debugStep(io, "done");
  }
}
