import { DAY, HOUR, MINUTE } from "../text/format.ts";
import {
  type Card,
  GONE,
  HIDDEN,
  type IndexedNote,
  KINDS,
  type NoteKind,
  type NoteSource,
  ONLY_CREATED,
} from "./entry.ts";
import { COLUMNS, type Columns, rowOf } from "./layout.ts";
import type { Segment } from "./segment.ts";
import { scopeKey } from "./terms.ts";

/** Someone could have written this many notes within an hour. */
const FEW_NOTES = 40;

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
  #cards = new Map<number, Card>();

  constructor(readonly segments: Segment[]) {
    this.paths = ([] as string[]).concat(...segments.map(({ paths }) => paths));
    segments.reduce((base, { paths }) => (this.bases.push(base), base + paths.length), 0);
    for (const name of COLUMNS) {
      const column = this.columns[name] = new Uint32Array(this.paths.length);
      segments.forEach(({ columns }, at) => column.set(columns[name], this.bases[at]));
    }
    const { flags, length, seconds } = this.columns;
    segments.forEach(({ live }, at) => {
      for (let row = -1; (row = live.indexOf(0, row + 1)) >= 0;) {
        flags[this.bases[at]! + row] = GONE | HIDDEN;
      }
    });
    let [count, words, oldest] = [0, 0, Infinity];
    for (let id = 0; id < flags.length; id++) {
      if (flags[id]! & HIDDEN) continue;
      count++;
      words += length[id]!;
      if (seconds[id]! < oldest) oldest = seconds[id]!;
    }
    [this.count, this.words, this.oldest] = [count, words, oldest * 1000];
  }

  /** The notes that may be picked and pass the test, which gets each one's flags, id and kind. */
  where(test: (flags: number, id: number, kind: NoteKind) => unknown): IndexedNote[] {
    const { flags, kind } = this.columns;
    const found: IndexedNote[] = [];
    for (let id = 0; id < flags.length; id++) {
      if (!(flags[id]! & HIDDEN) && test(flags[id]!, id, KINDS[kind[id]!]!)) {
        found.push(this.entry(id));
      }
    }
    return found;
  }

  /** The ids of the notes that may be picked in these folders and notes. "" is the whole vault. */
  under(roots: string[]): number[] {
    return [...new Set(roots.flatMap((root) => this.withKey(scopeKey(root))))];
  }

  /** The ids of the notes that may be picked and are indexed under a key from `terms.ts`. */
  withKey(key: number): number[] {
    return this.segments.flatMap(({ file }, part) =>
      Array.from(file.term(key).postings(), (posting) => this.bases[part]! + rowOf(posting))
    ).filter((id) => !(this.columns.flags[id]! & HIDDEN));
  }

  /** When the note with this id was last about something new. */
  timeOf(id: number, now: number): number {
    const modified = this.columns.seconds[id]! * 1000;
    const stated = this.columns.stated[id]! * MINUTE;
    if (!stated || stated > now + DAY) return modified;
    if (this.columns.flags[id]! & ONLY_CREATED && this.isEdited(id)) {
      return Math.max(stated, modified);
    }
    // On the stated day itself, the file knows the hour.
    return modified > stated && modified - stated < DAY ? modified : stated;
  }

  /** A clone or a sync gives all files the same time, so only a later time shows an edit. */
  isEdited(id: number): boolean {
    return this.columns.seconds[id]! * 1000 > this.oldest + HOUR;
  }

  /** Whether `timeOf` tells more than when a large vault was copied. */
  isTimeKnown(id: number): boolean {
    return this.columns.stated[id]! > 0 || this.isEdited(id) || this.count < FEW_NOTES;
  }

  has(id: number, flag: number): boolean {
    return (this.columns.flags[id]! & flag) > 0;
  }

  dayOf(id: number): number {
    return this.columns.day[id]! * MINUTE;
  }

  hasDueDate(id: number): boolean {
    return this.columns.lastDue[id]! > 0;
  }

  /** The same object each time. */
  entry(id: number): IndexedNote {
    const known = this.#entries.get(id);
    if (known) return known;
    const { columns } = this;
    const entry: IndexedNote = {
      id,
      path: this.paths[id]!,
      size: columns.size[id]!,
      modified: columns.seconds[id]! * 1000 + columns.millis[id]!,
      kind: KINDS[columns.kind[id]!]!,
      flags: columns.flags[id]!,
      priority: columns.priority[id]!,
      day: columns.day[id]! * MINUTE,
      stated: columns.stated[id]! * MINUTE,
      firstDue: columns.firstDue[id]! * MINUTE,
      lastDue: columns.lastDue[id]! * MINUTE,
    };
    this.#entries.set(id, entry);
    return entry;
  }

  card({ id }: IndexedNote): Card {
    const { part, row } = this.locate(id);
    const card = this.#cards.get(id) ?? this.segments[part]!.file.card(row);
    this.#cards.set(id, card);
    return card;
  }

  source({ id }: IndexedNote): NoteSource {
    const { part, row } = this.locate(id);
    return this.segments[part]!.file.source(row);
  }

  /** The segment that has a note, and its row there. */
  locate(id: number): { part: number; row: number } {
    const part = this.bases.findLastIndex((base) => base <= id);
    return { part, row: id - this.bases[part]! };
  }
}
