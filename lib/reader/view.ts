import type { Card, IndexedNote, NoteSource } from "../index/entry.ts";
import { Graph } from "../index/graph.ts";
import type { Index, Rows } from "../index/open_index.ts";
import type { Catalog } from "../projects/catalog.ts";
import { lazy } from "../text/collections.ts";
import { DAY } from "../text/format.ts";
import type { Reader } from "./reader.ts";

/** What may be shown of a note in the index. */
export interface Opened {
  /** From the vault, and as the agent must give it to its tools. */
  path: string;
  label: string;
  /** The target of its wiki-link. */
  link: string;
  card: Card;
  /** Reads its text, and says where in it the index has its terms. */
  read(): { text: string; source: NoteSource };
}

/** The vault as one call sees it: its notes, their links and their ages. */
export interface View extends Pick<Rows, "notes" | "partial" | "unread"> {
  graph: Graph;
  now: number;
  reader: Reader;
  /** When the note with this id was last about something new. */
  timeOf(id: number): number;
  /** In days, and never below 0. */
  ageOf(note: IndexedNote): number;
  /** The only way to a note's words. It reads the private marks anew, so call it as late as can be. */
  open(note: IndexedNote): Opened | undefined;
}

export interface Viewer {
  index?: Index;
  catalog: Catalog;
  reader: Reader;
  now: number;
}

/** Runs `use` on the index. The caller has made sure that there is one. */
export function withView<T>(
  { index, catalog, reader, now }: Viewer,
  use: (view: View) => T | Promise<T>,
): Promise<T> {
  return index!.use(({ notes, partial, unread }) => {
    notes.markProjects(
      new Set(catalog.scopes().flatMap(({ note, finished }) => !finished && note || [])),
    );
    const timeOf = (id: number): number => notes.timeOf(id, now);
    const graph = lazy(() => new Graph(notes));
    const opened = new Map<IndexedNote, Opened | undefined>();
    const open = (note: IndexedNote): Opened | undefined => {
      const { path } = note;
      const label = reader.name(path)?.label;
      return label === undefined ? undefined : {
        path,
        label,
        get link() {
          return graph().linkTo(note);
        },
        card: notes.card(note),
        read: () => ({ text: reader.read(path)?.text ?? "", source: notes.source(note) }),
      };
    };
    return use({
      notes,
      partial,
      unread,
      now,
      reader,
      get graph() {
        return graph();
      },
      timeOf,
      ageOf: ({ id }) => Math.max(0, now - timeOf(id)) / DAY,
      open: (note) => (opened.has(note) ? opened : opened.set(note, open(note))).get(note),
    });
  });
}
