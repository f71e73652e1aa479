// The brief that opens a session. Each of its paragraphs is a `Part`, made by one file in
// `brief/` and listed in `composeBrief`.

import { join } from "@std/path";
import type { Project } from "../../config/fields.ts";
import { loadSessionContext } from "../../config/read_config.ts";
import { activeProjects } from "../../journal/active.ts";
import type { Context } from "../../journal/context.ts";
import { lastHandoffLine } from "../../journal/old_history.ts";
import { isQuotable, locateNote, type NoteFile, pathForAgent, readNote } from "../../notes/file.ts";
import { splitFrontmatter, type SplitNote } from "../../notes/frontmatter.ts";
import { isInside, withSlashes } from "../../platform/paths.ts";
import { type Render, share } from "../../text/budget.ts";
import { clip } from "../../text/format.ts";
import { BRIEF_START, escapeFrames } from "../../text/frames.ts";
import { stoppedSessionParts } from "./checkpoints.ts";
import { gitPart } from "./git_state.ts";
import { handoffParts } from "./handoffs.ts";
import { vaultMemory } from "./memories.ts";
import { todosPart } from "./todos.ts";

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
  { session, host }: Context,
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

/** One paragraph of the brief. */
export interface Part {
  key: string;
  /** Changes with what the part says, and not with its age. */
  stamp: string;
  /** Its text, aiming at `chars` characters or fewer. */
  render: Render;
  /** Called once it is certain that the part is in the brief. */
  onShown?(): void;
}

export interface BriefNote extends SplitNote {
  file: NoteFile;
  /** The path as the agent must give it to its tools. */
  label: string;
  quotable: boolean;
}

/** A note that the brief may show. There is none if it is missing, empty, private or refused. */
export function openNote(
  ctx: Context,
  root: string,
  path: string,
): BriefNote | undefined {
  const file = locateNote(root, path);
  if (file === "missing") return;
  const full = join(root, path);
  const unreadable = (why: string, fix: string): undefined =>
    void ctx.report({ code: "note-unreadable", message: `Cannot read ${full}${why}.`, fix });
  if (typeof file === "string") return unreadable(`: it is ${file}`, "Put a plain note there.");
  const quotable = isQuotable(file.real);
  const text = quotable ? readNote(file) : "-";
  if (text === undefined) return unreadable("", "Check its permissions.");
  if (text.includes("\0")) return unreadable("", "Save it as UTF-8.");
  const { vault } = ctx.places;
  const inVault = vault && isInside(vault, full) ? withSlashes(full.slice(vault.length + 1)) : full;
  if (!ctx.policy.mayShowNote(inVault, text)) return;
  const note = splitFrontmatter(ctx.policy.clean(text, inVault));
  const body = note.body.trim();
  return body ? { ...note, body, file, label: pathForAgent(ctx.cwd, full), quotable } : undefined;
}

/** Text between two lines of ours. A rule in it would look like the last of them. */
export function frame(top: string, text: string, bottom: string): string {
  return `${top}\n${escapeFrames(text).replace(/^[ \t]*---+[ \t]*$/gm, "***")}\n${bottom}`;
}
