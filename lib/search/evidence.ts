// How likely a note is to bear on a text, on one scale for every text and vault. The ranking's own
// score cannot tell this, because it is relative to the best match. `scripts/eval_memory.ts`
// measures the result, and `scripts/fit_evidence.ts` fits the weights.

import { FIELD, fieldOf } from "../index/layout.ts";
import type { Hit, Lookup, WeightedTerm } from "../index/lookup.ts";
import { STOP_WORDS } from "../index/terms.ts";
import { isUnspaced } from "../text/words.ts";
import { bestPassage, nearness, saturate, weightOf, worth } from "./note_match.ts";
import type { Query, QueryTerm } from "./query.ts";
import type { Wording } from "./wording.ts";

export const WEIGHTS = {
  /** The summed weights of the terms in the best passage, in the title or path, and side by side. */
  passage: 2,
  name: 2.2,
  phrase: 2.5,
  /** The whole note's BM25 score, and its share of the highest. */
  bm25: 0.8,
  share: 1.2,
  /** The logarithm of the note's length, since a long note has many words by chance. */
  noteLength: -0.8,
  /** The summed weights of the terms that the vault has, and of those that it lacks. */
  known: -1.3,
  unknown: -1.9,
  /** The logarithm of the vault's size, since a large vault has some match for anything. */
  vaultSize: -1.2,
  // The rest are the text's `Wording`.
  unspaced: -1.5,
  question: 3.8,
  past: 1.3,
  request: -2.6,
  code: -2.4,
  reply: -1.8,
  promptWords: -0.5,
  ownWords: 3,
  textLength: 1.7,
};

export type EvidenceFeatures = Record<keyof typeof WEIGHTS, number>;

/** A small vault lacks most words, so it is taken for a sample of one with this many more notes. */
const UNWRITTEN = 50;

/**
 * Where a script has no spaces, every pair of characters is a term, and about half of them lie
 * across two words. So it says little that the vault lacks one.
 */
const UNKNOWN_PAIR = 0.3;

/** How many notes are measured, of those that have most of the terms. */
const CANDIDATES = 24;

export interface Evidence {
  hit: Hit;
  features: EvidenceFeatures;
  score: number;
  /** Where the best passage ends, as `bestPassage` gives it. */
  end: number;
}

/** The terms of a query, each weighted by its rarity in the vault, from 0 to 1. */
export function weighTerms(lookup: Lookup, { terms }: Query): (QueryTerm & WeightedTerm)[] {
  const size = lookup.count + UNWRITTEN;
  const isGrammar = ({ word, weak }: QueryTerm): boolean =>
    STOP_WORDS.has(word) || weak && isUnspaced(word);
  return terms.filter((term) => !isGrammar(term)).map((term) => {
    const notes = lookup.notesWith(term.key);
    // Reading the long list of a very common term would cost more than it tells.
    const rarity = notes > Math.max(1000, size / 10)
      ? 0
      : Math.log(size / ((notes || 1) + 0.5)) / Math.log(size);
    const share = term.weak ? 0.2 : isUnspaced(term.word) ? 0.6 : 1;
    return { ...term, weight: share * Math.max(0, rarity) };
  });
}

export function weigh(features: Partial<EvidenceFeatures>): number {
  let total = 0;
  for (const name of Object.keys(features) as (keyof EvidenceFeatures)[]) {
    total += WEIGHTS[name] * features[name]!;
  }
  return total;
}

/** The evidence for each of the likeliest notes, best first. `scopes` is as for `Lookup.hits`. */
export function weighNotes(
  lookup: Lookup,
  wording: Wording,
  terms: (QueryTerm & WeightedTerm)[],
  scopes?: number[],
): Evidence[] {
  const hits = lookup.hits(terms, CANDIDATES, scopes);
  if (!hits.length) return [];
  const weights = terms.map(({ weight }) => weight);
  const isKnown = terms.map(({ key }) => lookup.notesWith(key) > 0);
  const ofText = {
    ...wording,
    known: weightOf(weights, (at) => isKnown[at]!),
    unknown: weightOf(
      weights,
      (at) => !isKnown[at] && (isUnspaced(terms[at]!.word) ? UNKNOWN_PAIR : 1),
    ),
    vaultSize: Math.log(lookup.count + UNWRITTEN),
  };
  const matches = hits.map((hit) => matchOf(hit, weights, lookup.meanLength));
  const highest = Math.max(...matches.map(({ bm25 }) => bm25));
  return matches.map((match, at) => {
    const hit = hits[at]!;
    const { weight: passage, end } = bestPassage(hit.postings, weights);
    const features = { ...ofText, ...match, passage, share: match.bm25 / highest };
    return { hit, features, score: weigh(features), end };
  }).sort((a, b) => b.score - a.score);
}

function matchOf(
  { postings, length }: Hit,
  weights: number[],
  meanLength: number,
): Pick<EvidenceFeatures, "name" | "phrase" | "bm25" | "noteLength"> {
  let [name, phrase, bm25] = [0, 0, 0];
  postings.forEach((list, term) => {
    if (!list.length) return;
    const weight = weights[term]!;
    let frequency = 0;
    for (let at = 0; at < list.length; at++) {
      frequency += worth(fieldOf(list[at]!), length / meanLength);
    }
    bm25 += weight * saturate(frequency);
    if (fieldOf(list[0]!) >= FIELD.path) name += weight;
    if (!term) return;
    phrase += Math.min(weight, weights[term - 1]!) *
      Math.min(1, nearness(postings[term - 1]!, list));
  });
  return { name, phrase, bm25, noteLength: Math.log(1 + length / 60) };
}
