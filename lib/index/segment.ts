import { Failure } from "../platform/failure.ts";
import { attempt, readFrom } from "../platform/files.ts";
import { BUILD } from "../platform/version.ts";
import { hash } from "../text/hash.ts";
import type { Card, NoteSource } from "./entry.ts";
import {
  checksum,
  type Column,
  COLUMNS,
  type Columns,
  type Found,
  HEADER,
  HEADER_WORDS,
  PAGE_WORDS,
  type SegmentHeader,
} from "./layout.ts";

/** Where segments are kept, and the version of those that this call can use. */
export interface Store {
  folder: string;
  version: number;
}

/** `state` is the vault's part of the state folder. */
export function storeIn(state: string, snippetChars: number): Store {
  return { folder: `${state}/index`, version: hash(`${BUILD} ${snippetChars}`) };
}

/** A term in one segment's dictionary. */
export interface TermEntry {
  /** How many of the segment's notes have it. */
  notes: number;
  /** Reads its postings, which are in ascending order. */
  postings(): Uint32Array;
  /** The same without their checksum, which is slow in a cold process. Use it only to weigh notes. */
  unchecked(): Uint32Array;
}

const none = (): Uint32Array => new Uint32Array();
const ABSENT: TermEntry = { notes: 0, postings: none, unchecked: none };

/** Gives `count` words from `start`. Those past the end are 0. */
type Reader = (start: number, count: number) => Uint32Array;

/** Reads single terms and notes of a segment. Any read throws "index-damaged" on a bad checksum. */
export class SegmentFile {
  readonly header = {} as SegmentHeader;
  #columns: Partial<Columns> = {};

  /** `path` is "" for a segment that is only in memory. */
  constructor(readonly path: string, private read: Reader, readonly close: () => void = () => {}) {
    const words = this.#block(0, HEADER_WORDS, HEADER_WORDS);
    HEADER.forEach((name, at) => this.header[name] = words[at]!);
  }

  head(): Uint32Array {
    return this.#block(HEADER_WORDS, this.header.head);
  }

  /** One column without the rest of the head, and so unchecked. Use it only to weigh notes. */
  column(name: Column): Uint32Array {
    const { rows } = this.header;
    return this.#columns[name] ??= this.read(HEADER_WORDS + 1 + COLUMNS.indexOf(name) * rows, rows);
  }

  term(key: number): TermEntry {
    const { head, pages } = this.header;
    const page = this.#block(HEADER_WORDS + head + key % pages * PAGE_WORDS, PAGE_WORDS);
    for (let at = 0; page[at + 1]; at += 4) {
      if (page[at] !== key) continue;
      const start = page[at + 2]!;
      const size = page[at + 3]!;
      return {
        notes: page[at + 1]!,
        postings: () => this.#block(start, size),
        unchecked: () => this.read(start + 1, size - 1),
      };
    }
    return ABSENT;
  }

  card(row: number): Card {
    return this.#record(row * 2) as Card;
  }

  source(row: number): NoteSource {
    return this.#record(row * 2 + 1) as NoteSource;
  }

  #record(number: number): unknown {
    const { head, pages } = this.header;
    const [start, end] = this.read(HEADER_WORDS + head + pages * PAGE_WORDS + number, 2);
    return JSON.parse(new TextDecoder().decode(this.#block(start!, end! - start!)));
  }

  #block(start: number, count: number, size = this.header.size): Uint32Array {
    const words = count > 0 && start + count <= size && this.read(start, count);
    if (words && checksum(words) === words[0]) return words.subarray(1);
    throw new Failure({
      code: "index-damaged",
      message: `Cannot read the index file ${this.path}: it is damaged.`,
      fix: "Delete it.",
    });
  }
}

/**
 * The segment in a file, or undefined if it is damaged or of another version. The file stays open,
 * so that a parallel call may delete it.
 */
export function openSegmentFile(path: string, version: number): SegmentFile | undefined {
  const file = attempt(() => Deno.openSync(path));
  if (!file) return undefined;
  const read: Reader = (start, count) =>
    new Uint32Array(readFrom(file, start * 4, count * 4).buffer);
  const segment = attempt(() => new SegmentFile(path, read, () => file.close()));
  if (segment?.header.version === version) return segment;
  file.close();
}

/** A segment with its head read: what it knows of every note. */
export class Segment {
  readonly paths: string[];
  readonly stamps: string[];
  readonly links: Uint32Array;
  readonly columns = {} as Columns;
  /** For each row, 1 if it describes its file as that is now. */
  readonly live: Uint8Array;

  constructor(readonly file: SegmentFile) {
    const { rows, links } = file.header;
    const head = file.head();
    let at = 0;
    const take = (count: number): Uint32Array => head.subarray(at, at += count);
    for (const name of COLUMNS) this.columns[name] = take(rows);
    this.links = take(links);
    const texts = new TextDecoder().decode(head.subarray(at)).split("\0", rows * 2);
    this.stamps = texts.splice(rows);
    this.paths = texts;
    this.live = new Uint8Array(rows);
  }

  /** The file as it was when the row was made. */
  found(row: number): Found {
    const { size, seconds, millis } = this.columns;
    const modified = seconds[row]! * 1000 + millis[row]!;
    return { path: this.paths[row]!, size: size[row]!, modified, stamp: this.stamps[row]! };
  }
}
