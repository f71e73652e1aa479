import type { Context } from "../session/context.ts";
import { type Finding, fine, splitFix } from "../setup/doctor/finding.ts";
import type { HookName } from "../hosts/host.ts";
import type { Io } from "../platform/io.ts";
import { parseObject } from "../platform/stdin.ts";
import { runHookCommand } from "./hooks.ts";
import { run as statusline } from "./statusline.ts";
import { reason } from "../platform/failure.ts";

/** A wait that a person notices before each answer. */
const SLOW_MS = 1000;

/** Runs a hook in this process, as a host would call it. */
async function tryHook(
  io: Io,
  { places, config }: Context,
  hook: HookName,
  fields: object,
): Promise<Finding> {
  let input = new TextEncoder().encode(JSON.stringify({ cwd: places.launch, ...fields }));
  let [out, err] = ["", ""];
  const started = Date.now();
  const captured: Io = {
    ...io,
    args: [hook],
    env(name) {
      if (name === "CTXHOOK_VAULT") return places.vault;
      return /^CLAUDE_|SESSION/.test(name) ? undefined : io.env(name);
    },
    cwd: () => places.launch,
    elapsed: () => Date.now() - started,
    isTerminal: () => false,
    read(buffer) {
      const part = input.subarray(0, buffer.length);
      buffer.set(part);
      input = input.subarray(part.length);
      return Promise.resolve(part.length || null);
    },
    out: (text) => out += text,
    err: (text) => err += text,
  };
  const run = hook === "statusline" ? statusline : runHookCommand;
  await run({ io: captured, command: hook, operands: [], flags: {} })
    .catch((error) => err += reason(error));
  const ms = Date.now() - started;
  const reply = parseObject(out) as
    | { systemMessage?: string; hookSpecificOutput?: { additionalContext: string } }
    | undefined;
  const size = (reply ? reply.hookSpecificOutput?.additionalContext ?? "" : out).length;
  const message = `${hook} took ${ms} ms and gave ${size ? `${size} characters` : "no output"}.`;
  if (err) {
    const fix = "Mend the other findings first. If this one stays, it is a bug in ctxhook.";
    return { check: "hooks", level: "error", message: `${hook} failed: ${err}`, fix };
  }
  // The config's problems are findings already.
  const trouble = config.problems.length
    ? undefined
    : reply?.systemMessage?.split("ctxhook: ").at(-1);
  if (trouble?.startsWith("Cannot")) {
    return { check: "hooks", level: "warning", ...splitFix(trouble) };
  }
  if (ms < SLOW_MS) return fine("hooks", message);
  const fix = "A dry run keeps no cache, so try again after a session. If the brief stays slow, " +
    'take "git" or "memories" out of "brief", or list large folders under recall.exclude.';
  return { check: "hooks", level: "warning", message, fix };
}

/** A timed dry run of each hook. From here on, the process can write nothing. */
export async function tryHooks(io: Io, ctx: Context): Promise<Finding[]> {
  Deno.permissions.revokeSync({ name: "write" });
  const prompt = ctx.catalog.projects().findLast(({ auto }) => auto)?.name ?? "hello";
  // The brief goes first: the other hooks give up the right to run git.
  return [
    await tryHook(io, ctx, "session-start", { source: "startup" }),
    await tryHook(io, ctx, "prompt", { prompt }),
    await tryHook(io, ctx, "statusline", {}),
    await tryHook(io, ctx, "checkpoint", { hook_event_name: "Stop", session_id: "dry run" }),
  ];
}
