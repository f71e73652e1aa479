import { type Invocation, option } from "../call/invocation.ts";
import { openContext, openShell } from "../call/open.ts";
import type { Config } from "../config/fields.ts";
import type { HookEvent, HookName, Host, Reply } from "../hosts/host.ts";
import { HOSTS } from "../hosts/list.ts";
import { DAMAGED } from "../index/cache_file.ts";
import type { Context } from "../journal/context.ts";
import { compactIfLong, type Journal, prune } from "../journal/journal.ts";
import { describeProblem, isFailure, type Problem, problemOf } from "../platform/failure.ts";
import { realPath } from "../platform/files.ts";
import { debugError, debugStep, type Io } from "../platform/io.ts";
import { findPlacesLeniently, type Places, stateUnwritable } from "../platform/places.ts";
import type { Grants } from "../platform/sandbox.ts";
import { readPayload } from "../platform/stdin.ts";
import { areInPlace } from "../projects/catalog.ts";
import { clip, oneLine } from "../text/format.ts";
import { hash } from "../text/hash.ts";
import type { Json } from "../text/json.ts";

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
  /** Set if it has been read already. */
  payload?: Json;
  grants?(event: HookEvent, host: Host, places: Places): Partial<Grants>;
  answer(call: HookCall): Promise<Reply | void>;
}

/** Starting and leaving the runtime take part of a deadline too. */
const USABLE = 0.8;

/**
 * How long a hook waits for its payload, which a busy host can send late. A prompt has nothing to
 * do without one, so it waits longest. A session start needs the rest of its time for the brief.
 */
const PAYLOAD_MS: Partial<Record<HookName, number>> = { prompt: 2400, "session-start": 1200 };

/** A look at the vault leaves this share of a hook's time for git and the brief. */
const AFTER_LOOK = 0.4;

const MAX_PROBLEMS_SHOWN = 3;
const MAX_PROBLEMS_REMEMBERED = 60;
const MAX_NOTICE_CHARS = 1200;
const MAX_NOTICE_LINES = 3;

/** Whether this call opens a session: its start, or the prompt that brings the brief instead. */
function startsSession({ name }: Hook, host: Host, event: HookEvent, journal: Journal): boolean {
  if (event.agentId || event.source === "subagent") return false;
  if (!host.briefWithPrompt) return name === "session-start";
  return name === "prompt" && (!journal.get("briefed") || event.source === "startup");
}

function timeFor({ env }: Io, { name }: Hook, config: Config | undefined): number {
  const { hookMs = 3000, checkpointMs = 800 } = config?.settings.limits ?? {};
  // Tests set this, so that a busy or emulated machine does not decide their result.
  const slowness = Number(env("CTXHOOK_SLOWNESS")) || 1;
  return slowness * USABLE * (name === "checkpoint" || name === "approve" ? checkpointMs : hookMs);
}

function openHook(
  call: Invocation,
  hook: Hook,
  host: Host,
  event: HookEvent,
  report: Context["report"],
): Promise<Context> {
  const { io } = call;
  const cwd = event.cwd ?? io.cwd();
  const places = findPlacesLeniently(
    io.env,
    host.launchFolder(io.env) ?? event.launch ?? cwd,
    option(call, "vault"),
    cwd,
  );
  return openContext({
    io,
    host,
    places,
    sessionId: option(call, "session") ?? event.sessionId,
    cwd: cwd === places.launchAsGiven ? places.launch : realPath(cwd) ?? cwd,
    grants: hook.grants?.(event, host, places),
    agentId: event.agentId,
    look(journal, stored) {
      // A turn in which the session's project was moved must still be filed under it.
      const hasMoved = hook.name === "checkpoint" && stored &&
        !areInPlace(places, stored.withIds(journal.get("active").map(({ id }) => id)));
      if (!hasMoved && !startsSession(hook, host, event, journal)) return;
      const until = (1 - AFTER_LOOK) * timeFor(io, hook, stored?.head.config);
      return { deadline: () => until - io.elapsed() };
    },
    report,
  });
}

/** The problems that the session has not been told of yet. They count as told from now on. */
function takeUntold({ journal, reader }: Context, problems: string[]): string[] {
  // Paths and project names are not for a shared chat to see.
  if (reader.isShared) return [];
  const told = journal.get("reported");
  const untold = problems.filter((problem) => !told.includes(problem));
  journal.set("reported", [...told, ...untold].slice(-MAX_PROBLEMS_REMEMBERED));
  return untold;
}

/** Stores the session, and returns the problem if that fails. */
function saveSession({ journal, places }: Context): Problem | undefined {
  try {
    journal.save();
  } catch (error) {
    return stateUnwritable(places.stateRoot, error);
  }
}

function summarise(problems: string[]): string {
  if (!problems.length) return "";
  const more = problems.length - MAX_PROBLEMS_SHOWN;
  const rest = more > 0 ? [`Run \`ctxhook doctor\` for ${more} more.`] : [];
  return oneLine(["ctxhook:", ...problems.slice(0, MAX_PROBLEMS_SHOWN), ...rest].join(" "));
}

/** Runs a hook so that nothing that goes wrong in it reaches the host as a failure. */
export async function runHook(call: Invocation, hook: Hook): Promise<void> {
  const { io } = call;
  const host = HOSTS[call.host ?? "claude"];
  // Output from a checkpoint would start another turn, or end up in the summary of a compaction.
  // An approval has a format of its own.
  const silent = hook.name === "checkpoint" || hook.name === "approve";
  const problems = new Set<string>();
  const report: Context["report"] = (problem) => {
    io.onProblem?.(problem);
    debugStep(io, `${problem.code}: ${problem.message}`);
    problems.add(describeProblem(problem));
  };
  if (call.mistake) report(call.mistake);
  let payload: Json | undefined;
  let event: HookEvent = {};
  let reply: Reply = {};
  let ctx = undefined as Context | undefined;
  try {
    payload = hook.payload ?? await readPayload(io, PAYLOAD_MS[hook.name] ?? 400);
    debugStep(io, payload ? "read the payload" : "got no payload");
    if (!payload && hook.name !== "session-start") return;
    event = payload ? host.readEvent(payload) : {};
    if (silent) event.transcript &&= realPath(event.transcript);
    const answer = async (): Promise<Reply | void> => {
      const grants = (places: Places) => hook.grants?.(event, host, places) ?? {};
      ctx = payload
        ? await openHook(call, hook, host, event, report)
        : await openShell(call, { grants, isPreview: true });
      const time = timeFor(io, hook, ctx.config);
      ctx.deadline = () => time - io.elapsed();
      if (ctx.places.vaultProblem) report(ctx.places.vaultProblem);
      ctx.config.problems.forEach(report);
      return await hook.answer({ ctx, host, payload, event });
    };
    // A cache that proves damaged is deleted, so the second try builds it anew.
    reply = await answer().catch((error) =>
      isFailure(error, DAMAGED) ? answer() : Promise.reject(error)
    ) ?? {};
    debugStep(io, `answered with ${reply.context?.length ?? 0} characters`);
  } catch (error) {
    debugError(io, error);
    report(problemOf(error));
    // Only a host sends that much, and it shows no stderr.
    if (isFailure(error, "stdin-too-large")) payload = {};
  }

  const untold = silent ? [] : ctx ? takeUntold(ctx, [...problems]) : [...problems];
  const unsaved = ctx && saveSession(ctx);
  if (unsaved) report(unsaved);
  // One new session in 32 clears up, going by its name.
  if (ctx?.journal.name && !ctx.journal.storedChars && hash(ctx.journal.name) % 32 === 0) {
    prune(ctx.places.state);
  }
  // Prompts come one at a time, so no two processes compact the same file.
  if (ctx && hook.name === "prompt") compactIfLong(ctx.places.state, ctx.journal);
  // We cannot remember that we warned, so a prompt warns only when it has other output.
  // Otherwise every prompt would show the warning.
  if (unsaved && !ctx?.reader.isShared && (reply.context || hook.name !== "prompt")) {
    untold.push(describeProblem(unsaved));
  }
  if (reply.raw) io.out(`${reply.raw}\n`);
  if (silent) return;

  const trouble = summarise(untold);
  if (payload) {
    const lines = [`${reply.notice ?? ""} ${trouble}`, ...reply.lines ?? []].map(oneLine);
    const notice = clip(
      lines.filter(Boolean).slice(0, MAX_NOTICE_LINES).join("\n"),
      MAX_NOTICE_CHARS,
    );
    if (reply.context || notice) {
      io.out(`${host.envelope(hook.name, { ...reply, notice }, event)}\n`);
    }
  } else {
    if (reply.context) io.out(`${reply.context}\n`);
    if (trouble) io.err(`${trouble}\n`);
  }
}
