import { digest } from "../text/hash.ts";
import type { Kind } from "./headings.ts";

/** A list item under one of our sections, or other text there. */
export interface Entry {
  kind: Kind;
  /** The subheading above it, or "". */
  group: string;
  /** Not a list item: a paragraph, a table or code. */
  prose?: boolean;
  /** The character in its checkbox, or "". */
  mark: string;
  text: string;
  details: string[];
  /** The day on which it first appeared. */
  since: string;
}

/** A section that ctxhook does not know. */
export interface Section {
  title: string;
  day: string;
  body: string;
}

export interface Note {
  /** The frontmatter's lines, by key. */
  properties: Map<string, string>;
  title?: string;
  /** The day on which it was written. */
  day: string;
  entries: Entry[];
  /** Items that were ticked or struck where they stood. */
  closed: Entry[];
  sections: Section[];
}

/** The last such mark is ours; an earlier one is part of the text. */
export const SINCE = / ?\(since (\d{4}-\d\d-\d\d)\)(?!.*?\(since \d{4}-\d\d-\d\d\))/s;
export const FROM = / \(from (\d{4}-\d\d-\d\d)\)$/;
export const DATE_LABEL = /^[-*_> ]{0,5}(?:date|(?:last )?updated)[*_]{0,2}:/i;

export function isOpen({ kind, prose }: Entry): boolean {
  return kind !== "done" && !prose;
}

/** The same for the same words, case and punctuation aside. 1.2 is not 12, nor is C++ C#. */
export function wordsOf(text: string): string {
  const words = text.normalize("NFKC").toLowerCase().replace(
    /[\0-/:;?@[-`{-\xbf\u2000-\u2bff\u3000-\u3004\u3008-\u303f\ufe0f]+|[\ud83c-\ud83e][^]/g,
    (run, at: number, all: string) => {
      const [before, after] = [all[at - 1] ?? "", all.slice(at + run.length, at + run.length + 4)];
      if (/[a-z]/.test(before)) return run.match(/^(?:\+\+|#)/)?.[0] ?? "";
      const thousands = run === "," && /^\d{3}(?!\d)/.test(after);
      return /\d/.test(before) && /^\d/.test(after) && !thousands ? " " : "";
    },
  );
  return words || text;
}

/** What makes an item itself: two subheadings may each have a "write tests". */
export function identity({ text, group }: Pick<Entry, "text" | "group">): string {
  return group ? `${wordsOf(text)}\n${wordsOf(group)}` : wordsOf(text);
}

/** A short name that stays the same while the item is open, whatever else changes. */
export function itemId(entry: Pick<Entry, "text" | "group">): string {
  return digest(digest(identity(entry))).slice(-6);
}

export function sectionId({ title, day }: Section): string {
  return itemId({ text: title, group: day });
}
