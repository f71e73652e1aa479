import { activate } from "../../journal/active.ts";
import type { Context } from "../../journal/context.ts";
import { markSeen, unsavedWork } from "../../journal/work.ts";
import { withSlashes } from "../../platform/paths.ts";
import { loadBundle } from "../../platform/sandbox.ts";
import type { Project } from "../../projects/project.ts";
import { count, MINUTE, oneLine, remarksOn } from "../../text/format.ts";
import { describeUnsavedWork, UNSAVED_CHARS } from "../unsaved_work.ts";
import { type BlockNote, renderBlock, renderRepeat } from "./block.ts";
import type { ListedNote, Newest } from "./newest.ts";
import { notesBelow, type ProjectNote, projectNotes, readBlockNote } from "./notes.ts";

const MAX_REMEMBERED = 2000;

export interface Delivery {
  context: string;
  notice: string;
  /** All of the projects' notes, from the vault, whether they were new or not. */
  paths: string[];
}

export interface DeliveryOptions {
  room: number;
  /** With nothing new, say nothing rather than the one-line reminder. */
  quiet?: boolean;
}

/** Reads the notes that the session has not had as they are now, and records that it has. */
async function takeNewNotes(
  ctx: Context,
  notes: ProjectNote[],
  times?: Newest["times"],
): Promise<{ fresh: BlockNote[]; earlier: string[]; paths: string[] }> {
  const had = ctx.host.keepsContext ? ctx.journal.get("delivered") : {};
  const stamps: Record<string, string> = {};
  const fresh: BlockNote[] = [];
  const earlier: string[] = [];
  for (const note of notes) {
    const given = had[note.path] === note.stamp && ctx.reader.name(note.path, note.mapped);
    if (given) earlier.push(given.label);
    else {
      const read = await readBlockNote(ctx, note, times ? times.get(note.path) : note.modified);
      if (read) fresh.push(read);
      stamps[note.path] = read ? note.stamp : `!${note.stamp}`;
    }
  }
  ctx.journal.set("delivered", { ...Object.keys(had).length < MAX_REMEMBERED && had, ...stamps });
  const paths = notes.map(({ path }) => path).filter((path) => stamps[path]?.[0] !== "!");
  return { fresh, earlier, paths };
}

/** Other sessions' work that no handoff holds, for each project that has any that is new here. */
function takeUnsavedWork(ctx: Context, projects: Project[], room: number): string[] {
  const { journal, host } = ctx;
  return projects.slice(0, 3).flatMap((project, _, all) => {
    const work = unsavedWork(ctx, project);
    const [key, stamp] = [`unsaved:${project.id}`, String(work[0]?.at ?? 0)];
    const had = journal.get("delivered");
    journal.set("delivered", { ...had, [key]: stamp });
    if (!work.length || host.keepsContext && had[key] === stamp) return [];
    const chars = Math.floor(Math.min(UNSAVED_CHARS, room / 6) / all.length);
    markSeen(ctx, work);
    return describeUnsavedWork(work, ctx.now, chars, all.length > 1);
  });
}

/** What is new in and around the projects, unless the session has been told. */
async function takeNewest(
  ctx: Context,
  projects: Project[],
  notes: ProjectNote[],
): Promise<Newest | undefined> {
  const { journal, host, places, index } = ctx;
  const had = journal.get("delivered");
  const keys = projects.map(({ id }) => `newest:${id}`);
  if (!index || host.keepsContext && keys.every((key) => key in had)) return undefined;
  journal.set("delivered", { ...had, ...Object.fromEntries(keys.map((key) => [key, ""])) });
  // A project at the vault's root has only the index, since a prompt never walks the vault.
  const onDisk = projects.flatMap(({ folder }) =>
    folder ? notesBelow(places.vault!, folder, ctx.deadline).paths : []
  );
  const { newestNotes } = await loadBundle<typeof import("./newest.js")>(
    import.meta.resolve("./newest.js"),
  );
  return newestNotes(ctx, projects, notes.map(({ path }) => path), onDisk);
}

/** The lists of the newest notes. Those that changed after all that was `given` are marked. */
function newestLists({ own, elsewhere }: Newest, given: BlockNote[], now: number): string[][] {
  const last = Math.max(...given.flatMap(({ time, secondary }) => !secondary && time || []));
  const isNewer = ({ time = 0 }: ListedNote): boolean => last > 0 && time > last + MINUTE;
  const row = (note: ListedNote): string =>
    `  - ${note.label}${remarksOn(now, note.time, isNewer(note) && "NEWER", note.ended)}`;
  const advice = own.some(isNewer)
    ? "NEWER ones may overrule the text above, so read those that bear on the request"
    : "Read those that bear on the request";
  return [
    [`Its newest notes. ${advice}:`, ...own.map(row)],
    ["Lately mentioned in:", ...elsewhere.map(row)],
  ].filter((lines) => lines.length > 1);
}

function bullets(title: string, items: string[]): string[] {
  return items.length ? [[title, ...new Set(items)].join("\n  - ")] : [];
}

/** Makes the projects active, and gives those of their notes that the session has not had. */
export async function deliver(
  ctx: Context,
  projects: Project[],
  options: DeliveryOptions,
): Promise<Delivery> {
  const { journal, host, places, reader } = ctx;
  if (!projects.length) return { context: "", notice: "", paths: [] };
  const before = journal.get("active");
  const switched = projects.some(({ id }) => !before.some((active) => active.id === id));
  activate(ctx, projects);
  const { notes, unsearched } = projectNotes(ctx, projects);
  const newest = await takeNewest(ctx, projects, notes);
  const { fresh, earlier, paths } = await takeNewNotes(ctx, notes, newest?.times);
  const lists = newest ? newestLists(newest, fresh, ctx.now) : [];
  const names = projects.map(({ name }) => name).join(", ");
  const unsaved = takeUnsavedWork(ctx, projects, options.room);
  const hasNews = fresh.length || unsaved.length || lists.length;
  if (!hasNews && (earlier.length || !switched && host.keepsContext)) {
    const context = options.quiet ? "" : renderRepeat(names, earlier);
    return { context, notice: switched ? `Switched to ${names}.` : "", paths };
  }

  const head = [`Matched: ${names}`];
  if (ctx.cwd !== places.vault && !reader.isShared) {
    head.push(`Vault: ${withSlashes(places.vault!)}`);
  }
  const skills = projects.flatMap(({ suggestSkills }) => suggestSkills)
    .map((skill) => host.skillPrefix + oneLine(skill.replace(/^\//, "")));
  const tail = [
    ...unsearched.map((folder) =>
      `Not all of ${reader.label(folder)} was searched: it is too large.`
    ),
    ...earlier.length ? [`Given earlier and unchanged: ${earlier.slice(0, 6).join(", ")}`] : [],
    ...bullets("Relevant skills for this area:", skills),
    `After completing work, suggest ${host.skillPrefix}handoff to save session state.`,
  ];
  const folders = projects.slice(0, 3).flatMap(({ folder }) => reader.label(folder ?? "") ?? []);
  const overflow = (more: number): string =>
    `and ${count(more, "more note")}, in and below ${folders.join(", ")}`;
  const block = { head, news: unsaved, notes: fresh, lists, tail, overflow };
  const context = await renderBlock(block, options.room, host.measure);
  return { context, notice: `Loaded ${names} (${count(fresh.length, "note")}).`, paths };
}
