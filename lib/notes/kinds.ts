// What ranking needs to know of every note. `facts.ts` reads it from a note.

export const KINDS = [
  "note",
  "decision",
  "lesson",
  "project",
  "person",
  "incident",
  "runbook",
  "goal",
  "task",
  "handoff",
] as const;

export type NoteKind = typeof KINDS[number];

/** Private, archived or a template: never picked. */
export const HIDDEN = 1;

/** Done, cancelled or superseded. */
export const CLOSED = 2;

/** Paused, or in a backlog. */
export const PARKED = 4;

export const BLOCKED = 8;

export const INBOX = 16;

/** The note, or an open task in it, is marked urgent. */
export const URGENT = 32;

export const HAS_TASKS = 64;

/** It has no text of its own, only properties, headings or embeds. */
export const BARE = 128;

/** Its `stated` date is when it was made, which says nothing of later edits. */
export const ONLY_CREATED = 256;

/** The note of one day, as Obsidian's daily notes are. */
export const DAILY = 512;

/** A file in a handoff's history. It is searched, but never listed unasked. */
export const HISTORY = 1024;

/** A file of that history that is a whole copy of the handoff, as version 0.1 kept them. */
export const FULL_COPY = 2048;

/** The file has changed or vanished since the row was made. Never stored. */
export const GONE = 4096;

/** What ranking needs to know of every note. Times are epoch milliseconds, and 0 if unknown. */
export interface Facts {
  kind: NoteKind;
  flags: number;
  /** The highest of the note and its open tasks, from 0 to 3. */
  priority: number;
  /** When the note says that it was last updated. */
  stated: number;
  /** The day that it is about, or was written on. */
  day: number;
  /** The range of its open due dates; for a goal, its review date. */
  firstDue: number;
  lastDue: number;
}

/** Its properties say that it is a project, or that it belongs to one. */
export const CONCERNS_PROJECTS = 8192;

/** Some of its headings are dated, as those of a work log are. */
export const HAS_DATED = 16384;
