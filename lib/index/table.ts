// A cache of sorted lines, each a key, a tab and JSON. They are read a block at a time, so a prompt
// costs the same with 5,000 projects as with 30. Its first block gives the size of the header.

import { attempt } from "../platform/files.ts";
import { BUILD } from "../platform/version.ts";
import { sum } from "../text/collections.ts";
import { shortHash } from "../text/hash.ts";
import { type CacheFile, encodeText, openCache, storeCache, writeBlock } from "./cache_file.ts";

/** For each block of lines, its first key and where it ends, counted from the header's end. */
interface Header {
  stamp: string;
  keys: string[];
  ends: number[];
}

/** A large table gets longer blocks, which keeps its header short. */
const MIN_BLOCK_CHARS = 4000;
const MAX_BLOCKS = 250;

export class Table {
  #header: Header;
  #start: number;
  #blocks: string[] = [];

  constructor(readonly file: CacheFile) {
    const size = file.block(0, 2)[0]!;
    this.#header = JSON.parse(file.text(2, size));
    this.#start = 2 + size;
  }

  /** Says what the table was made from. */
  get stamp(): string {
    return this.#header.stamp;
  }

  /** The key's value; null if it only begins other keys; undefined if it begins none. */
  find<T>(key: string): T | null | undefined {
    const { keys } = this.#header;
    let [block, next] = [0, keys.length];
    while (next - block > 1) {
      const middle = (block + next) >> 1;
      if (keys[middle]! <= key) block = middle;
      else next = middle;
    }
    const text = keys.length ? this.#block(block) : "";
    // A tab sorts first, so the key's own line comes before those that it begins.
    const at = text.indexOf(`\n${key}`);
    // A block is filled up with spaces after its last line.
    if (at < 0 || !text.includes("\t", at)) return keys[next]?.startsWith(key) ? null : undefined;
    const start = at + key.length + 2;
    if (text[start - 1] !== "\t") return null;
    return JSON.parse(text.slice(start, text.indexOf("\n", start)));
  }

  /** Reads every block, so that any damage shows now. */
  verify(): this {
    this.#header.keys.forEach((_, at) => this.#block(at));
    return this;
  }

  #block(at: number): string {
    const { ends } = this.#header;
    const from = ends[at - 1] ?? 0;
    return this.#blocks[at] ??= this.file.text(this.#start + from, ends[at]! - from);
  }
}

/** The stored table, if it has this stamp. */
export function openTable(path: string, stamp: string): Table | undefined {
  const file = openCache(path);
  const table = file && attempt(() => new Table(file));
  if (table?.stamp === stamp) return table;
  file?.close();
}

export function storeTable(
  path: string | undefined,
  stamp: string,
  lines: Iterable<[key: string, value: unknown]>,
): Table {
  const rows = [...lines].map(([key, value]) => `${key}\t${JSON.stringify(value)}\n`).sort();
  const most = Math.max(MIN_BLOCK_CHARS, sum(rows.map(({ length }) => length)) / MAX_BLOCKS);
  const header: Header = { stamp, keys: [], ends: [] };
  const texts: string[] = [];
  for (const row of rows) {
    // A long row gets a block of its own, so that its neighbours do not pay for it.
    if (texts.length && texts.at(-1)!.length + row.length < most) texts[texts.length - 1] += row;
    else {
      texts.push(`\n${row}`);
      header.keys.push(row.slice(0, row.indexOf("\t")));
    }
  }
  const body = texts.map(encodeText);
  for (const { length } of body) header.ends.push((header.ends.at(-1) ?? 0) + 1 + length);
  const top = encodeText(JSON.stringify(header));
  const blocks = [[top.length + 1], top, ...body];
  const words = new Uint32Array(sum(blocks.map(({ length }) => length + 1)));
  blocks.reduce((start: number, block) => writeBlock(words, start, block), 0);
  return new Table(storeCache(path, words));
}

/**
 * What `make` gives, kept in the state folder for as long as `stamp` holds. A result of undefined is
 * not kept.
 */
export async function cached<T>(
  state: string,
  name: string,
  stamp: string,
  make: () => Promise<T | undefined>,
): Promise<T | undefined> {
  const path = `${state}/answers/${shortHash(name)}.cache`;
  const table = openTable(path, `${BUILD} ${stamp}`);
  const stored = attempt(() => table?.find<T>("value"));
  table?.file.close();
  if (stored) return stored;
  const value = await make();
  if (value !== undefined) storeTable(path, `${BUILD} ${stamp}`, [["value", value]]).file.close();
  return value;
}
