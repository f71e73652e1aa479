import { join } from "@std/path";
import type { Scene } from "../../session/scene.ts";
import { readPrivate, stampOf, stat } from "../../platform/files.ts";
import { parseObject } from "../../platform/stdin.ts";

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

/** All that routing derives from the config and the notes, as sorted lines of key, tab and JSON. */
export class Table {
  #text: string;
  #start: number;

  constructor(text: string) {
    this.#text = text;
    this.#start = text.indexOf("\n");
  }

  /** The key's value; null if it only begins other keys; undefined if it begins none. */
  find<T>(key: string): T | null | undefined {
    const text = this.#text;
    // Both are line ends, and the first key that is not below the one wanted follows `high`.
    let [low, high] = [this.#start, text.length - 1];
    while (low < high) {
      const middle = text.lastIndexOf("\n", (low + high) >> 1);
      if (text.slice(middle + 1, middle + 1 + key.length) < key) {
        low = text.indexOf("\n", middle + 1);
      } else high = middle;
    }
    if (!text.startsWith(key, high + 1)) return undefined;
    const end = high + 1 + key.length;
    return text[end] === "\t" ? JSON.parse(text.slice(end + 1, text.indexOf("\n", end))) : null;
  }
}

export function tableFile({ places }: Scene): string {
  return join(places.state, "routing.cache");
}

async function rebuildTable(scene: Scene): Promise<Table> {
  return new Table((await import("./compile.ts")).compileTable(scene));
}

/** The table for this config. The notes may have changed since; see `refreshTable`. */
export function loadTable(scene: Scene): Table | Promise<Table> {
  const text = readPrivate(tableFile(scene));
  const start = text.indexOf("\n");
  const header = parseObject(text.slice(0, start));
  const whole = header?.stamp === scene.config.stamp && header.length === text.length - start;
  return whole ? new Table(text) : rebuildTable(scene);
}

/** A hook leaves a table of more notes than this as it is: rebuilding it takes too long. */
const MAX_NOTES_IN_HOOK = 400;

/** The table, rebuilt if a note has changed. */
export function refreshTable(scene: Scene, table: Table): Table | Promise<Table> {
  const inHook = scene.deadline() < Infinity;
  if (inHook && scene.config.size > MAX_NOTES_IN_HOOK) return table;
  const sources = table.find<[path: string, stamp: string][]>(SOURCES) ?? [];
  if (inHook && sources.length > MAX_NOTES_IN_HOOK) return table;
  const changed = sources.some(([path, stamp]) =>
    stampOf(stat(`${scene.places.vault}/${path}`)) !== stamp
  );
  return changed ? rebuildTable(scene) : table;
}

/** The table with its notes checked, for a caller that no prompt waits for. */
export async function currentTable(scene: Scene): Promise<Table> {
  return refreshTable(scene, await loadTable(scene));
}
