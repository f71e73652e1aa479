// A segment is one immutable file of 32-bit words that describes some of the vault's notes:
//   header | columns | links | block table | paths | blocks
// All before the blocks is the head, which every call reads. A block is a bucket of postings or a
// note's card, and is read only when needed. The head and each block have a checksum.

import { hash } from "../../text/hash.ts";

export const HEADER = { checksum: 0, version: 1, head: 2, rows: 3, links: 4, buckets: 5, size: 6 };

/** Each has a word for every note. Dates are in minutes, and a file's time in two parts. */
export const COLUMNS = [
  "stamp",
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
] as const;

export type Column = typeof COLUMNS[number];
export type Columns = Record<Column, Uint32Array>;

/** A link is two words: this of its last part, and of the whole. A note's `name` is one too. */
export function linkHash(key: string): number {
  return hash(key) >>> 1;
}

/** A note's file as the walk found it. */
export interface Found {
  path: string;
  size: number;
  modified: number;
  stamp: number;
}

// A posting is two words: the term's hash, and a place made of row, position and field.
export const ROW_SHIFT = 19;
export const MAX_ROWS = 1 << 32 - ROW_SHIFT;
export const MAX_POSITION = (1 << ROW_SHIFT - 2) - 1;
export const FIELD = { body: 0, heading: 1, title: 2, alias: 3 };

/** The stamp of a note that was saved so lately that it may change again and look the same. */
export const UNSETTLED = 0;

/** Tells one version of a file from another. */
export function stampOf({ size, ino }: Deno.FileInfo, modified: number): number {
  const mixed = Math.imul(Math.imul(size, 0x9e3779b1) ^ (ino ?? 0), 0x85ebca6b) ^ modified;
  return mixed & 0x7fffffff || 1;
}

export function bucketOf(term: number, buckets: number): number {
  return (term ^ term >>> 16) & buckets - 1;
}

/** Large unsigned numbers are boxed until the compiler warms up, so hot loops read them signed. */
export function signed(words: Uint32Array): Int32Array {
  return new Int32Array(words.buffer, words.byteOffset, words.length);
}

export function checksum(unsigned: Uint32Array): number {
  const words = signed(unsigned);
  let sum = words.length + 1;
  for (let at = 0; at < words.length; at++) {
    sum = Math.imul(sum ^ sum >> 15 ^ words[at]!, 0x01000193);
  }
  return sum;
}
