import type { Facts } from "../notes/kinds.ts";
import type { Task } from "../notes/tasks.ts";

/** What is shown of a note, read only once it is picked. All of it is redacted. */
export interface Card {
  title: string;
  summary: string;
  /** As the note words it, such as "blocked by the vendor". */
  status?: string;
  /** Its state, if that says that it is superseded, dropped or done. */
  ended?: string;
  /** The line that makes an inbox note urgent. */
  urgentLine?: string;
  handoff?: HandoffCard;
  /** Its own due date, as opposed to its tasks'. */
  due?: number;
  /** What a daily note lists as done. */
  done?: string;
  /** The most pressing of its open tasks, and those that have a due date. `key` is a `taskKey`. */
  tasks: (Task & { key?: number })[];
}

/** Where a handoff says that work stopped. Each text is one line. */
export interface HandoffCard {
  subject: string;
  completed: string;
  inProgress: string;
  /** The first few next steps, of `nextCount`. */
  next: string[];
  nextCount: number;
  notes: { label: string; text: string }[];
}

/** Where a note's terms lie in its file, so that a passage can be shown without parsing the note. */
export interface NoteSource extends Pick<Facts, "stated" | "flags">, Pick<Card, "ended"> {
  path: string;
  stamp: string;
  /**
   * For each line of the body with any text: its number, and the position of its first term. The
   * last line is -1, since taking a comment away from the top can change where the body begins.
   */
  numbers: number[];
  positions: number[];
  /** Of a daily note, what it lists as done, else its summary. */
  gist?: string;
}

/** A note in the index. */
export interface IndexedNote extends Facts {
  /** Its row among those of all segments, in this call. */
  id: number;
  path: string;
  size: number;
  modified: number;
}
