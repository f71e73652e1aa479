import {
  CLOSED,
  CONCERNS_PROJECTS,
  DAILY,
  type Facts,
  GONE,
  HIDDEN,
  KINDS,
  type NoteKind,
  ONLY_CREATED,
  PARKED,
} from "../notes/kinds.ts";
import type { Traits } from "../notes/traits.ts";
import { DAY, HOUR, MINUTE } from "../text/format.ts";
import type { Card, IndexedNote, NoteSource } from "./entry.ts";
import { COLUMNS, type Columns, positionOf, postingsIn, rowOf } from "./layout.ts";
import type { Segment } from "./segment.ts";
import { scopeKey } from "./terms.ts";

/** Someone could have written this many notes within an hour. */
const FEW_NOTES = 40;

/** How many notes a vault has, and the time of its oldest file. */
export interface VaultAge {
  count: number;
  oldest: number;
}

/** A clone or a sync gives all files the same time, so only a later time shows an edit. */
export function showsEdit(modified: number, { oldest }: VaultAge): boolean {
  return modified > oldest + HOUR;
}

/** When a note last changed, unless all that is known is when a large vault was copied. */
export function changedAt(
  modified: number,
  { stated, flags }: Pick<Facts, "stated" | "flags">,
  vault: VaultAge,
): number | undefined {
  const isEdited = showsEdit(modified, vault);
  const statedCounts = stated && stated < modified - DAY && (flags & DAILY || !isEdited);
  if (statedCounts) return stated;
  return isEdited || stated && stated <= modified || vault.count < FEW_NOTES ? modified : undefined;
}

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

  /** The ids of the notes that pass the test, and have these terms one right after another. */
  withPhrase(keys: number[], test: (id: number) => boolean): number[] {
    return this.segments.flatMap(({ file }, part) => {
      const [first = [], ...rest] = keys.map((key) => file.term(key).postings());
      const idOf = (posting: number): number => this.bases[part]! + rowOf(posting);
      return [...first].filter((start) =>
        !this.has(idOf(start), HIDDEN) && test(idOf(start)) &&
        rest.every((list, at) =>
          postingsIn(list, rowOf(start)).some((each) =>
            positionOf(each) === positionOf(start) + at + 1
          )
        )
      ).map(idOf);
    });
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

  isEdited(id: number): boolean {
    return showsEdit(this.columns.seconds[id]! * 1000, this);
  }

  /** Whether `timeOf` tells more than when a large vault was copied. */
  isTimeKnown(id: number): boolean {
    return this.columns.stated[id]! > 0 || this.isEdited(id) || this.count < FEW_NOTES;
  }

  /** Whether the file, as it was at this time, was read and found to be one that is never picked. */
  isHidden(path: string, modified: number): boolean {
    const id = this.paths.lastIndexOf(path);
    return id >= 0 && this.has(id, HIDDEN) &&
      this.columns.seconds[id] === Math.floor(modified / 1000);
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
    return this.segments[part]!.file.card(row);
  }

  source({ id }: IndexedNote): NoteSource {
    const { part, row } = this.locate(id);
    return this.segments[part]!.file.source(row);
  }

  /** The traits of the notes that are projects or belong to one, by path. */
  traits(): Record<string, Traits> {
    const found: Record<string, Traits> = {};
    this.columns.flags.forEach((flags, id) => {
      if (!(flags & CONCERNS_PROJECTS)) return;
      const { part, row } = this.locate(id);
      found[this.paths[id]!] = this.segments[part]!.file.traits(row);
    });
    return found;
  }

  /** Changes when a note comes or goes, or its traits change. */
  shape(): number {
    const { flags, shape } = this.columns;
    let total = 0;
    for (let id = 0; id < flags.length; id++) if (!(flags[id]! & GONE)) total += shape[id]!;
    return total;
  }

  /** Gives these notes the kind "project". Only the catalog knows which they are. */
  markProjects(mainNotes: Set<string>): void {
    const { kind, flags } = this.columns;
    for (let id = 0; id < flags.length; id++) {
      if (!mainNotes.has(this.paths[id]!)) continue;
      kind[id] = KINDS.indexOf("project");
      flags[id]! &= ~(CLOSED | PARKED);
    }
  }

  /** The segment that has a note, and its row there. */
  locate(id: number): { part: number; row: number } {
    const part = this.bases.findLastIndex((base) => base <= id);
    return { part, row: id - this.bases[part]! };
  }
}
