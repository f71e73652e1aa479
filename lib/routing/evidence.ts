import { type Table, TERM, type Term } from "./table/table.ts";
import { stem, type Word } from "./words.ts";

/** A word or pair of the prompt that projects' notes use too. */
export interface TermMatch {
  ids: string[];
  weight: number;
  from: number;
  to: number;
}

/** What routing decided about one project, and why. */
export interface Verdict {
  id: string;
  loads: boolean;
  by: "keyword" | "name" | "folder" | "pattern" | "notes" | "correction" | "learned";
  /** The keyword, pattern or words that it rests on. */
  what: string;
  points: number;
  why: string;
  /** The user said "not this", so nothing else may bring it back. */
  negated?: boolean;
}

/** The prompt's words and pairs that stand in the notes, each where it first occurs. */
export function findTerms(table: Table, words: Word[]): TermMatch[] {
  const termMatches: TermMatch[] = [];
  const seen = new Map<string, boolean>();
  const look = (key: string, from: number, to: number): boolean => {
    if (seen.has(key)) return seen.get(key)!;
    const term = table.find<Term>(key);
    if (term) termMatches.push({ weight: term[0], ids: term.slice(1) as string[], from, to });
    seen.set(key, term !== undefined);
    return term !== undefined;
  };
  words.forEach(({ text, code }, at) => {
    if (code || text.length < 3) return;
    const key = TERM + stem(text);
    const next = words[at + 1];
    if (look(key, at, at + 1) && next?.gap.length === 1) {
      look(`${key} ${stem(next.text)}`, at, at + 2);
    }
  });
  return termMatches;
}
