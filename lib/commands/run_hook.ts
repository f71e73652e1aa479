import type { Context } from "../session/context.ts";
import type { HookEvent, HookName, Host, Reply } from "../hosts/host.ts";
import { HOSTS } from "../hosts/protocols.ts";
import { realPath } from "../platform/files.ts";
import type { Grants } from "../platform/sandbox.ts";
import { type Json, Oversized, readPayload } from "../platform/stdin.ts";
import { clip, oneLine } from "../text/phrases.ts";
import { findPlaces } from "../vault/places.ts";
import { type Invocation, option } from "./invocation.ts";
import { openContext } from "./open_context.ts";
import { openPreview } from "./open_shell.ts";
import { describeProblem, type Problem, reason, toProblem } from "../platform/failure.ts";

export interface HookCall {
  ctx: Context;
  host: Host;
  /** Undefined when no payload came, as when run from a shell. */
  payload?: Json;
  /** Its `transcript` is a real path. */
  event: HookEvent;
}

export interface Hook {
  name: Exclude<HookName, "statusline">;
  grants?(event: HookEvent, host: Host): Partial<Grants>;
  answer(call: HookCall): Promise<Reply | void>;
}

/** Starting and leaving the runtime take part of a deadline too. */
const USABLE = 0.8;

function openHook(
  call: Invocation,
  host: Host,
  event: HookEvent,
  grants: Partial<Grants> | undefined,
  report: Context["report"],
): Promise<Context> {
  const { io } = call;
  const cwd = event.cwd ?? io.cwd();
  const places = findPlaces(
    io.env,
    host.launchFolder(io.env) ?? event.launch ?? cwd,
    option(call, "vault"),
  );
  return openContext({
    io,
    host,
    places,
    sessionId: option(call, "session") ?? event.sessionId,
    cwd: cwd === places.launchAsGiven ? places.launch : realPath(cwd) ?? cwd,
    grants,
    report,
  });
}

/** Runs a hook so that nothing that goes wrong in it reaches the host as a failure. */
export async function runHook(call: Invocation, hook: Hook): Promise<void> {
  const { io } = call;
  const host = HOSTS[call.host ?? "claude"];
  const silent = hook.name === "checkpoint";
  let problems = call.mistake ? [call.mistake] : [];
  let payload: Json | undefined;
  let reply: Reply | void = undefined;
  let ctx: Context | undefined;
  try {
    payload = await readPayload(io, silent ? 400 : 1200);
    if (!payload && hook.name !== "session-start") return;
    const event = payload ? host.readEvent(payload) : {};
    const report = (problem: Problem | string): number =>
      problems.push(describeProblem(toProblem(problem)));
    if (silent) event.transcript &&= realPath(event.transcript);
    const grants = hook.grants?.(event, host);
    ctx = payload
      ? await openHook(call, host, event, grants, report)
      : { ...await openPreview(call, grants), report };
    const { limits } = ctx.config.settings;
    ctx.deadline = () => USABLE * (silent ? limits.checkpointMs : limits.hookMs) - io.elapsed();
    problems.push(...ctx.config.problems);
    reply = await hook.answer({ ctx, host, payload, event });
  } catch (error) {
    problems.push(reason(error));
    // Only a host sends that much, and it shows no stderr.
    if (error instanceof Oversized) payload = {};
  }
  if (ctx) {
    const { session, places, shared } = ctx;
    // Paths and project names are not for a shared chat to see.
    problems = silent || shared ? [] : [...new Set(problems)];
    problems = problems.filter((problem) => !session.get("reported").includes(problem));
    if (problems.length) {
      session.set("reported", [...session.get("reported"), ...problems].slice(-60));
    }
    await session.save().catch((error) => {
      // That this was said cannot be stored, so it is said only beside other output.
      if (!reply?.context && hook.name === "prompt") return;
      problems.push(
        `Cannot write the state folder ${places.stateRoot}: ${reason(error)}. ` +
          "Make it writable, or set CTXHOOK_STATE_DIR.",
      );
    });
  }
  if (silent) return;
  const more = problems.length > 3
    ? ` Run \`ctxhook doctor\` for ${problems.length - 3} more.`
    : "";
  const trouble = problems.length ? `ctxhook: ${problems.slice(0, 3).join(" ")}${more}` : "";
  const notice = clip(oneLine(`${reply?.notice ?? ""} ${trouble}`), 1200);
  if (payload) {
    if (reply?.context || notice) io.out(`${host.envelope(hook.name, { ...reply, notice })}\n`);
  } else {
    if (reply?.context) io.out(`${reply.context}\n`);
    if (trouble) io.err(`${oneLine(trouble)}\n`);
  }
}
