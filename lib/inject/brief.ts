// The brief that opens a session. Each of its paragraphs is a `Part`, made by one file in
// `brief/` and listed in `composeBrief`.
import { loadSessionContext } from "../config/session_context.ts";
import type { Project } from "../config/types.ts";
import { activeProjects } from "../session/active.ts";
import type { Context } from "../session/context.ts";
import { lastHandoffLine } from "../session/last_handoff.ts";
import { BRIEF_START } from "../text/frames.ts";
import { clip } from "../text/phrases.ts";
import { locateNote } from "../vault/read_note.ts";
import { stoppedSessionParts } from "./brief/checkpoints.ts";
import { gitPart } from "./brief/git_state.ts";
import { handoffParts } from "./brief/handoffs.ts";
import { vaultMemory } from "./brief/memories.ts";
import type { Part } from "./brief/part.ts";
import { todosPart } from "./brief/todos.ts";
import { share } from "./budget.ts";

const FRESH = "No previous session context found. Starting fresh.";

/** The work after git and the memories takes some time too. */
const RESERVE_MS = 150;

/** The most of the brief's room that the memories take. */
const MEMORIES_SHARE = 0.4;

/** Every session in the vault pays for its brief, so the memories and git yield to this size. */
const USUAL_CHARS = 2500;

/** Enough for the branch and a few changed files. */
const LEAST_GIT_CHARS = 500;

export interface BriefOptions {
  /** Why the session starts: startup, resume, clear, compact or fork. */
  source?: string;
  /** In the host's units. */
  room: number;
  /** Those whose block will follow. The active ones, if unset. */
  projects?: Project[];
}

/** Fits the parts into the room, and records which the session has now had. */
async function showParts(
  { session, host }: Pick<Context, "session" | "host">,
  parts: Part[],
  room: number,
  onlyChanged: boolean,
): Promise<string[]> {
  const had = onlyChanged ? session.get("shown") : {};
  const wanted = parts.filter(({ key, stamp }) => had[key] !== stamp);
  const texts = await share(wanted.map(({ render }) => render), room, host.measure);
  const shown = wanted.filter((_, at) => texts[at]);
  for (const part of shown) part.onShown?.();
  const stamps = Object.fromEntries(shown.map(({ key, stamp }) => [key, stamp]));
  session.set("shown", { ...had, ...stamps });
  return texts.filter(Boolean);
}

/** The characters that the parts take when they have all the room, with their blank lines. */
async function sizeOf(parts: Part[], room: number): Promise<number> {
  const texts = await Promise.all(parts.map(({ render }) => render(room)));
  return texts.reduce((sum, text) => sum + text.length + 2, 0);
}

function limited(part: Part, most: number): Part {
  return { ...part, render: (chars) => part.render(Math.min(chars, most)) };
}

function hasHandoff(vault: string, project: Project): boolean {
  const path = project.handoff;
  return !!path && typeof locateNote(vault, path) !== "string";
}

/** The brief without its project block; "" if there is nothing to say. Needs the `run` grant. */
export async function composeBrief(outer: Context, options: BriefOptions): Promise<string> {
  const ctx = { ...outer, deadline: () => outer.deadline() - RESERVE_MS };
  const { session, config, places, host } = ctx;
  const { brief, limits } = config.settings;
  const { source, projects = activeProjects(ctx) } = options;
  const isResumed = source === "resume" && session.get("briefed");
  const isNew = !isResumed && source !== "compact" && source !== "fork";
  session.set("briefed", true);
  if (ctx.policy.isShared) return "";

  const { sessionContext, problems } = await loadSessionContext(config.settings, places.work);
  problems.forEach(ctx.report);
  // These two wait for git, so they start now and are awaited last.
  const git = brief.includes("git") && places.repository &&
    gitPart(ctx, places.repository, sessionContext.commits);
  const handoffs = brief.includes("handoff") && handoffParts(ctx, sessionContext);
  const stopped = await stoppedSessionParts(ctx, {
    report: brief.includes("checkpoint") && ctx.attended && (isNew || isResumed),
    handoffFile: sessionContext.handoffFile,
    projects,
  });
  const lastLine = clip(!projects.length && lastHandoffLine(ctx) || FRESH, 200);
  const frame = [BRIEF_START, lastLine, ""].join("\n\n");
  const room = Math.min(options.room, limits.briefChars - 1) - host.measure(frame);
  const usual = USUAL_CHARS - frame.length - await sizeOf(stopped.parts, room);
  const { list, memories, hasPreviousSession } = await vaultMemory(ctx, {
    projects,
    history: stopped.history,
    room: isNew ? Math.floor(room * MEMORIES_SHARE) : 0,
    chars: usual - (git ? LEAST_GIT_CHARS : 0),
  });
  const left = list ? usual - memories.length - await sizeOf([list], room) : Infinity;
  const gitParts = [await git || []].flat()
    .map((part) => limited(part, Math.max(LEAST_GIT_CHARS, left)));

  const earlierWork = [...await handoffs || [], ...stopped.parts];
  const parts = [gitParts, earlierWork, await todosPart(ctx) ?? [], list ?? []].flat();
  const texts = await showParts(ctx, parts, room - host.measure(memories), source === "resume");
  if (!texts.length && !memories) return "";
  const startsFresh = isNew && handoffs && !earlierWork.length &&
    !projects.some((project) => hasHandoff(places.vault!, project)) &&
    !hasPreviousSession;
  return [BRIEF_START, ...texts, startsFresh && lastLine, memories].filter(Boolean).join("\n\n");
}
