import { type Problem, problemOf } from "../platform/failure.ts";
import type { Io } from "../platform/io.ts";
import type { Context } from "../session/context.ts";
import { type Finding, findingOf, fine } from "../setup/doctor/finding.ts";
import { findFirstPrompt } from "../setup/first_prompt.ts";
import { parseObject } from "../text/json.ts";
import type { Places } from "../vault/places.ts";
import { run as checkpoint } from "./checkpoint.ts";
import { run as prompt } from "./prompt.ts";
import { run as sessionStart } from "./session_start.ts";
import { run as statusline } from "./statusline.ts";

/** A wait that a person notices before each answer. */
const SLOW_MS = 1000;

const HOOKS = { prompt, checkpoint, statusline, "session-start": sessionStart };

/** Runs a hook in this process, as a host would call it. */
async function tryHook(
  io: Io,
  places: Places,
  hook: keyof typeof HOOKS,
  fields: object,
): Promise<Finding[]> {
  let input = new TextEncoder().encode(JSON.stringify({ cwd: places.launch, ...fields }));
  let out = "";
  const problems: Problem[] = [];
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
    err() {},
    debug: false,
    onProblem: (problem) => problems.push(problem),
  };
  await HOOKS[hook]({ io: captured, command: hook, operands: [], flags: {} })
    .catch((error) => problems.push(problemOf(error)));
  const ms = Date.now() - started;
  const reply = parseObject(out) as
    | { hookSpecificOutput?: { additionalContext: string } }
    | undefined;
  const size = (reply ? reply.hookSpecificOutput?.additionalContext ?? "" : out).length;
  const message = `${hook} took ${ms} ms and gave ${size ? `${size} characters` : "no output"}.`;
  // A dry run may not write, so it cannot tell anything about the state folder.
  const findings = problems.filter(({ code }) => code !== "state-unwritable").map((problem) =>
    problem.code === "unexpected"
      ? findingOf("hooks", "error", { ...problem, message: `${hook} failed: ${problem.message}` })
      : findingOf("hooks", "warning", problem)
  );
  if (ms < SLOW_MS) return [fine("hooks", message), ...findings];
  const fix = "A dry run keeps no cache, so try again after a session. If the brief stays slow, " +
    'take "git" or "memories" out of "brief", or list large folders under recall.exclude.';
  return [{ check: "hooks", level: "warning", message, fix }, ...findings];
}

/**
 * A timed dry run of each hook, without the problems that are among the `known` findings. From
 * here on, the process can write nothing.
 */
export async function tryHooks(io: Io, ctx: Context, known: Finding[]): Promise<Finding[]> {
  Deno.permissions.revokeSync({ name: "write" });
  const { places } = ctx;
  const prompt = await findFirstPrompt(ctx) ?? "hello";
  // The brief goes first: the other hooks give up the right to run git.
  const findings = [
    ...await tryHook(io, places, "session-start", { source: "startup" }),
    ...await tryHook(io, places, "prompt", { prompt }),
    ...await tryHook(io, places, "statusline", {}),
    ...await tryHook(io, places, "checkpoint", { hook_event_name: "Stop", session_id: "dry run" }),
  ];
  const seen = new Set(known.map(({ message }) => message));
  return findings.filter(({ message }) => !seen.has(message) && seen.add(message));
}
