// How likely a note is to bear on a text, on one scale for every text and vault. The ranking's own
// score cannot tell this, because it is relative to the best match. `scripts/eval_memory.ts`
// measures the result, and `scripts/fit_evidence.ts` fits the weights.

import { isUnspaced } from "../../text/words.ts";
import { FIELD, fieldOf } from "../index/layout.ts";
import type { Hit, Lookup, WeightedTerm } from "../index/lookup.ts";
import { STOP_WORDS } from "../index/terms.ts";
import { bestPassage, nearness, saturate, sum, worth } from "./note_match.ts";
import { isPromptWord } from "./prompt_words.ts";
import type { Query, QueryTerm } from "./query.ts";

export const WEIGHTS = {
  /** The summed weights of the terms in the best passage, in the title, and side by side. */
  passage: 1,
  title: 1.1,
  phrase: 1.3,
  /** The whole note's BM25 score. */
  bm25: 1.5,
  /** The summed weights of the terms that the note lacks, and of those that prompts often have. */
  missing: -0.7,
  missingPromptWords: -3.8,
  /** The logarithm of the note's length, since a long note has many words by chance. */
  noteLength: -0.7,
  /** The logarithm of the text's count of terms. */
  textLength: 1.2,
  /** The text's form: 1 if it has the sign, as `SIGNS` finds it. */
  question: 2.4,
  past: 0.7,
  request: -2.2,
  code: -2.2,
};

export type EvidenceFeatures = Record<keyof typeof WEIGHTS, number>;

const QUESTION_WORD =
  /^[^a-z]*(?:(?:what|why|who|when|where|which|how|define)s?\b|(?:por |para |[a-z]{1,3} )?(?:qué|cu[aá]l|cómo|dónde|quién|cuán)|o que|onde|wa(?:s|nn|rum)|wie|pourquoi|quel)|[什怎][么麼]|哪|谁|多少|何|なぜ|どこ|どう|いつ|だっけ|무엇|어떻게|언제|어디/;
const REMIND =
  /\b(?:(?:can|could|do|did) you |please )?(?:remind me|remember (?=wh|how)|recall|tell me)/;

const SIGNS = {
  past: /\b(?:did (?:i|we)|was|were|had|again\?|my notes?|(?:i|we) (?:\w+ed|wrote|said))\b/,
  /** It tells the agent what to do, or points at what is on the screen. */
  request: /\b(?:you|your|this|these|please|let'?s|here|above|now|just)\b/,
  code: /[`{}@\n]|\w\.[a-z]{2,4}\b|\w[/_]\w/,
};

/** How many notes are measured, of those that have most of the terms. */
const CANDIDATES = 16;

export interface Evidence {
  hit: Hit;
  features: EvidenceFeatures;
  score: number;
  /** Where the best passage ends, as `bestPassage` gives it. */
  end: number;
}

/** The terms of a query, each weighted by its rarity in the vault, from 0 to 1. */
export function weighTerms(lookup: Lookup, { terms }: Query): (QueryTerm & WeightedTerm)[] {
  // A small vault lacks most words, so it is taken for a sample of a larger one.
  const size = lookup.count + 50;
  const isGrammar = ({ word, weak }: QueryTerm): boolean =>
    STOP_WORDS.has(word) || weak && isUnspaced(word);
  return terms.filter((term) => !isGrammar(term)).map((term) => {
    const notes = lookup.notesWith(term.key);
    // Reading the long list of a very common term would cost more than it tells.
    const rarity = notes > Math.max(1000, size / 10)
      ? 0
      : Math.log(size / ((notes || 1) + 0.5)) / Math.log(size);
    const share = term.weak ? 0.1 : isUnspaced(term.word) ? 0.6 : isPromptWord(term) ? 0.25 : 1;
    return { ...term, weight: share * Math.max(0, rarity) };
  });
}

function signsOf(text: string): Pick<EvidenceFeatures, keyof typeof SIGNS | "question"> {
  const lower = text.trim().toLowerCase();
  // "Can you remind me" asks about the past, and is no request for work.
  const rest = lower.replace(REMIND, "");
  return {
    question: +(QUESTION_WORD.test(rest) || /[?？吗呢か까]。?$/.test(rest)),
    past: +(rest !== lower || SIGNS.past.test(rest)),
    request: +SIGNS.request.test(rest),
    code: +SIGNS.code.test(rest),
  };
}

function weigh(features: Partial<EvidenceFeatures>): number {
  return Object.entries(features)
    .reduce((total, [name, value]) => total + WEIGHTS[name as keyof EvidenceFeatures] * value, 0);
}

/**
 * The score of a short note that has each term that the vault has, twice and partly in its title.
 * Hardly any note scores more, so most prompts end here, before any postings are read.
 */
export function ceiling(lookup: Lookup, text: string, terms: WeightedTerm[]): number {
  const weights = terms.map(({ weight }) => weight);
  const known = sum(weights, (term) => lookup.notesWith(terms[term]!.key) > 0);
  return weigh({
    ...signsOf(text),
    passage: known,
    title: known / 2,
    phrase: known / 3,
    bm25: known * 1.5,
    missing: sum(weights, () => 1) - known,
    noteLength: 0.5,
    textLength: Math.log(1 + terms.length),
  });
}

/** The evidence for each of the likeliest notes, best first. `scopes` is as for `Lookup.hits`. */
export function weighNotes(
  lookup: Lookup,
  text: string,
  terms: (QueryTerm & WeightedTerm)[],
  scopes?: number[],
): Evidence[] {
  const hits = lookup.hits(terms, CANDIDATES, scopes);
  if (!hits.length) return [];
  const weights = terms.map(({ weight }) => weight);
  const signs = signsOf(text);
  return hits.map((hit) => {
    const { postings, length } = hit;
    const { weight: passage, end } = bestPassage(postings, weights);
    const frequency = (term: number): number =>
      postings[term]!.reduce(
        (total, at) => total + worth(fieldOf(at), length / lookup.meanLength),
        0,
      );
    const lacks = (term: number): boolean => !postings[term]!.length;
    const features: EvidenceFeatures = {
      ...signs,
      passage,
      title: sum(weights, (term) => !lacks(term) && fieldOf(postings[term]![0]!) === FIELD.title),
      phrase: weights.slice(1).reduce(
        (total, weight, at) =>
          total +
          Math.min(weight, weights[at]!) * Math.min(1, nearness(postings[at]!, postings[at + 1]!)),
        0,
      ),
      bm25: sum(weights, (term) => saturate(frequency(term))),
      missing: sum(weights, lacks),
      missingPromptWords: sum(weights, (term) => lacks(term) && isPromptWord(terms[term]!)),
      noteLength: Math.log(1 + length / 60),
      textLength: Math.log(1 + terms.length),
    };
    return {
      hit,
      features,
      score: weigh(features),

      end,
    };
  }).sort((a, b) => b.score - a.score);
}
