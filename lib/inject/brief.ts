import { type History, historyOf, otherSessions } from "../session/checkpoint/history.ts";
import { loadSessionContext } from "../config/session_context.ts";
import { handoffPath, type Project } from "../config/types.ts";
import { activeProjects } from "../session/active.ts";
import type { Context } from "../session/context.ts";
import { within } from "../platform/deadline.ts";
import { reason } from "../platform/failure.ts";
import { BRIEF_START, defuse } from "../text/frames.ts";
import { lastHandoffLine } from "../session/last_handoff.ts";
import { clip } from "../text/phrases.ts";
import { locateNote } from "../vault/read_note.ts";
import { gitPart } from "./brief/git_state.ts";
import { handoffParts } from "./brief/handoffs.ts";
import { type Part } from "./brief/part.ts";
import { todosPart } from "./brief/todos.ts";
import { checkpointParts, withoutSettled } from "./brief/checkpoints.ts";
import { briefMemories } from "../memory/brief_memories.ts";
import { share } from "./budget.ts";

const FRESH = "No previous session context found. Starting fresh.";

/** The work after git and the memories takes some time too. */
const RESERVE_MS = 150;

export interface BriefOptions {
  /** Why the session starts: startup, resume, clear, compact or fork. */
  source?: string;
  /** In the units of `context.host.measure`. */
  room: number;
  /** Those whose block will follow. The active ones, if unset. */
  projects?: Project[];
}

async function checkpoints(
  ctx: Context,
  report: boolean,
  handoffFile: string,
): Promise<{ parts: Part[]; history: History }> {
  const others = await otherSessions(ctx);
  const history = historyOf(ctx, others);
  if (!others.some(({ fate }) => fate !== "running")) return { parts: [], history };
  const stopped = withoutSettled(ctx, others, handoffFile);
  return { parts: report ? checkpointParts(ctx, stopped) : [], history };
}

async function memories(
  ctx: Context,
  projects: Project[],
  history: History,
  room: number,
): Promise<string> {
  const { todos, sessionContext } = ctx.config.settings;
  const notes = projects.flatMap((project) => [...project.context, handoffPath(project) ?? ""]);
  const skip = [todos.file, sessionContext.handoffFile, ...notes];
  try {
    const work = briefMemories(ctx, { projects, skip, history, room });
    return defuse(await within(ctx.deadline(), work) ?? "");
  } catch (error) {
    ctx.report(`Cannot recall memories: ${reason(error)}. Run \`ctxhook recall\` to see more.`);
    return "";
  }
}

/** The brief without its project block; "" if there is nothing to say. Needs the `run` grant. */
export async function composeBrief(outer: Context, options: BriefOptions): Promise<string> {
  const ctx = { ...outer, deadline: () => outer.deadline() - RESERVE_MS };
  const { session, config, places, host } = ctx;
  const { brief, limits } = config.settings;
  const { source, projects = activeProjects(ctx) } = options;
  const resumed = source === "resume" && session.get("briefed");
  const opening = !resumed && source !== "compact" && source !== "fork";
  session.set("briefed", true);
  if (ctx.shared || !brief.length) return "";

  const { sessionContext, problems } = await loadSessionContext(config.settings, places.work);
  problems.forEach(ctx.report);
  const git = brief.includes("git") && places.repository &&
    gitPart(ctx, places.repository, sessionContext.commits);
  const handoffs = brief.includes("handoff") && handoffParts(ctx, sessionContext);
  const told = brief.includes("checkpoint") && ctx.attended && (opening || resumed);
  const unfinished = await checkpoints(ctx, told, sessionContext.handoffFile);
  const todos = await todosPart(ctx);
  const last = clip(!projects.length && lastHandoffLine(ctx) || FRESH, 200);
  let room = Math.min(options.room, limits.briefChars - 1) - BRIEF_START.length -
    host.measure(last) - 2;
  const recalled = opening && brief.includes("memories") && places.vault && !places.outside &&
      !config.broken
    ? await memories(ctx, projects, unfinished.history, Math.floor(room * 0.4))
    : "";
  room -= host.measure(recalled) + 2;

  const offered = [...await handoffs || [], ...unfinished.parts];
  const had = source === "resume" ? session.get("shown") : {};
  const parts = [await git || [], offered, todos ?? []].flat()
    .filter(({ key, stamp }) => had[key] !== stamp);
  const texts = await share(parts.map(({ render }) => render), room, host.measure);
  const shown = parts.filter((_, at) => texts[at]);
  for (const part of shown) part.onShown?.();
  session.set("shown", {
    ...had,
    ...Object.fromEntries(shown.map(({ key, stamp }) => [key, stamp])),
  });
  if (!shown.length && !recalled) return "";

  const projectHandoff = projects.map(handoffPath)
    .some((path) => path && typeof locateNote(places.vault!, path) !== "string");
  const fresh = opening && handoffs && !offered.length && !projectHandoff &&
    !recalled.includes("Previous Session Summary");
  return [BRIEF_START, ...texts, fresh && last, recalled].filter(Boolean).join("\n\n");
}
