import type { VaultFormats } from "../notes/formats.ts";
import type { Traits } from "../notes/traits.ts";
import { attempt } from "../platform/files.ts";
import { hash, shortHash } from "../text/hash.ts";
import { type CacheFile, openCache } from "./cache_file.ts";
import type { Card, NoteSource } from "./entry.ts";
import {
  type Column,
  COLUMNS,
  type Columns,
  type Found,
  HEADER,
  HEADER_WORDS,
  PAGE_WORDS,
  RECORDS,
  type SegmentHeader,
} from "./layout.ts";

/** Where segments are kept, and the version of those that this call can use. */
export interface Store {
  folder: string | undefined;
  version: number;
}

/** Raise this when a segment's layout changes, or what a note is read as. A test notices both. */
export const INDEX_FORMAT = 5;

/** `state` is the vault's part of the state folder. */
export function storeIn(state: string | undefined, snippetChars: number): Store {
  return { folder: state && `${state}/index`, version: hash(`${INDEX_FORMAT} ${snippetChars}`) };
}

/** How a segment's name ends. A change of these settings changes what an unchanged note says. */
export function formatsMark(formats: VaultFormats): string {
  return `-${shortHash(JSON.stringify(formats))}`;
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

/** Reads single terms and notes of a segment. Any read throws on a bad checksum. */
export class SegmentFile {
  readonly header = {} as SegmentHeader;
  #columns: Partial<Columns> = {};

  constructor(readonly cache: CacheFile) {
    const words = cache.block(0, HEADER_WORDS);
    HEADER.forEach((name, at) => this.header[name] = words[at]!);
  }

  head(): Uint32Array {
    return this.#block(HEADER_WORDS, this.header.head);
  }

  /** One column without the rest of the head, and so unchecked. Use it only to weigh notes. */
  column(name: Column): Uint32Array {
    const { rows } = this.header;
    return this.#columns[name] ??= this.cache.read(
      HEADER_WORDS + 1 + COLUMNS.indexOf(name) * rows,
      rows,
    );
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
        unchecked: () => this.cache.read(start + 1, size - 1),
      };
    }
    return ABSENT;
  }

  card(row: number): Card {
    return this.#record(row, "card");
  }

  source(row: number): NoteSource {
    return this.#record(row, "source");
  }

  traits(row: number): Traits {
    return this.#record(row, "traits");
  }

  #record<T>(row: number, name: typeof RECORDS[number]): T {
    const { head, pages, size } = this.header;
    const number = row * RECORDS.length + RECORDS.indexOf(name);
    const [start, end] = this.cache.read(HEADER_WORDS + head + pages * PAGE_WORDS + number, 2);
    return JSON.parse(this.cache.text(start!, end! - start!, size));
  }

  #block(start: number, count: number): Uint32Array {
    return this.cache.block(start, count, this.header.size);
  }
}

/** The segment in a file, or undefined if it is damaged or of another version. */
export function openSegmentFile(path: string, version: number): SegmentFile | undefined {
  const cache = openCache(path);
  const segment = cache && attempt(() => new SegmentFile(cache));
  if (segment?.header.version === version) return segment;
  cache?.close();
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
