// The format of every cache: 32-bit words in blocks, each of which starts with its checksum. A
// cache is written whole and never changed, and a call reads only the blocks that it needs.

import { Failure } from "../platform/failure.ts";
import { attempt, readFrom, remove } from "../platform/files.ts";
import { replacePrivate } from "../platform/write.ts";

export const DAMAGED = "cache-damaged";

/** The checksum of a block, which belongs in its first word. */
function checksum(block: Uint32Array): number {
  // Large unsigned numbers are slow until the compiler warms up, so they are read signed.
  const words = new Int32Array(block.buffer, block.byteOffset, block.length);
  let sum = words.length + 1;
  for (let at = 1; at < words.length; at++) {
    sum = Math.imul(sum ^ sum >> 15 ^ words[at]!, 0x01000193);
  }
  return sum >>> 0;
}

/** Text as whole words, filled up with spaces. */
export function encodeText(text: string): Uint32Array {
  const bytes = new TextEncoder().encode(`${text}   `);
  return new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
}

/** Writes a block into `words`, and returns where it ends. */
export function writeBlock(
  words: Uint32Array,
  start: number,
  ...parts: ArrayLike<number>[]
): number {
  let at = start + 1;
  for (const part of parts) {
    words.set(part, at);
    at += part.length;
  }
  words[start] = checksum(words.subarray(start, at));
  return at;
}

export class CacheFile {
  /** `path` is "" for a cache that is only in memory. `read` gives words without checking them. */
  constructor(
    readonly path: string,
    readonly read: (start: number, count: number) => Uint32Array,
    readonly close: () => void = () => {},
  ) {}

  /** A block without its checksum. On damage it deletes the file, so that it is made again. */
  block(start: number, count: number, end = Infinity): Uint32Array {
    const words = count > 0 && start + count <= end && this.read(start, count);
    if (words && checksum(words) === words[0]) return words.subarray(1);
    if (this.path) remove(this.path);
    const message = `Cannot read the cache ${this.path}: it was damaged.`;
    throw new Failure({ code: DAMAGED, message, fix: "Try again." });
  }

  text(start: number, count: number, end?: number): string {
    return new TextDecoder().decode(this.block(start, count, end));
  }
}

/** The file stays open, so that a parallel call may replace or delete it. */
export function openCache(path: string): CacheFile | undefined {
  const file = attempt(() => Deno.openSync(path));
  return file && new CacheFile(
    path,
    (start, count) => new Uint32Array(readFrom(file, start * 4, count * 4).buffer),
    () => file.close(),
  );
}

/** Where there is no `path`, or it cannot be written, the cache serves this call from memory. */
export function storeCache(path: string | undefined, words: Uint32Array): CacheFile {
  const stored = path && attempt(() => {
    replacePrivate(path, new Uint8Array(words.buffer));
    return openCache(path);
  });
  return stored || new CacheFile("", (start, count) => words.subarray(start, start + count));
}
