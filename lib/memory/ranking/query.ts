import { hash } from "../../text/hash.ts";
import { standsAlone, STOP_WORDS } from "../index/terms.ts";
import { isUnspaced, stem as stemOf, words } from "../../text/words.ts";

export interface QueryTerm {
  word: string;
  stem: string;
  key: number;
  /** The word right before it in the query. */
  follows?: string;
  /** How often the query has it. */
  repeats: number;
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

/** The words in which people ask, whatever they ask about. */
const ASKING = new Set(
  ("again anybody anyone anything available best better can decide decided done ever exist exists " +
    "explain find get give go going good got great happen happened help info information know " +
    "last latest let like look looking made make many may might much must need nice note notes " +
    "now please possible really recent recently remember remind said say see show something " +
    "tell thing things think today up us use used using want way ways well will yesterday " +
    "instead rather someone somebody whatever actually still yet already")
    .split(" "),
);

export function parseQuery(text: string): Query {
  const all = words(text);
  const content = all.filter((word) => !STOP_WORDS.has(word));
  const byStem = new Map<string, QueryTerm>();
  const term = (word: string, weak: boolean): QueryTerm => {
    const stem = isUnspaced(word) ? word : stemOf(word);
    const found = byStem.get(stem) ??
      { word, stem, follows: all[all.indexOf(word) - 1], key: hash(stem), repeats: 0, weak };
    byStem.set(stem, found);
    found.repeats++;
    found.weak &&= weak;
    return found;
  };
  const sequence = (content.length ? content : all).flatMap((word) => {
    if (!isUnspaced(word)) return term(word, ASKING.has(word));
    if (word.length === 1) return term(word, false);
    for (const character of word) if (standsAlone(character)) term(character, true);
    // A pair with hiragana in it is mostly an ending or a particle.
    return Array.from({ length: word.length - 1 }, (_, at) => word.slice(at, at + 2))
      .map((pair) => term(pair, /[\u3041-\u309f]/.test(pair)));
  });
  if (sequence.every(({ weak }) => weak)) { for (const each of sequence) each.weak = false; }
  return { text, terms: [...byStem.values()], sequence };
}
