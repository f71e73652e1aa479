// The brief that opens a session: one list of parts, fitted into one budget.

import { join } from "@std/path";
import { BRIEF_PARTS, type BriefPart } from "../../config/fields.ts";
import { loadSessionContext } from "../../config/read_config.ts";
import { activeProjects } from "../../journal/active.ts";
import type { Context } from "../../journal/context.ts";
import { handoffTime, lastWorkedProjects } from "../../journal/last_worked.ts";
import { markSeen, workHere } from "../../journal/work.ts";
import { appendPrivate, attempt, readPrivate } from "../../platform/files.ts";
import { leftBehindProblem } from "../../projects/catalog.ts";
import type { Project } from "../../projects/project.ts";
import { type Measure, share } from "../../text/budget.ts";
import { sum } from "../../text/collections.ts";
import { clip, span } from "../../text/format.ts";
import { BRIEF_START, escapeFrames } from "../../text/frames.ts";
import { shortHash } from "../../text/hash.ts";
import { describeUnsavedWork, UNSAVED_CHARS } from "../unsaved_work.ts";
import { gitParts } from "./git_state.ts";
import { handoffParts } from "./handoffs.ts";
import { memoryParts } from "./memories.ts";
import type { Occasion, Part } from "./part.ts";
import { todoParts } from "./todos.ts";

type Source = (ctx: Context, occasion: Occasion) => Promise<Part[]>;

/** What each name in the `brief` setting  adds. `BRIEF_PARTS` gives their order. */
const SOURCES: Record<BriefPart, Source> = {
  git: gitParts,
  handoff: handoffParts,
  checkpoint: unsavedParts,
  todos: todoParts,
  memories: memoryParts,
};

const FRESH = "No previous session context found. Starting fresh.";

/** Fitting the parts takes some time too. */
const RESERVE_MS = 150;

/** Every session pays for its brief, so all that ctxhook itself chooses to say yields to this size. */
const USUAL_CHARS = 2500;

export interface BriefOptions {
  /** Why the session starts: startup, resume, clear, compact or fork. */
  source?: string;
  /** In the host's units. */
  room: number;
  /** Those whose block will follow. The active ones, if unset. */
  projects?: Project[];
}

async function unsavedParts(ctx: Context, { work, isNew, isResumed }: Occasion): Promise<Part[]> {
  const all = ctx.attended && (isNew || isResumed) ? await work : [];
  return !all.length ? [] : [{
    key: "checkpoint",
    stamp: String(all[0]!.at),
    isEarlierWork: true,
    render: (chars) => describeUnsavedWork(all, ctx.now, Math.min(chars, UNSAVED_CHARS)),
    onShown: () => markSeen(ctx, all, true),
  }];
}

/** What to say where nothing tells of earlier work: the project last worked on, if there is one. */
function lastWorkLines(ctx: Context, projects: Project[], parts: Part[]): string[] {
  const [last] = projects.length ? [] : lastWorkedProjects(ctx);
  if (!last) return !projects.length && parts.every(({ key }) => key === "git") ? [FRESH] : [];
  const { project: { id, name }, at } = last;
  const line = `The last work was on ${clip(name, 80)}, ${
    span(ctx.now - at)
  } ago. ${ctx.host.skillPrefix}ctx ${id} loads it.`;
  return [escapeFrames(line)];
}

/** The text of each part within `room`, or "". */
async function fitParts(parts: Part[], room: number, measure: Measure): Promise<Map<Part, string>> {
  const quoted = parts.filter(({ isQuoted }) => isQuoted);
  const texts = new Map<Part, string>();
  const spend = async (some: Part[], most: number): Promise<void> => {
    const fitted = await share(some.map(({ render }) => render), most, measure);
    some.forEach((part, at) => texts.set(part, fitted[at]!));
    room -= sum(fitted.map((text) => text ? measure(text) + 2 : 0));
  };
  await spend(
    parts.filter((part) => !quoted.includes(part)),
    Math.min(USUAL_CHARS, quoted.length ? room >> 1 : room),
  );
  await spend(quoted, room);
  return texts;
}

/** The brief without its project block, and its lines for the user. Needs the `run` grant. */
export async function composeBrief(
  outer: Context,
  options: BriefOptions,
): Promise<{ context: string; notice: string[] }> {
  const ctx = { ...outer, deadline: () => outer.deadline() - RESERVE_MS };
  const { journal, config, places, host } = ctx;
  const { brief, limits } = config.settings;
  const { source, projects = activeProjects(ctx) } = options;
  const isResumed = source === "resume" && journal.get("briefed");
  const isNew = !isResumed && source !== "compact" && source !== "fork";
  journal.set("briefed", true);
  if (ctx.reader.isShared) return { context: "", notice: [] };
  reportLeftBehind(ctx);
  const { sessionContext: settings, problems } = await loadSessionContext(
    config.settings,
    places.work,
  );
  problems.forEach(ctx.report);

  const occasion = { projects, isNew, isResumed, settings, work: workHere(ctx, projects) };
  const sources = BRIEF_PARTS.filter((name) => brief.includes(name));
  const had = source === "resume" ? journal.get("shown") : {};
  const all = (await Promise.all(sources.map((name) => SOURCES[name](ctx, occasion)))).flat();
  const parts = all.filter(({ key, stamp }) => had[key] !== stamp);
  const startsFresh = isNew && brief.includes("handoff") &&
    !all.some(({ isEarlierWork }) => isEarlierWork) &&
    !projects.some((project) => handoffTime(places, project));
  const closing = startsFresh && parts.length ? lastWorkLines(ctx, projects, parts) : [];
  const room = Math.min(options.room, limits.briefChars - 1) -
    host.measure([BRIEF_START, ...closing, ""].join("\n\n"));
  const texts = await fitParts(parts, room, host.measure);
  const shown = parts.filter((part) => texts.get(part));
  for (const part of shown) part.onShown?.();
  journal.set("shown", {
    ...had,
    ...Object.fromEntries(shown.map(({ key, stamp }) => [key, stamp])),
  });
  // The memories end with a line that closes the brief.
  const at = shown.length - +(shown.at(-1)?.key === "memories");
  const paragraphs = shown.map((part) => texts.get(part)!).toSpliced(at, 0, ...closing);
  return {
    context: shown.length ? [BRIEF_START, ...paragraphs].join("\n\n") : "",
    notice: shown.flatMap(({ notice }) => notice ?? []),
  };
}

/** Tells the user, once, of each handoff whose project has moved out of sight. */
function reportLeftBehind({ catalog, places, reader, report, journal }: Context): void {
  const { leftBehind } = catalog.head;
  if (!leftBehind.length || !journal.name || !reader.seesVault) return;
  const file = join(places.state, "left-behind.txt");
  const told = readPrivate(file).split("\n");
  for (const each of leftBehind.filter(({ handoff }) => !told.includes(shortHash(handoff)))) {
    report(leftBehindProblem(each, reader.isUser));
    attempt(() => appendPrivate(file, `${shortHash(each.handoff)}\n`));
  }
}
