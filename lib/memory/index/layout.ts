// A segment is one immutable file of 32-bit words that describes some of the vault's notes:
//   header | a row for each note | links | block table | paths | blocks
// All before the blocks is the head, which every call reads. A block is a bucket of postings or a
// note's card, and is read only when needed. The head and each block have a checksum.

export const HEADER = { checksum: 0, version: 1, head: 2, rows: 3, links: 4, buckets: 5, size: 6 };

export const ROW = {
  stamp: 0,
  modified: 1,
  /** Flags, then priority from bit 16 and kind from bit 20. */
  traits: 2,
  stated: 3,
  firstDue: 4,
  lastDue: 5,
  length: 6,
  name: 7,
  linkEnd: 8,
  size: 9,
};

// A posting is two words: the term's hash, and a place made of row, position and field.
export const ROW_SHIFT = 19;
export const MAX_ROWS = 1 << 32 - ROW_SHIFT;
export const MAX_POSITION = (1 << ROW_SHIFT - 2) - 1;
export const FIELD = { body: 0, heading: 1, title: 2, alias: 3 };

/** The stamp of a note that was saved so lately that it may change again and look the same. */
export const UNSETTLED = 0;

/** With the modification time, tells one version of a file from another. */
export function stampOf({ size, ino }: Deno.FileInfo): number {
  return (Math.imul(size, 0x9e3779b1) ^ Math.imul(ino ?? 0, 0x85ebca6b)) >>> 1 || 1;
}

export function bucketOf(term: number, buckets: number): number {
  return (term ^ term >>> 16) & buckets - 1;
}

export function checksum(words: Uint32Array): number {
  let sum = words.length + 1;
  for (let at = 0; at < words.length; at++) {
    sum = Math.imul((sum << 5 | sum >>> 27) ^ words[at]!, 0x01000193);
  }
  return sum >>> 0;
}
