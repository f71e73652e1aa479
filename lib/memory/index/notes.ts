import { MINUTE } from "../../text/phrases.ts";
import { type Card, GONE, HIDDEN, type IndexedNote, KINDS } from "./entry.ts";
import { COLUMNS, type Columns, KIND_SHIFT, PRIORITY_SHIFT } from "./layout.ts";
import type { Segment } from "./segment.ts";

/**
 * The rows of all segments as one table, by id. A call is too short for the compiler to warm up,
 * so passes over every note read the columns, and only the notes that they find become objects.
 */
export class Notes {
  readonly columns = {} as Columns;
  readonly paths: string[];
  /** The id of each segment's first row. */
  readonly bases: number[] = [];
  /** Of the notes that may be picked: how many, their words, and the oldest file's time. */
  readonly count: number;
  readonly words: number;
  readonly oldest: number;
  #entries = new Map<number, IndexedNote>();

  constructor(readonly segments: Segment[]) {
    this.paths = ([] as string[]).concat(...segments.map(({ paths }) => paths));
    segments.reduce((base, { paths }) => (this.bases.push(base), base + paths.length), 0);
    for (const name of COLUMNS) {
      const column = this.columns[name] = new Uint32Array(this.paths.length);
      segments.forEach(({ columns }, at) => column.set(columns[name], this.bases[at]));
    }
    const { traits, length, seconds } = this.columns;
    segments.forEach(({ live }, at) => {
      for (let row = -1; (row = live.indexOf(0, row + 1)) >= 0;) {
        traits[this.bases[at]! + row] = GONE | HIDDEN;
      }
    });
    let [count, words, oldest] = [0, 0, Infinity];
    for (let id = 0; id < traits.length; id++) {
      if (traits[id]! & HIDDEN) continue;
      count++;
      words += length[id]!;
      if (seconds[id]! < oldest) oldest = seconds[id]!;
    }
    [this.count, this.words, this.oldest] = [count, words, oldest * 1000];
  }

  /** The notes that may be picked and pass the test. `traits` holds flags, priority and kind. */
  where(test: (traits: number, id: number) => unknown): IndexedNote[] {
    const { traits } = this.columns;
    const found: IndexedNote[] = [];
    for (let id = 0; id < traits.length; id++) {
      if (!(traits[id]! & HIDDEN) && test(traits[id]!, id)) found.push(this.entry(id));
    }
    return found;
  }

  /** The same object each time. */
  entry(id: number): IndexedNote {
    const known = this.#entries.get(id);
    if (known) return known;
    const { columns } = this;
    const traits = columns.traits[id]!;
    const entry: IndexedNote = {
      id,
      path: this.paths[id]!,
      size: columns.size[id]!,
      modified: columns.seconds[id]! * 1000 + columns.millis[id]!,
      kind: KINDS[traits >> KIND_SHIFT]!,
      flags: traits & (1 << PRIORITY_SHIFT) - 1,
      priority: traits >> PRIORITY_SHIFT & 3,
      stated: columns.stated[id]! * MINUTE,
      firstDue: columns.firstDue[id]! * MINUTE,
      lastDue: columns.lastDue[id]! * MINUTE,
    };
    this.#entries.set(id, entry);
    return entry;
  }

  card({ id }: IndexedNote): Card {
    const at = this.bases.findLastIndex((base) => base <= id);
    return this.segments[at]!.card(id - this.bases[at]!);
  }
}
