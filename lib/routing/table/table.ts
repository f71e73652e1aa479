import { join } from "@std/path";
import type { Table } from "../../index/table.ts";
import { stampOf, stat } from "../../platform/files.ts";

/** One spelling of a keyword, a name or a folder. Its key is its words run together. */
export interface Form {
  id: string;
  /** As the user wrote it. */
  keyword: string;
  /** A "part" is a word of a longer name. */
  kind: "keyword" | "name" | "part" | "folder";
  /** From 0 for the commonest word to 1 for a coined one. */
  rarity: number;
  /** It has a word that is neither an everyday nor a programming one. */
  distinctive: boolean;
  /** How many words it is written in. */
  length: number;
  /** How much of the name a part is, from 0 to 1. It is 1 for the other kinds. */
  share: number;
  /** It loads only beside words from the project's notes, however much of the name it is. */
  needsSupport?: boolean;
}

/** One project's use of a word or a pair of words in its notes, with a weight from 0 to 1. */
export type TermUse = [id: string, weight: number, isName: 0 | 1];

/** A pattern, with texts of which a match must contain one. */
export type Pattern = [id: string, source: string, ...needles: string[]];

/** A note or a folder that the table was made from. */
export type Source = [path: string, stamp: string];

// The prefixes of the keys that are not spellings.
export const STEMS = "=";
export const TERM = "#";
export const PATTERNS = "!patterns";
/** Alone, the key of all projects' main notes and handoffs. With an id, of all its sources. */
export const SOURCES = "!sources:";

/** The keys under which a word and its typos meet. One slip leaves one end of a word whole. */
export function spellingKeys(word: string): string[] {
  return [`~${word.slice(0, 2)}`, `~${word[0]}-${word.at(-1)}`];
}

/**
 * Whether a key with this prefix begins as the word's stem does. The stemmer's first call costs
 * more than all of a prompt's look-ups, so it is not made in vain.
 */
export function mayHaveStem(table: Table, prefix: string, word: string): boolean {
  // Stemming changes the third letter only in words such as "fly" and "aging".
  const start = word.slice(0, word[2] === "y" || word[2] === "i" ? 2 : 3);
  return table.find(prefix + start) !== undefined;
}

export function tableFile(state: string): string {
  return join(state, "routing.cache");
}

/** Whether any note under these keys has changed since the table was made. */
export function hasChanged(table: Table, vault: string, keys: string[], most = Infinity): boolean {
  const sources = keys.flatMap((key) => table.find<Source[]>(key) ?? []);
  return sources.length <= most &&
    sources.some(([path, stamp]) => stampOf(stat(join(vault, path))) !== stamp);
}
