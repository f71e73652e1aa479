import { join } from "@std/path";
import type { Context } from "../../session/context.ts";
import { attempt, readFrom, stampOf, stat } from "../../platform/files.ts";
import { type Header, Table } from "./sorted_lines.ts";

export type { Table };

/** One spelling of a keyword, a name or a folder. Its key is its words run together. */
export type Form = [
  id: string,
  keyword: string,
  /** How surely it means the project, before its surroundings are weighed. */
  weight: number,
  /** How many words it is written in. */
  words: number,
  kind: "keyword" | "name" | "folder",
];

/** A word or pair of words in projects' notes: its weight, then the projects that use it. */
export type Term = [weight: number, ...ids: string[]];

/** A pattern, with texts of which a match must contain one. */
export type Pattern = [id: string, source: string, ...needles: string[]];

export const TERM = "#";
export const PATTERNS = "!patterns";
export const SOURCES = "!sources";

/** The keys under which a word and its typos meet. One slip leaves one end of a word whole. */
export function spellingKeys(word: string): string[] {
  return [`~${word.slice(0, 2)}`, `~${word[0]}-${word.slice(-2)}`];
}

export function tableFile({ places }: Context): string {
  return join(places.state, "routing.cache");
}

async function rebuildTable(ctx: Context): Promise<Table> {
  return (await import("./compile.js")).compileTable(ctx);
}

/** Enough for any header, and for all of a usual table. */
const HEAD_BYTES = 1 << 16;

function openTable(ctx: Context): Table | undefined {
  // It stays open, so that a table which another process replaces is still read as one whole.
  const file = Deno.openSync(tableFile(ctx));
  const head = readFrom(file, 0, HEAD_BYTES);
  const body = head.indexOf(10) + 1;
  const header: Header = JSON.parse(new TextDecoder().decode(head.subarray(0, body)));
  const whole = file.seekSync(0, Deno.SeekMode.End) === body + header.ends.at(-1)!;
  if (header.stamp !== ctx.catalog.stamp || !whole) return void file.close();
  return new Table(
    header,
    (start, end) =>
      body + end <= head.length
        ? head.subarray(body + start, body + end)
        : readFrom(file, body + start, end - start),
  );
}

/**
 * All that routing derives from the config and the notes. The notes may have changed since it was
 * made; see `refreshTable`.
 */
export function loadTable(ctx: Context): Table | Promise<Table> {
  return attempt(() => openTable(ctx)) ?? rebuildTable(ctx);
}

/** A hook leaves a table of more notes than this as it is: rebuilding it takes too long. */
const MAX_NOTES_IN_HOOK = 400;

/** The table, rebuilt if a note has changed. */
export function refreshTable(ctx: Context, table: Table): Table | Promise<Table> {
  const inHook = ctx.deadline() < Infinity;
  if (inHook && ctx.catalog.size > MAX_NOTES_IN_HOOK) return table;
  const sources = table.find<[path: string, stamp: string][]>(SOURCES) ?? [];
  if (inHook && sources.length > MAX_NOTES_IN_HOOK) return table;
  const changed = sources.some(([path, stamp]) =>
    stampOf(stat(`${ctx.places.vault}/${path}`)) !== stamp
  );
  return changed ? rebuildTable(ctx) : table;
}

/** The table with its notes checked, for a caller that no prompt waits for. */
export async function currentTable(ctx: Context): Promise<Table> {
  return refreshTable(ctx, await loadTable(ctx));
}
