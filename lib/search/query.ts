import { standsAlone, stemOf, STOP_WORDS } from "../index/terms.ts";
import { hash } from "../text/hash.ts";
import { isUnspaced, words } from "../text/words.ts";
import { blankGrammar, foreignGrammar } from "./grammar.ts";

export interface QueryTerm {
  word: string;
  stem: string;
  key: number;
  /** The word right before it in the query. */
  follows?: string;
  /** How often the query has it. */
  repeats: number;
  /** It is grammar, or a word in which people ask. */
  asking: boolean;
  /** It helps to rank, but does not make a note relevant by itself. */
  weak: boolean;
}

export interface Query {
  text: string;
  /** Each once. */
  terms: QueryTerm[];
  /** As typed, repeats included. */
  sequence: QueryTerm[];
}

/** The words in which people ask, whatever they ask about. The library's lists lack the last ones. */
const ASKING = " again anybody anyone anything available best better can choose chose " +
  "decide decided define picked definition done ever exist exists " +
  "explain find get give go going good got great happen happened help info information know " +
  "last latest let like look looking made make many may might much must need nice note notes " +
  "now please possible really recent recently remember remind said say see show something " +
  "tell thing things think today up us use used using want way ways well will yesterday " +
  "instead rather someone somebody whatever actually still yet already according describe " +
  "described jot jotted meant mention mentioned somewhere supposed went wrote gave thought told " +
  "warum wann wer combien pourquoi quand quoi onde quanto " +
  "какие каким каких какого какое каком какую откуда почему сколько напомни ";

/** A short word in capitals is a name, such as "EU" or "MIT". */
function isAsking(word: string, text: string, grammar: string[]): boolean {
  if (!ASKING.includes(` ${word} `) && !grammar.includes(word)) return false;
  return word.length < 2 || word.length > 3 || !text.split(/\W/).includes(word.toUpperCase());
}

/** The pairs of characters in a run, each with whether it is grammar. */
function pairsOf(run: string): [string, boolean][] {
  const blanked = blankGrammar(run);
  if (run.length === 1) return [[run, blanked === " "]];
  // A pair with hiragana in it is mostly an ending or a particle.
  return Array.from({ length: run.length - 1 }, (_, at) => [
    run.slice(at, at + 2),
    /[ \u3041-\u309f]/.test(blanked.slice(at, at + 2)),
  ]);
}

/** The characters that have only grammar beside them, and so are words by themselves. */
function loneCharacters(run: string): string[] {
  return blankGrammar(run).split(/[ \u3041-\u309f]+/)
    .filter((part) => part.length === 1 && standsAlone(part));
}

export function parseQuery(text: string): Query {
  const all = words(text);
  const content = all.filter((word) => !STOP_WORDS.has(word));
  const grammar = foreignGrammar(all);
  const byStem = new Map<string, QueryTerm>();
  const term = (word: string, asking: boolean): QueryTerm => {
    const stem = stemOf(word);
    const follows = all[all.indexOf(word) - 1];
    const found = byStem.get(stem) ??
      { word, stem, follows, key: hash(stem), repeats: 0, asking, weak: asking };
    byStem.set(stem, found);
    found.repeats++;
    found.weak = found.asking &&= asking;
    return found;
  };
  const sequence = (content.length ? content : all).flatMap((word) => {
    if (!isUnspaced(word)) return term(word, isAsking(word, text, grammar));
    const pairs = pairsOf(word).map(([pair, isGrammar]) => term(pair, isGrammar));
    if (word.length > 1) {
      const lone = loneCharacters(word);
      for (const each of word) if (standsAlone(each)) term(each, !lone.includes(each));
    }
    return pairs;
  });
  const terms = [...byStem.values()];
  if (terms.every(({ weak }) => weak)) { for (const each of sequence) each.weak = false; }
  return { text, terms, sequence };
}
