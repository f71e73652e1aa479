import { type Header, Table } from "./sorted_lines.ts";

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
