import type { Profile } from "../config/fields.ts";
import type { IndexedNote } from "../index/entry.ts";
import {
  BARE,
  BLOCKED,
  CLOSED,
  HAS_TASKS,
  INBOX,
  type NoteKind,
  PARKED,
  URGENT,
} from "../notes/kinds.ts";
import type { View } from "../reader/view.ts";
import { DAY } from "../text/format.ts";
import type { Focus } from "./focus.ts";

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

/** A note as the sections' tests see it. */
export interface SectionCandidate {
  view: View;
  note: IndexedNote;
  /** In days. */
  age: number;
  /** It is close to the active project, or the query found it, so its age matters less. */
  near: boolean;
}

export interface Section {
  title: string;
  /** What a line shows: the note's gist, its next task, or why it is urgent. */
  shows: "summary" | "task" | "urgency";
  /** How well the note belongs here, from 0 (not at all) to 1. */
  fit(candidate: SectionCandidate): number;
  /** A note that fits this section goes here, even if it fits an earlier one too. */
  claims?: boolean;
}

const RECENT_DAYS = 7;
const ACTIVE_DAYS = 30;

/** The kinds that a profile lists at any age. */
const LASTING: Record<Profile, NoteKind[]> = {
  default: ["person", "task"],
  planning: ["goal", "project", "decision", "lesson"],
  incident: ["runbook"],
  handoff: ["task"],
};

/** The notes worth showing to the profile's sections: recent, urgent or in focus. */
export function collect(view: View, profile: Profile, focus: Focus): IndexedNote[] {
  const { notes, now, timeOf } = view;
  const lasting = LASTING[profile];
  const near = new Set([...focus.keys()].map(({ id }) => id));
  return notes.where((flags, id, kind) => {
    const days = kind !== "note" ? ACTIVE_DAYS : flags & HAS_TASKS ? 2 * RECENT_DAYS : RECENT_DAYS;
    return lasting.includes(kind) && !(flags & CLOSED) || now - timeOf(id) <= days * DAY ||
      flags & (URGENT | BLOCKED) || notes.hasDueDate(id) || near.size && near.has(id);
  });
}

const isLive = ({ flags }: IndexedNote): boolean => !(flags & (CLOSED | PARKED));

function isOpenWork({ view, note, age, near }: SectionCandidate): boolean {
  if (!isLive(note) || note.kind !== "task" && !(note.flags & HAS_TASKS)) return false;
  // The boxes in a runbook are steps, and those in a goal or a project are its outline.
  if (note.kind === "runbook" || note.kind === "goal" || note.kind === "project") return false;
  if (note.kind === "task" && note.priority > 1 || hasDeadline(view, note)) return true;
  return near || age <= (note.kind === "task" ? ACTIVE_DAYS : 2 * RECENT_DAYS);
}

function recent({ note, age, near }: SectionCandidate): number {
  if (note.flags & BARE || note.kind === "task" || note.kind === "person") return 0;
  if (age > (near ? ACTIVE_DAYS : RECENT_DAYS)) return 0;
  return note.kind === "note" ? 0.4 : note.kind === "project" ? 0.2 : 1;
}

/** Whether a note of the last week links to this one. */
function isMentioned({ notes, graph, timeOf, now }: View, note: IndexedNote): boolean {
  return graph.linksTo(note).some((id) =>
    notes.isTimeKnown(id) && now - timeOf(id) <= RECENT_DAYS * DAY
  );
}

const ofKind = (kind: NoteKind) => ({ note }: SectionCandidate): number =>
  +(note.kind === kind && isLive(note));

export const URGENT_ITEMS: Section = {
  title: "Urgent Items",
  shows: "urgency",
  fit: ({ view, note }) => urgencyOf(view, note) / 4,
};

/** What the query or the project found, and no section of the profile takes. */
export const RELATED: Section = { title: "Related Notes", shows: "summary", fit: () => 0 };

const NEXT_STEPS: Section = {
  title: "Next Steps",
  shows: "task",
  fit: (each) => +(each.note.kind !== "handoff" && isOpenWork(each)),
};

export const SECTIONS: Record<Profile, Section[]> = {
  default: [
    { title: "Recent Memories", shows: "summary", fit: recent },
    {
      title: "Active Items",
      shows: "task",
      claims: true,
      fit(each) {
        const { note, age, near } = each;
        if (note.kind === "project") return isLive(note) && (near || age <= ACTIVE_DAYS) ? 0.3 : 0;
        if (note.kind === "decision" || note.kind === "lesson") return 0;
        return +(isOpenWork(each) || note.flags & INBOX && urgencyOf(each.view, note) > 0);
      },
    },
    {
      title: "Key Relationships",
      shows: "summary",
      fit({ view, note, age, near }) {
        if (note.kind === "person") return +(near || age <= RECENT_DAYS || isMentioned(view, note));
        return near && !(note.flags & (BARE | CLOSED)) ? 0.2 : 0;
      },
    },
  ],
  planning: [
    { title: "Goals", shows: "summary", fit: ofKind("goal") },
    { title: "Project Status", shows: "summary", fit: ofKind("project") },
    { title: "Decisions", shows: "summary", fit: ofKind("decision") },
    { title: "Lessons", shows: "summary", fit: ofKind("lesson") },
  ],
  incident: [
    URGENT_ITEMS,
    {
      title: "Recent Problems",
      shows: "summary",
      fit: ({ note, age, near }) =>
        note.kind === "incident" && (near || age <= ACTIVE_DAYS)
          ? 1
          : +(note.flags & BLOCKED && note.kind === "task" && age <= ACTIVE_DAYS) / 2,
    },
    {
      title: "Recovery Resources",
      shows: "summary",
      fit: (each) => ofKind("runbook")(each) || +each.near * ofKind("lesson")(each) / 2,
    },
  ],
  handoff: [
    NEXT_STEPS,
    {
      title: "Handoff Notes",
      shows: "summary",
      fit: (each) =>
        each.note.kind === "handoff"
          ? +(each.age <= 3 && each.note.path.endsWith("_last-session.md")) / 2
          : each.note.kind !== "project" && each.age <= 3
          ? recent(each) / 2
          : 0,
    },
  ],
};
