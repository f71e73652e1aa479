// A segment is one immutable file of 32-bit words that describes some of the vault's notes:
//   header | head | dictionary pages | record table | posting lists and records
// The head has the columns, links, paths and stamps of all its notes. `recall` reads it, and
// `prompt` does not. A page of the dictionary says where each of its terms has its posting list.
// All but the record table are blocks of a cache file. Code outside this folder reads postings
// only through the functions below.

import { hash } from "../text/hash.ts";

/** The words of the header, after its checksum. */
export const HEADER = [
  "version",
  "size",
  "rows",
  "searchable",
  "words",
  "links",
  "head",
  "pages",
] as const;
export type SegmentHeader = Record<typeof HEADER[number], number>;
export const HEADER_WORDS = HEADER.length + 1;

/** Each has a word for every note. Dates are in minutes, and a file's time in two parts.
 * `shape` is a hash of all that discovery takes from the row. */
export const COLUMNS = [
  "size",
  "seconds",
  "millis",
  "flags",
  "kind",
  "priority",
  "stated",
  "day",
  "firstDue",
  "lastDue",
  "length",
  "name",
  "linkEnd",
  "shape",
] as const;

/** Each note has these records, as JSON. */
export const RECORDS = ["card", "source", "traits"] as const;

export type Column = typeof COLUMNS[number];
export type Columns = Record<Column, Uint32Array>;

/** A term takes four words of its page: its key, its count of notes, and its list's start and size. */
export const PAGE_TERMS = 24;
export const PAGE_WORDS = 1 + PAGE_TERMS * 4;

/** A link is two words: this of its last part, and of the whole. A note's `name` is one too. */
export function linkHash(key: string): number {
  return hash(key) >>> 1;
}

/** A note's file as the walk found it. */
export interface Found {
  path: string;
  size: number;
  modified: number;
  /** "" if it was saved so lately that it may change again and look the same. */
  stamp: string;
}

/** Where in a note a term stands. Folder names are "path", and tags count as headings. */
export const FIELD = { body: 0, heading: 1, path: 2, title: 3 };

// A posting is one word made of row, position and field, so that a sorted list is in reading order.
const ROW_SHIFT = 19;
export const MAX_ROWS = 1 << 32 - ROW_SHIFT;
/** All terms past this one share its position. */
export const MAX_POSITION = (1 << ROW_SHIFT - 2) - 1;

export function posting(row: number, position: number, field: number): number {
  return (row << ROW_SHIFT | Math.min(position, MAX_POSITION) << 2 | field) >>> 0;
}

export const rowOf = (posting: number): number => posting >>> ROW_SHIFT;
export const positionOf = (posting: number): number => posting >>> 2 & MAX_POSITION;
export const fieldOf = (posting: number): number => posting & 3;

/** The part of a posting list that is about one row. */
export function postingsIn(list: Uint32Array, row: number): Uint32Array {
  const start = (wanted: number): number => {
    let low = 0;
    let high = list.length;
    while (low < high) {
      const middle = low + high >> 1;
      if (rowOf(list[middle]!) < wanted) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return list.subarray(start(row), start(row + 1));
}
