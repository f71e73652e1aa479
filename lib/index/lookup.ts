import { FULL_COPY } from "../notes/kinds.ts";
import { listFolder } from "../platform/files.ts";
import type { NoteSource } from "./entry.ts";
import { postingsIn, rowOf } from "./layout.ts";
import { openSegmentFile, type SegmentFile, type Store, type TermEntry } from "./segment.ts";

/** A note that has some of the terms that were looked for. */
export interface Hit {
  /** For each of those terms, its postings in the note. */
  postings: Uint32Array[];
  /** The note's count of words. */
  length: number;
  source(): NoteSource;
}

/** A term, and how much it tells. A term that weighs nothing is not read. */
export interface WeightedTerm {
  key: number;
  weight: number;
}

/** A search goes through about this many notes at most, however large the vault is. */
const MAX_SCANNED = 1200;

/**
 * Looks terms up in the index as it stands, with a few small reads. It does not know which notes
 * have changed since they were indexed, so the caller must check those that it shows.
 */
export class Lookup {
  /** How many notes are indexed, and their mean count of words. */
  readonly count: number;
  readonly meanLength: number;
  #terms = new Map<number, TermEntry[]>();

  /** Notes with any of the flags in `unwanted` are never hits. */
  constructor(private files: SegmentFile[], private unwanted = 0) {
    this.count = files.reduce((sum, { header }) => sum + header.searchable, 0);
    this.meanLength = files.reduce((sum, { header }) => sum + header.words, 0) / this.count || 1;
  }

  /** The time of the oldest file. */
  get oldest(): number {
    const earlier = (a: number, b: number): number => Math.min(a, b);
    return 1000 * Math.min(...this.files.map((file) => file.column("seconds").reduce(earlier)));
  }

  notesWith(key: number): number {
    return this.#entries(key).reduce((sum, { notes }) => sum + notes, 0);
  }

  /** The notes that are indexed under a key from `terms.ts`, the last indexed first. */
  sources(key: number): NoteSource[] {
    return this.#entries(key).flatMap((entry, part) =>
      Array.from(entry.postings().subarray(-20), (at) => this.files[part]!.source(rowOf(at)))
    ).reverse();
  }

  /** Up to `limit` notes whose terms weigh most. With `scopes`, only those under one of these keys. */
  hits(terms: WeightedTerm[], limit: number, scopes?: number[]): Hit[] {
    const rarest = this.#rarest(terms);
    const found = this.files.flatMap((file, part) => {
      const lists = new Map<number, Uint32Array>();
      const read = (key: number): Uint32Array =>
        lists.get(key) ?? lists.set(key, this.#entries(key)[part]!.unchecked()).get(key)!;
      const sums = new Float32Array(file.header.rows);
      let rows: number[] = [];
      for (const { key, weight } of rarest) addWeight(read(key), weight, sums, rows);
      if (scopes) {
        rows = rows.filter((row) => scopes.some((key) => postingsIn(read(key), row).length));
      }
      return this.#heaviest(file, rows, sums, limit).map((row) => ({
        file,
        read,
        row,
        sum: sums[row]!,
      }));
    }).sort((a, b) => b.sum - a.sum).slice(0, limit);
    return found.filter(({ sum }) => sum >= found[0]!.sum * 0.4).map(({ file, read, row }) => ({
      postings: terms.map(({ key, weight }) =>
        weight ? postingsIn(read(key), row) : new Uint32Array()
      ),
      length: file.column("length")[row]!,
      source: () => file.source(row),
    }));
  }

  /** The terms by which notes are found. The others only add to the notes that these find. */
  #rarest(terms: WeightedTerm[]): WeightedTerm[] {
    let notes = 0;
    return terms.filter(({ key, weight }) => weight && this.notesWith(key))
      .sort((a, b) => b.weight - a.weight)
      .filter(({ key }, at) => (notes += this.notesWith(key)) <= MAX_SCANNED || !at);
  }

  /** The rows with the highest sums, once those are lowered for a long note's chance matches. */
  #heaviest(file: SegmentFile, rows: number[], sums: Float32Array, limit: number): number[] {
    if (!rows.length) return rows;
    const flags = file.column("flags");
    const lengths = file.column("length");
    const sorted = new Float32Array(rows.length);
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at]!;
      sums[row] = sorted[at] = flags[row]! & this.unwanted
        ? 0
        : sums[row]! / Math.log(30 + lengths[row]!);
    }
    const floor = sorted.sort().at(-limit) || Number.MIN_VALUE;
    return rows.filter((row) => sums[row]! >= floor);
  }

  #entries(key: number): TermEntry[] {
    const entries = this.#terms.get(key) ?? this.files.map((file) => file.term(key));
    this.#terms.set(key, entries);
    return entries;
  }
}

/** Adds `weight` to the sum of each row in the list, and collects the rows that had none. */
function addWeight(list: Uint32Array, weight: number, sums: Float32Array, rows: number[]): void {
  for (let at = 0, last = -1; at < list.length; at++) {
    const row = rowOf(list[at]!);
    if (row === last) continue;
    if (!sums[last = row]) rows.push(row);
    sums[row]! += weight;
  }
}

/** Runs `use` on the segments that are there. It changes none, and skips a handoff's old copies. */
export function withLookup<T>({ folder, version }: Store, use: (lookup: Lookup) => T): T {
  const files = listFolder(folder!).filter(({ name, isFile }) => isFile && name[0] !== ".")
    .map(({ name }) => name).sort()
    .flatMap((name) => openSegmentFile(`${folder}/${name}`, version) ?? []);
  try {
    return use(new Lookup(files, FULL_COPY));
  } finally {
    for (const file of files) file.cache.close();
  }
}
