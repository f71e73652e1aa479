import { findTerms, type TermMatch } from "./evidence.ts";
import { findMentions, findTypos, type Mention } from "./mentions.ts";
import { type Pattern, PATTERNS, type Table } from "./table/table.ts";
import { splitWords, type Word } from "./words.ts";
import { prose } from "./prose.ts";

/** A prompt's prose, and all that the table finds in it. */
export interface Findings {
  text: string;
  words: Word[];
  mentions: Mention[];
  termMatches: TermMatch[];
  /** Those that could match, going by the texts that they need. */
  patterns: Pattern[];
}

export async function readPrompt(table: Table, typed: string): Promise<Findings> {
  // Most prompts are one plain line, and need none of the patterns that tell code from prose.
  const plain = !/[\n`"<>{};:=]|www\.|[A-Z]{3} |^[$#%]/.test(typed);
  const text = plain ? typed : prose(typed);
  const words = splitWords(text);
  const lower = text.toLowerCase();
  return {
    text: lower,
    words,
    mentions: findMentions(table, words, await findTypos(table, words)),
    termMatches: findTerms(table, words),
    patterns: (table.find<Pattern[]>(PATTERNS) ?? []).filter((pattern) =>
      pattern.length < 3 || pattern.some((needle, at) => at > 1 && lower.includes(needle))
    ),
  };
}
