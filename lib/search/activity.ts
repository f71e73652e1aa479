import type { Card, IndexedNote } from "../index/entry.ts";
import type { Context } from "../journal/context.ts";
import { byLastWorked } from "../journal/last_worked.ts";
import { CLOSED, DAILY, HIDDEN, PARKED } from "../notes/kinds.ts";
import { HANDOFF_NOTE } from "../notes/names.ts";
import { linkKey, linksIn } from "../notes/text.ts";
import { lastPart } from "../platform/paths.ts";
import { type Project, rootsOf } from "../projects/project.ts";
import type { View } from "../reader/view.ts";
import type { DateRange } from "../text/date_phrase.ts";
import { localDay } from "../text/dates.ts";
import { DAY } from "../text/format.ts";

export interface DueTask {
  path: string;
  text: string;
  due: number;
}

export interface DailyNote {
  path: string;
  /** As 2027-01-02. */
  day: string;
  /** What the note lists as done, else its opening. */
  gist: string;
}

/** The note's open tasks that are due in the range. A note with a due date is a task itself. */
export function tasksDue(view: View, note: IndexedNote, { from, to }: DateRange): DueTask[] {
  const { path, flags, kind, firstDue, lastDue } = note;
  if (!firstDue || firstDue >= to || lastDue < from) return [];
  const card = flags & (CLOSED | PARKED) || kind === "goal" ? undefined : view.open(note)?.card;
  // Of a task that was copied from day to day, the last copy says whether it is still open.
  const isLatest = ({ key }: Card["tasks"][number]): boolean =>
    !key || view.notes.withKey(key).every((id) => view.notes.dayOf(id) <= note.day);
  return (card ? [{ text: card.title, due: card.due }, ...card.tasks.filter(isLatest)] : [])
    .flatMap(({ text, due }) => due && due >= from && due < to ? { path, text, due } : [])
    .sort((a, b) => a.due - b.due);
}

/**
 * The open tasks that were due before today, oldest first: those in these folders and notes, and
 * those in daily notes that link to one of them.
 */
export function overdueTasks(view: View, paths: string[]): DueTask[] {
  const { notes } = view;
  const range = { from: 0, to: new Date(view.now).setHours(0, 0, 0, 0) };
  const own = new Set(notes.under(paths));
  const dueIn = (id: number): DueTask[] =>
    notes.hasDueDate(id) ? tasksDue(view, notes.entry(id), range) : [];
  const names = new Set([...own].map((id) => lastPart(linkKey(notes.paths[id]!))));
  const linking = [...own].flatMap((id) => view.graph.linksTo(notes.entry(id)))
    .filter((id) => !own.has(id) && notes.has(id, DAILY));
  const linked = [...new Set(linking)].flatMap(dueIn)
    .filter(({ text, path }) => linksIn(text, path).some((link) => names.has(lastPart(link))));
  return [...[...own].flatMap(dueIn), ...linked].sort((a, b) => a.due - b.due);
}

/**
 * The daily notes of the range that say something, newest first. With `paths`, only those that lie
 * in these folders and notes, or are linked with them.
 */
export function dailyNotes(view: View, { from, to }: DateRange, paths?: string[]): DailyNote[] {
  const { notes } = view;
  const own = paths && notes.under(paths).map((id) => notes.entry(id));
  const near = own && new Set([...own, ...view.graph.neighbours(own)]);
  return notes.where((flags, id) =>
    flags & DAILY && notes.dayOf(id) >= from && notes.dayOf(id) < to
  )
    .filter((note) => (!near || near.has(note)) && view.open(note))
    .sort((a, b) => b.day - a.day || (a.path < b.path ? -1 : 1))
    .flatMap((note) => {
      const { done, summary } = view.open(note)!.card;
      const gist = done || summary;
      return gist ? { path: note.path, day: localDay(note.day), gist } : [];
    });
}

/** For each of these folders and notes, when anything in it was last new. It takes one pass. */
function lastActivity({ notes, timeOf, now }: View, roots: string[]): Map<string, number> {
  const times = new Map(roots.map((root) => [root, 0]));
  notes.paths.forEach((path, id) => {
    if (notes.has(id, HIDDEN)) return;
    for (let end = path.length; end > 0; end = path.lastIndexOf("/", end - 1)) {
      const root = path.slice(0, end);
      const latest = times.get(root);
      if (latest !== undefined) times.set(root, Math.max(latest, Math.min(timeOf(id), now)));
    }
  });
  return times;
}

/** Work that is older than this counts for no more than an edit of a note does. */
const WORK_DAYS = 14;

/** The projects that were lately worked on, then the others by their notes' dates. It reads no note. */
export function recentFirst(ctx: Context, view: View, projects: Project[]): Project[] {
  const handoffs = new Map(
    view.notes.where((_flags, _id, kind) => kind === "handoff").map(({ path, id }) => [path, id]),
  );
  const savedAt = ({ handoff }: Project): number | undefined => {
    // A state file of the owner's is a note like any other to the index.
    const id = handoff?.endsWith(HANDOFF_NOTE)
      ? handoffs.get(handoff)
      : view.notes.under(handoff ? [handoff] : [])[0];
    return id === undefined ? undefined : Math.min(view.timeOf(id), view.notes.entry(id).modified);
  };
  const times = lastActivity(view, projects.flatMap(rootsOf));
  return byLastWorked(ctx, projects, false, savedAt).map(({ project, at }) => {
    const worked = view.now - at < WORK_DAYS * DAY ? at : 0;
    return {
      project,
      worked,
      edited: Math.max(at, ...rootsOf(project).map((root) => times.get(root)!)),
    };
  }).sort((a, b) => b.worked - a.worked || b.edited - a.edited).map(({ project }) => project);
}
