/** The file's first line: its stamp, and for each block of lines its first key and its end. */
export interface Header {
  stamp: string;
  keys: string[];
  ends: number[];
}

/**
 * Sorted lines of key, tab and JSON. They are read a block at a time, so a prompt costs the same
 * with 5,000 mappings as with 30.
 */
export class Table {
  #header: Header;
  #read: (start: number, end: number) => Uint8Array;
  #blocks: string[] = [];
  #decoder = new TextDecoder();

  /** `read` gives the bytes between two offsets from the header's end. */
  constructor(header: Header, read: (start: number, end: number) => Uint8Array) {
    this.#header = header;
    this.#read = read;
  }

  /** The key's value; null if it only begins other keys; undefined if it begins none. */
  find<T>(key: string): T | null | undefined {
    const { keys, ends } = this.#header;
    let [block, next] = [0, keys.length];
    while (next - block > 1) {
      const middle = (block + next) >> 1;
      if (keys[middle]! <= key) block = middle;
      else next = middle;
    }
    const text = this.#blocks[block] ??= this.#decoder.decode(
      this.#read(ends[block - 1] ?? 0, ends[block] ?? 0),
    );
    // A tab sorts first, so the key's own line comes before those that it begins.
    const at = text.indexOf(`\n${key}`);
    if (at < 0) return keys[next]?.startsWith(key) ? null : undefined;
    const start = at + key.length + 2;
    if (text[start - 1] !== "\t") return null;
    return JSON.parse(text.slice(start, text.indexOf("\n", start)));
  }
}

/** A large table gets longer blocks, which keeps its header short. */
const MIN_BLOCK_CHARS = 4000;
const MAX_BLOCKS = 250;

/** A table of these keys and values, and the bytes of its file. */
export function packLines(
  stamp: string,
  lines: Map<string, Iterable<unknown>>,
): { table: Table; bytes: Uint8Array } {
  const rows = [...lines].map(([key, values]) => `${key}\t${JSON.stringify([...values])}\n`).sort();
  const size = Math.max(
    MIN_BLOCK_CHARS,
    rows.reduce((sum, row) => sum + row.length, 0) / MAX_BLOCKS,
  );
  const header: Header = { stamp, keys: [], ends: [] };
  const blocks: string[] = [];
  for (const row of rows) {
    // A long row gets a block of its own, so that its neighbours do not pay for it.
    if (blocks.length && blocks.at(-1)!.length + row.length < size) {
      blocks[blocks.length - 1] += row;
    } else {
      blocks.push(`\n${row}`);
      header.keys.push(row.slice(0, row.indexOf("\t")));
    }
  }
  const encoder = new TextEncoder();
  for (const block of blocks) {
    header.ends.push((header.ends.at(-1) ?? 0) + encoder.encode(block).length);
  }
  const bytes = encoder.encode(`${JSON.stringify(header)}\n${blocks.join("")}`);
  const body = bytes.subarray(bytes.indexOf(10) + 1);
  return { table: new Table(header, (start, end) => body.subarray(start, end)), bytes };
}
