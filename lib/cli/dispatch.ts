import { type Command, type Invocation, parseLine } from "../call/invocation.ts";
import { run as approve } from "../hooks/approve.ts";
import { run as statusline } from "../hooks/statusline.ts";
import { reason } from "../platform/failure.ts";
import { debugError, debugStep, type Io } from "../platform/io.ts";
import { loadBundle } from "../platform/sandbox.ts";
import { oneLine } from "../text/format.ts";

const HOOKS = ["prompt", "session-start", "checkpoint", "statusline", "approve"];

/** The commands that are not in the bundle of all shell commands. Each bundle exports `run`. */
const BUNDLES: Record<string, string> = {
  prompt: "./prompt.js",
  checkpoint: "./checkpoint.js",
  "session-start": "./session_start.js",
  recall: "./recall.js",
  handoff: "./handoff.js",
  ctx: "./ctx.js",
};

/** Loads only the bundle that has the command, because loading is most of a short run's time. */
async function runCommand(call: Invocation): Promise<number | void> {
  const { command, flags, mistake } = call;
  const wantsHelp = flags.help || flags.version;
  if (command === "statusline" && !wantsHelp) return statusline(call);
  if (command === "approve" && !wantsHelp) return approve(call);
  // `ctx --apply` needs the parsers and the dictionary, which loading a project must not wait for.
  const applies = command === "ctx" && (flags.apply ?? flags["dry-run"] ?? flags.draft);
  // A hook goes on after a mistake in its line, and a handoff has a text to rescue first.
  const hasOwn = !wantsHelp && !applies && Object.hasOwn(BUNDLES, command) &&
    (HOOKS.includes(command) || command === "handoff" || !mistake);
  const bundle = hasOwn ? BUNDLES[command]! : "./shell_commands.js";
  return (await loadBundle<Command>(import.meta.resolve(bundle))).run(call);
}

/** Runs the command line and returns its exit code, which for a hook is always 0. */
export async function dispatch(io: Io): Promise<number> {
  let isHook = HOOKS.includes(io.args[0] ?? "");
  try {
    // A hook usually has no flags, and parsing none would still take a measurable time.
    const call: Invocation = isHook && io.args.length === 1
      ? { io, command: io.args[0]!, operands: [], flags: {} }
      : parseLine(io);
    isHook = HOOKS.includes(call.command);
    return await runCommand(call) ?? 0;
  } catch (error) {
    debugError(io, error);
    io.err(`ctxhook: ${oneLine(reason(error))}\n`);
    return isHook ? 0 : 1;
  } finally {
    debugStep(io, "done");
  }
}
