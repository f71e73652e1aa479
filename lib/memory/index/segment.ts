import { attempt, readFrom } from "../../platform/files.ts";
import type { Card } from "./entry.ts";
import { bucketOf, checksum, COLUMNS, type Columns, type Found, HEADER, signed } from "./layout.ts";

/** A segment failed its checksum after it was opened. */
export class Damaged extends Error {
  constructor(readonly file: string) {
    super(`Cannot read the index file ${file}: it is damaged. Delete it.`);
  }
}

/** Gives `count` words from `start`. Those past the end are 0. */
type Reader = (start: number, count: number) => Uint32Array;

export class Segment {
  readonly paths: string[];
  readonly links: Uint32Array;
  readonly columns = {} as Columns;
  /** For each row, 1 if it describes its file as that is now. */
  readonly live: Uint8Array;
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
    for (const name of COLUMNS) this.columns[name] = take(rows);
    this.links = take(head[HEADER.links]!);
    this.#table = take((this.#buckets + rows) * 2);
    this.paths = new TextDecoder().decode(head.subarray(at)).split("\0", rows);
    this.live = new Uint8Array(rows);
  }

  /** The file as it was when the row was made. */
  found(row: number): Found {
    const { size, seconds, millis, stamp } = this.columns;
    const modified = seconds[row]! * 1000 + millis[row]!;
    return { path: this.paths[row]!, size: size[row]!, modified, stamp: stamp[row]! };
  }

  card(row: number): Card {
    return JSON.parse(new TextDecoder().decode(this.#block(this.#buckets + row)));
  }

  /** The places where a term occurs, in ascending order. */
  places(term: number): Uint32Array {
    const postings = signed(this.#block(bucketOf(term, this.#buckets)));
    const places = new Uint32Array(postings.length / 2);
    let count = 0;
    for (let at = -1; (at = postings.indexOf(term | 0, at + 1)) >= 0;) {
      if (at % 2 === 0) places[count++] = postings[at + 1]!;
    }
    return places.subarray(0, count);
  }

  #block(number: number): Uint32Array {
    const start = number && this.#table[number * 2 - 2]!;
    const words = this.read(this.#blocksAt + start, this.#table[number * 2]! - start);
    if (checksum(words) >>> 0 !== this.#table[number * 2 + 1]) throw new Damaged(this.file);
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
    // Past the file's end, the buffer stays zero and fails its checksum.
    return new Uint32Array(readFrom(file, start * 4, count * 4).buffer);
  };
  const header = read(0, HEADER.size);
  const size = header[HEADER.head]!;
  if (header[HEADER.version] === version && size * 4 <= file.seekSync(0, Deno.SeekMode.End)) {
    const head = read(0, size);
    if (checksum(head.subarray(1)) >>> 0 === head[HEADER.checksum]) {
      return new Segment(path, head, read, () => file.close());
    }
  }
  file.close();
}
