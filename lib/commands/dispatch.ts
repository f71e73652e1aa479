import { Failure, reason } from "../platform/failure.ts";
import type { Io } from "../platform/io.ts";
import { oneLine } from "../text/phrases.ts";
import type { Command, Invocation } from "./invocation.ts";

// Each command is loaded when it is called: parsing all of them would take longer than a hook may.
const HOOKS = new Map<string, () => Promise<Command>>([
  ["prompt", () => import("./prompt.ts")],
  ["statusline", () => import("./statusline.ts")],
  ["session-start", () => import("./session_start.ts")],
  ["checkpoint", () => import("./checkpoint.ts")],
]);

const SHELL_COMMANDS = new Map<string, () => Promise<Command>>([
  ["ctx", () => import("./ctx.ts")],
  ["handoff", () => import("./handoff.ts")],
  ["recall", () => import("./recall.ts")],
  ["route", () => import("./route.ts")],
  ["tune", () => import("./tune.ts")],
  ["init", () => import("./init.ts")],
  ["uninstall", () => import("./uninstall.ts")],
  ["doctor", () => import("./doctor.ts")],
  ["completions", () => import("./completions.ts")],
]);

/** Runs the command line and returns its exit code, which for a hook is always 0. */
export async function dispatch(io: Io): Promise<number> {
  let hook = HOOKS.get(io.args[0] ?? "");
  try {
    const call: Invocation = hook && io.args.length === 1
      ? { io, command: io.args[0]!, operands: [], flags: {} }
      : (await import("./parse_line.ts")).parseLine(io);
    hook = HOOKS.get(call.command);
    const load = !call.flags.help && !call.flags.version &&
      (hook ?? SHELL_COMMANDS.get(call.command));
    const command: Command = await (load ? load() : import("./help.ts"));
    if (load && !hook && call.mistake && !command.takesMistakes) throw new Failure(call.mistake);
    return await command.run(call) ?? 0;
  } catch (error) {
    io.err(`ctxhook: ${oneLine(reason(error))}\n`);
    return hook ? 0 : 1;
  }
}
