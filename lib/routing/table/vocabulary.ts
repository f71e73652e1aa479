import { isInflected, stemOf } from "../../index/terms.ts";
import { isPromptWord } from "../../search/wording.ts";
import { remembering } from "../../text/collections.ts";
import { isTechnical } from "../../text/english/word_classes.ts";
import { isUnspaced } from "../../text/words.ts";
import { splitWords, type Word } from "../words.ts";
import type { TermUse } from "./table.ts";
import { FOREIGN_RARITY, isKnownWord, isOtherLanguage, wordRarity } from "./word_rarity.ts";

/** The text of one of a project's notes. The words of a main note or a handoff count double. */
export interface NoteText {
  text: string;
  isMain: boolean;
}

/** What the notes tell of the words that the projects use. */
export interface Vocabulary {
  terms: Map<string, TermUse[]>;
  /** The projects whose notes use the word as an ordinary one, and not as a name. */
  plainUsers(word: string): string[];
  /** The dictionary lacks the word, but notes in another language use it as an ordinary one. */
  isForeignWord(word: string): boolean;
}

interface Tally {
  count: number;
  rarity: number;
  /** How often it was written as a name, less how often it was not. */
  named: number;
  inMainNote: boolean;
}

/** All projects together keep this many terms, which bounds the table. */
const MAX_TERMS = 30_000;

/** The size of a usual project's notes. */
const USUAL_CHARS = 10_000;

/** A term says too little of a project that has less than this share of its uses. */
const MIN_SHARE = 0.25;

const JARGON_RARITY = 0.7;

const rootOf = remembering(stemOf);

const isWorkWord = remembering((word) => isTechnical(word) || isPromptWord({ stem: rootOf(word) }));

/** An ordinary word is kept by its stem. The stem of any other would only collide with words. */
function termKey(word: string): string {
  return isKnownWord(word) || isInflected(word) ? rootOf(word) : `'${word}`;
}

/** Adds up how often each word stands in a sentence in lower case, less how often as a name. */
function tallyCase(lowerCase: Map<string, number>, words: Word[]): void {
  let inHeading = false;
  words.forEach(({ text, gap, named, capital, code }, at) => {
    if (!at || gap.includes("\n")) inHeading = gap.includes("#");
    const inSentence = gap === " " && /^[,.]?\s/.test(words[at + 1]?.gap ?? " ");
    if (inHeading || code || !named && (capital || !inSentence)) return;
    lowerCase.set(text, (lowerCase.get(text) ?? 0) + (named ? -1 : 1));
  });
}

function tallyText(
  tallies: Map<string, Tally>,
  { text, isMain }: NoteText,
  lowerCase: Map<string, number>,
): void {
  // Headings are often in title case, which would make names of all their words.
  const words = splitWords(text.replace(/^#+ .*/gm, (heading) => heading.toLowerCase()));
  const foreign = isOtherLanguage(words);
  if (foreign) tallyCase(lowerCase, words);
  const rarityOf = ({ text, code }: Word): number => {
    if (code || /^[\d.:]+\w{0,2}$/.test(text) || text.length < 2 && !isUnspaced(text)) return 0;
    const rarity = Math.min(wordRarity(text), foreign ? FOREIGN_RARITY : 1);
    // A character is half a word, and a word of any programming work tells little of this one.
    return isUnspaced(text) || isWorkWord(text) ? rarity / 2 : rarity;
  };
  const add = (key: string, rarity: number, named: number): void => {
    const tally = tallies.get(key) ??
      tallies.set(key, { count: 0, rarity, named: 0, inMainNote: false }).get(key)!;
    tally.count += isMain ? 2 : 1;
    tally.inMainNote ||= isMain;
    tally.named += named;
    tally.rarity = Math.min(tally.rarity, rarity);
  };
  const rarities = words.map(rarityOf);
  words.forEach((word, at) => {
    const rarity = rarities[at];
    if (!rarity) return;
    const asName = word.named ? 1 : word.capital ? 0 : -1;
    const mayBeName = rarity > 0.5 || !isKnownWord(word.text);
    if (word.text.length > 2) add(termKey(word.text), rarity, mayBeName ? asName : -1);
    const joined = word.gap === " " || word.gap === "-" || !word.gap;
    const other = joined ? rarities[at - 1] : 0;
    if (!other) return;
    add(`${rootOf(words[at - 1]!.text)} ${rootOf(word.text)}`, 1 - (1 - other) * (1 - rarity), -1);
  });
}

/** A project's terms, each with how much the project uses it, from 0 to 1. */
function usesOf(
  texts: NoteText[],
  lowerCase: Map<string, number>,
): (Tally & { term: string; use: number })[] {
  const tallies = new Map<string, Tally>();
  for (const text of texts) tallyText(tallies, text, lowerCase);
  // Long notes hold any word by chance, so a term must be in them more often.
  const size = texts.reduce((sum, { text }) => sum + text.length, 0);
  const expected = Math.max(1, Math.sqrt(size / USUAL_CHARS));
  return [...tallies].map(([term, { count, rarity, named, inMainNote }]) => ({
    term,
    count,
    // A word in lower case that the dictionary lacks is more often jargon than a coinage.
    rarity: named < 0 && !term.includes(" ") ? Math.min(rarity, JARGON_RARITY) : rarity,
    named,
    inMainNote,
    use: count / (count + expected),
  }));
}

/**
 * The words and pairs of words that tell the projects apart. A term weighs more the rarer it is,
 * the more often the project uses it, and the less the other projects do.
 */
export function findVocabulary(texts: Map<string, NoteText[]>): Vocabulary {
  const lowerCase = new Map<string, number>();
  const byProject = [...texts].map(([id, own]) => ({ id, uses: usesOf(own, lowerCase) }));
  const totals = new Map<string, number>();
  const plain = new Map<string, string[]>();
  for (const { id, uses } of byProject) {
    for (const { term, use, named } of uses) {
      totals.set(term, (totals.get(term) ?? 0) + use);
      if (named >= 0 || term.includes(" ")) continue;
      (plain.get(term) ?? plain.set(term, []).get(term)!).push(id);
    }
  }
  const terms = new Map<string, TermUse[]>();
  for (const { id, uses } of byProject) {
    const weighed = uses.filter(({ term, use }) => use / totals.get(term)! >= MIN_SHARE)
      .map(({ term, use, rarity, named, inMainNote }) => ({
        term,
        weight: Math.round(100 * rarity * use * use / totals.get(term)!) / 100,
        // An unknown word that only ever opens a sentence is taken for a name.
        isName: inMainNote && (named > 0 || named === 0 && rarity === 1),
      }))
      .sort((a, b) => b.weight - a.weight).slice(0, Math.ceil(MAX_TERMS / texts.size));
    for (const { term, weight, isName } of weighed) {
      terms.set(term, [...terms.get(term) ?? [], [id, weight, isName ? 1 : 0]]);
    }
  }
  return {
    terms,
    plainUsers: (word) => plain.get(termKey(word)) ?? [],
    isForeignWord: (word) => lowerCase.get(word)! > 0 && !isKnownWord(word) && !/\d/.test(word),
  };
}
