import { DAY, HOUR, MINUTE } from "../../text/phrases.ts";
import { type IndexedNote, ONLY_CREATED } from "../index/entry.ts";
import { Graph } from "../index/graph.ts";
import type { Notes } from "../index/notes.ts";
import type { Index } from "../index/open_index.ts";

/** The vault as one call sees it: its notes, their links and their ages. */
export interface View {
  vault: string;
  notes: Notes;
  graph: Graph;
  now: number;
  /** When the note with this id was last about something new. */
  timeOf(id: number): number;
  /** In days, and never below 0. */
  ageOf(note: IndexedNote): number;
}

export function viewOf({ vault, notes }: Index, now: number): View {
  const { columns } = notes;
  const timeOf = (id: number): number => {
    const modified = columns.seconds[id]! * 1000;
    const stated = columns.stated[id]! * MINUTE;
    if (!stated || stated > now + DAY) return modified;
    // A clone or a sync gives every file one time. Only a later one tells of an edit.
    if (columns.traits[id]! & ONLY_CREATED && modified > notes.oldest + HOUR) {
      return Math.max(stated, modified);
    }
    // On the stated day itself, the file knows the hour.
    return modified > stated && modified - stated < DAY ? modified : stated;
  };
  const ageOf = ({ id }: IndexedNote): number => Math.max(0, now - timeOf(id)) / DAY;
  return { vault, notes, graph: new Graph(notes), now, timeOf, ageOf };
}
