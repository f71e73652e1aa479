import type { Scene } from "../session/scene.ts";
import { type Finding, fine, splitFix } from "../doctor/finding.ts";
import type { HookName } from "../hosts/host.ts";
import type { Io } from "../platform/io.ts";
import { parseObject } from "../platform/stdin.ts";
import { dispatch } from "./dispatch.ts";

/** A wait that a person notices before each answer. */
const SLOW_MS = 1000;

/** Runs a hook in this process, as a host would call it. */
async function tryHook(
  io: Io,
  { places, config }: Scene,
  hook: HookName,
  fields: object,
): Promise<Finding> {
  let input = new TextEncoder().encode(JSON.stringify({ cwd: places.launch, ...fields }));
  let [out, err] = ["", ""];
  const started = Date.now();
  await dispatch({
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
  });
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
export async function tryHooks(io: Io, scene: Scene): Promise<Finding[]> {
  Deno.permissions.revokeSync({ name: "write" });
  const prompt = scene.config.projects().findLast(({ auto }) => auto)?.name ?? "hello";
  // The brief goes first: the other hooks give up the right to run git.
  return [
    await tryHook(io, scene, "session-start", { source: "startup" }),
    await tryHook(io, scene, "prompt", { prompt }),
    await tryHook(io, scene, "statusline", {}),
    await tryHook(io, scene, "checkpoint", { hook_event_name: "Stop", session_id: "dry run" }),
  ];
}
