import { listFolder } from "../../platform/files.ts";
import { FULL_COPY, type Source } from "./entry.ts";
import { postingsIn, rowOf } from "./layout.ts";
import { openSegmentFile, type SegmentFile, type Store, type TermEntry } from "./segment_file.ts";

/** A note that has some of the terms that were looked for. */
export interface Hit {
  /** For each of those terms, its postings in the note. */
  postings: Uint32Array[];
  /** The note's count of words. */
  length: number;
  source(): Source;
}

/** A term, and how much it tells. A term that weighs nothing is not read. */
export interface WeightedTerm {
  key: number;
  weight: number;
}

/**
 * Looks terms up in the index as it stands, with a few small reads. It does not know which notes
 * have changed since they were indexed, so the caller must check those that it shows.
 */
export class Lookup {
  /** How many notes are indexed, and their mean count of words. */
  readonly count: number;
  readonly meanLength: number;
  #terms = new Map<number, TermEntry[]>();

  constructor(private files: SegmentFile[]) {
    this.count = files.reduce((sum, { header }) => sum + header.searchable, 0);
    this.meanLength = files.reduce((sum, { header }) => sum + header.words, 0) / this.count || 1;
  }

  notesWith(key: number): number {
    return this.#entries(key).reduce((sum, { notes }) => sum + notes, 0);
  }

  /** The notes that are indexed under a key from `terms.ts`, the last indexed first. */
  sources(key: number): Source[] {
    return this.#entries(key).flatMap((entry, part) =>
      Array.from(entry.postings().subarray(-20), (at) => this.files[part]!.source(rowOf(at)))
    ).reverse();
  }

  /** The `limit` notes whose terms weigh most. With `scopes`, only notes under one of these keys. */
  hits(terms: WeightedTerm[], limit: number, scopes?: number[]): Hit[] {
    const found = this.files.flatMap((file, part) => {
      const read = (key: number): Uint32Array => this.#entries(key)[part]!.postings();
      const lists = terms.map(({ key, weight }) => weight ? read(key) : new Uint32Array());
      const sums = new Float32Array(file.header.rows);
      let rows: number[] = [];
      lists.forEach((list, at) => addWeight(list, terms[at]!.weight, sums, rows));
      if (scopes) {
        const within = scopes.map(read);
        rows = rows.filter((row) => within.some((list) => postingsIn(list, row).length));
      }
      if (!rows.length) return [];
      const [flags, lengths] = [file.column("flags"), file.column("length")];
      // A long note has many terms by chance.
      for (const row of rows) {
        sums[row] = flags[row]! & FULL_COPY ? 0 : sums[row]! / Math.log(100 + lengths[row]!);
      }
      const floor = rows.length > limit && !scopes ? sums.toSorted().at(-limit)! : 0;
      return rows.filter((row) => sums[row] && sums[row]! >= floor)
        .map((row) => ({ file, lists, row, sum: sums[row]! }));
    });
    return found.sort((a, b) => b.sum - a.sum).slice(0, limit).map(({ file, lists, row }) => ({
      postings: lists.map((list) => postingsIn(list, row)),
      length: file.column("length")[row]!,
      source: () => file.source(row),
    }));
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

/** Runs `use` on the segments that are there. It changes none of them. */
export function withLookup<T>({ folder, version }: Store, use: (lookup: Lookup) => T): T {
  const files = listFolder(folder).filter(({ name, isFile }) => isFile && name[0] !== ".")
    .map(({ name }) => name).sort()
    .flatMap((name) => openSegmentFile(`${folder}/${name}`, version) ?? []);
  try {
    return use(new Lookup(files));
  } finally {
    for (const file of files) file.close();
  }
}
