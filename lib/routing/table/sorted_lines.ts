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
