import type { Table } from "../index/table.ts";
import { stemOf } from "../index/terms.ts";
import type { Context } from "../journal/context.ts";
import { isGeneric } from "../text/english/word_classes.ts";
import { findMentions, longestMentions, type Mention } from "./mentions.ts";
import { isNegated } from "./negation.ts";
import { matchPatterns } from "./patterns.ts";
import { mayHaveStem, type Pattern, PATTERNS, TERM, type TermUse } from "./table/table.ts";
import { prose } from "./typed_text.ts";
import { covers, type Span, splitWords, type Word } from "./words.ts";

/** A word or a pair of words of the prompt that a project's notes use too. */
export interface TermMatch extends Span {
  id: string;
  weight: number;
  isName: boolean;
}

/** A prompt's words, and all that the table finds in them. */
export interface Findings {
  words: Word[];
  mentions: Mention[];
  terms: TermMatch[];
  patterns: (Span & { id: string; source: string })[];
}

/** The prompt's words and pairs that stand in the notes, each where it first occurs outside `names`. */
function findTerms(table: Table, words: Word[], names: Span[]): TermMatch[] {
  const terms: TermMatch[] = [];
  const seen = new Set<string>();
  const look = (key: string, from: number, to: number): void => {
    if (seen.has(key)) return;
    seen.add(key);
    for (const [id, weight, isName] of table.find<TermUse[]>(TERM + key) ?? []) {
      terms.push({ id, weight, isName: isName === 1, from, to });
    }
  };
  words.forEach(({ text, code }, at) => {
    if (code || isGeneric(text) || covers(names, at)) return;
    // The table has an ordinary word by its stem, and a name as it is spelled.
    const root = mayHaveStem(table, TERM, text) ? stemOf(text) : undefined;
    if (root) look(root, at, at + 1);
    look(`'${text}`, at, at + 1);
    const next = words[at + 1];
    if (root && next && next.gap.length < 2) look(`${root} ${stemOf(next.text)}`, at, at + 2);
  });
  return terms;
}

/** Asks the dictionary. A hook loads it only when a word nearly spells a keyword. */
export type TypoCheck = (word: string, inPhrase: boolean) => boolean | Promise<boolean>;

/** Drops each supposed typo that is a word of the projects, of their notes or of the dictionary. */
async function withoutRealWords(
  table: Table,
  mentions: Mention[],
  mayBeTypo: TypoCheck,
): Promise<Mention[]> {
  const spelled = mentions.filter(({ typo }) => !typo);
  const kept = [...spelled];
  for (const mention of mentions) {
    const { typo, from, to } = mention;
    if (!typo || spelled.some((other) => other.from <= from && other.to >= to)) continue;
    if (table.find(typo) || table.find(`${TERM}'${typo}`)) continue;
    if (await mayBeTypo(typo, mention.length > 1)) kept.push(mention);
  }
  return kept;
}

export async function readPrompt(
  ctx: Context,
  table: Table,
  typed: string,
  mayBeTypo: TypoCheck,
): Promise<Findings> {
  const text = prose(typed);
  const words = splitWords(text);
  const found = findMentions(table, words);
  const hasTypo = found.some(({ typo }) => typo);
  const mentions = longestMentions(
    hasTypo ? await withoutRealWords(table, found, mayBeTypo) : found,
  );
  const names = mentions.filter(({ kind }) => kind !== "part");
  // A prompt that plainly names its project need not wait for patterns.
  const isNamed = names.some((one) => one.distinctive && !isNegated(words, one.from, one.to));
  const lower = text.toLowerCase();
  const wanted = (isNamed ? [] : table.find<Pattern[]>(PATTERNS) ?? [])
    .filter(([, , ...needles]) => !needles.length || needles.some((one) => lower.includes(one)));
  const wordsBefore = (offset: number): number =>
    Math.min(words.length, splitWords(lower.slice(0, offset)).length);
  const patterns = (wanted.length ? await matchPatterns(wanted, lower, ctx) : [])
    .map(({ id, source, start, end }) => ({
      id,
      source,
      from: wordsBefore(start),
      to: wordsBefore(end),
    }));
  return { words, mentions, terms: findTerms(table, words, names), patterns };
}

/** A word that the session's own projects use too is no reason to turn to another. */
export function withoutSharedTerms(findings: Findings, active: string[]): Findings {
  const own = findings.terms.filter(({ id }) => active.includes(id));
  const terms = findings.terms.filter(({ id, from, to }) =>
    active.includes(id) || !own.some((term) => term.from === from && term.to === to)
  );
  return { ...findings, terms };
}
