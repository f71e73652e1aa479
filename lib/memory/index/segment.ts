import { attempt } from "../../platform/files.ts";
import { MINUTE } from "../../text/phrases.ts";
import { type Card, type Entry, KINDS, type Rows } from "./entry.ts";
import { bucketOf, checksum, HEADER, ROW } from "./layout.ts";

/** A segment failed its checksum after it was opened. */
export class Damaged extends Error {
  constructor(readonly file: string) {
    super(`Cannot read the index file ${file}: it is damaged. Delete it.`);
  }
}

/** Gives `count` words from `start`. Those past the end are 0. */
type Reader = (start: number, count: number) => Uint32Array;

export class Segment implements Rows {
  readonly paths: string[];
  readonly links: Uint32Array;
  /** For each row, the note that it describes as it is now, if there is one. */
  readonly live: (Entry | undefined)[];
  #rows: Uint32Array;
  #table: Uint32Array;
  #buckets: number;
  #blocksAt: number;

  constructor(
    readonly file: string,
    head: Uint32Array,
    private read: Reader,
    readonly close: () => void = () => {},
  ) {
    let at = HEADER.size;
    const take = (count: number): Uint32Array => head.subarray(at, at += count);
    const rows = head[HEADER.rows]!;
    this.#buckets = head[HEADER.buckets]!;
    this.#blocksAt = head.length;
    this.#rows = take(rows * ROW.size);
    this.links = take(head[HEADER.links]!);
    this.#table = take((this.#buckets + rows) * 2);
    this.paths = new TextDecoder().decode(head.subarray(at)).split("\0", rows);
    this.live = new Array(rows).fill(undefined);
  }

  /** Whether the row was made from this version of its file. */
  isCurrent(row: number, stamp: number, modified: number): boolean {
    const at = row * ROW.size;
    return this.#rows[at + ROW.stamp] === stamp && this.#rows[at + ROW.modified] === modified >>> 0;
  }

  /** Makes the row count, as the note with this id. */
  adopt(row: number, id: number, size: number, modified: number): Entry {
    const rows = this.#rows;
    const at = row * ROW.size;
    const traits = rows[at + ROW.traits]!;
    return this.live[row] = {
      id,
      path: this.paths[row]!,
      size,
      modified,
      stamp: rows[at + ROW.stamp]!,
      kind: KINDS[traits >> 20]!,
      flags: traits & 0xffff,
      priority: traits >> 16 & 3,
      stated: (rows[at + ROW.stated]! | 0) * MINUTE,
      firstDue: (rows[at + ROW.firstDue]! | 0) * MINUTE,
      lastDue: (rows[at + ROW.lastDue]! | 0) * MINUTE,
      length: rows[at + ROW.length]!,
      name: rows[at + ROW.name]! | 0,
      row,
      segment: this,
    };
  }

  linkStart(row: number): number {
    return row && this.#rows[(row - 1) * ROW.size + ROW.linkEnd]!;
  }

  card(row: number): Card {
    return JSON.parse(new TextDecoder().decode(this.#block(this.#buckets + row)));
  }

  /** The places where a term occurs, in ascending order. */
  places(term: number): Uint32Array {
    const postings = this.#block(bucketOf(term, this.#buckets));
    const places = new Uint32Array(postings.length / 2);
    let count = 0;
    for (let at = 0; at < postings.length; at += 2) {
      if (postings[at] === term) places[count++] = postings[at + 1]!;
    }
    return places.subarray(0, count);
  }

  #block(number: number): Uint32Array {
    const start = number && this.#table[number * 2 - 2]!;
    const words = this.read(this.#blocksAt + start, this.#table[number * 2]! - start);
    if (checksum(words) !== this.#table[number * 2 + 1]) throw new Damaged(this.file);
    return words;
  }
}

/**
 * The segment in a file, or undefined if it is damaged or of another version. The file stays open,
 * so that a parallel call may delete it.
 */
export function openSegment(path: string, version: number): Segment | undefined {
  const file = attempt(() => Deno.openSync(path));
  if (!file) return undefined;
  const read: Reader = (start, count) => {
    const bytes = new Uint8Array(count * 4);
    file.seekSync(start * 4, Deno.SeekMode.Start);
    for (let done = 0, size; done < bytes.length && (size = file.readSync(bytes.subarray(done)));) {
      done += size;
    }
    return new Uint32Array(bytes.buffer);
  };
  const header = read(0, HEADER.size);
  const size = header[HEADER.head]!;
  if (header[HEADER.version] === version && size * 4 <= file.seekSync(0, Deno.SeekMode.End)) {
    const head = read(0, size);
    if (checksum(head.subarray(1)) === head[HEADER.checksum]) {
      return new Segment(path, head, read, () => file.close());
    }
  }
  file.close();
}
