import { DAY, HOUR } from "../../text/phrases.ts";
import { type Entry, HIDDEN, ONLY_CREATED } from "../index/entry.ts";
import { Graph } from "../index/graph.ts";
import type { Index } from "../index/open_index.ts";

/** The vault as one call sees it: its notes, their links and their ages. */
export interface View {
  index: Index;
  graph: Graph;
  now: number;
  /** The notes that may be picked. */
  notes: Entry[];
  /** When the note was last about something new. */
  timeOf(note: Entry): number;
  /** In days, and never below 0. */
  ageOf(note: Entry): number;
}

export function viewOf(index: Index, now: number): View {
  const notes = index.notes.filter(({ flags }) => !(flags & HIDDEN));
  // A clone or a sync gives every file one time. Only a later one tells of an edit.
  const copied = notes.reduce((oldest, { modified }) => Math.min(oldest, modified), Infinity) +
    HOUR;
  const timeOf = ({ stated, modified, flags }: Entry): number => {
    if (!stated || stated > now + DAY) return modified;
    if (flags & ONLY_CREATED && modified > copied) return Math.max(stated, modified);
    // On the stated day itself, the file knows the hour.
    return modified > stated && modified - stated < DAY ? modified : stated;
  };
  const ageOf = (note: Entry): number => Math.max(0, now - timeOf(note)) / DAY;
  return { index, graph: new Graph(index.notes), now, notes, timeOf, ageOf };
}
