import type { IndexedNote } from "../index/entry.ts";
import type { Context } from "../journal/context.ts";
import { byLastWorked } from "../journal/last_worked.ts";
import { CLOSED, DAILY, PARKED } from "../notes/kinds.ts";
import { type Project, rootsOf } from "../projects/project.ts";
import type { View } from "../reader/view.ts";
import type { DateRange } from "../text/date_phrase.ts";
import { localDay } from "../text/dates.ts";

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
  return (card ? [{ text: card.title, due: card.due }, ...card.tasks] : [])
    .flatMap(({ text, due }) => due && due >= from && due < to ? { path, text, due } : [])
    .sort((a, b) => a.due - b.due);
}

/** The open tasks in these folders and notes that were due before today, oldest first. */
export function overdueTasks(view: View, paths: string[]): DueTask[] {
  const range = { from: 0, to: new Date(view.now).setHours(0, 0, 0, 0) };
  return view.notes.under(paths).filter((id) => view.notes.hasDueDate(id)).flatMap((id) =>
    tasksDue(view, view.notes.entry(id), range)
  )
    .sort((a, b) => a.due - b.due);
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

/** When anything in these folders and notes was last new; 0 if there is nothing. */
function lastActivity({ notes, timeOf, now, reader }: View, paths: string[]): number {
  return notes.under(paths).reduce((latest, id) => {
    const time = Math.min(timeOf(id), now);
    return time > latest && reader.isInReach(notes.paths[id]!) ? time : latest;
  }, 0);
}

/** Dating projects by their notes takes a pass over the index for each one. */
const MAX_DATED = 200;

/** The projects by when they were last worked on. Those that never were follow by their notes' dates. */
export function recentFirst(ctx: Context, view: View, projects: Project[]): Project[] {
  return byLastWorked(ctx, projects).map(({ project, at }) => {
    const edited = at || projects.length > MAX_DATED ? 0 : lastActivity(view, rootsOf(project));
    return { project, at, edited };
  }).sort((a, b) => b.at - a.at || b.edited - a.edited).map(({ project }) => project);
}
