import { DAY } from "../../text/durations.ts";
import { BLOCKED, CLOSED, INBOX, type IndexedNote, PARKED, URGENT } from "../index/entry.ts";
import type { View } from "../view.ts";

/** An urgent mark that nobody acted on for this long is no longer news. */
export const URGENT_DAYS = 14;

export function isUrgentInbox({ flags }: IndexedNote): boolean {
  return (flags & (INBOX | URGENT | CLOSED)) === (INBOX | URGENT);
}

/** Due within two days, or overdue but not yet forgotten. */
export function isPressing(due: number | undefined, now: number): boolean {
  return !!due && due <= now + 2 * DAY && due >= now - URGENT_DAYS * DAY;
}

export function hasDeadline({ now, notes }: View, note: IndexedNote): boolean {
  const { firstDue, lastDue, kind } = note;
  if (!firstDue || kind === "goal" || firstDue > now + 2 * DAY) return false;
  return isPressing(firstDue, now) || isPressing(lastDue, now) ||
    lastDue > now && notes.card(note).tasks.some(({ due }) => isPressing(due, now));
}

/** 3 and above leads the incident profile, 1 and 2 follow, and 0 is not urgent. */
export function urgencyOf(view: View, note: IndexedNote): number {
  const { flags, priority, kind } = note;
  if (!priority && !note.firstDue && !(flags & BLOCKED) || flags & (CLOSED | PARKED)) return 0;
  const age = view.ageOf(note);
  if (isUrgentInbox(note) && age <= 2 * URGENT_DAYS) return 4;
  // A tracked task stays open until someone closes it, unlike a word in a note.
  const tracked = kind === "task" && !(flags & INBOX);
  const current = age <= 2 * URGENT_DAYS;
  if (flags & BLOCKED && priority === 3 && (tracked || current)) return current ? 4 : 3;
  if (current && (priority === 3 || flags & BLOCKED && priority === 2)) return 2;
  return +hasDeadline(view, note);
}
