import { FIELD, fieldOf, MAX_POSITION, positionOf } from "../index/layout.ts";

/** A passage is this many terms long: about 350 characters of English. */
const PASSAGE_TERMS = 40;
/** A heading's words count for the passages that start within this many terms of it. */
const HEADING_REACH = 90;

/** `bestPassage` keeps the index of a term in one byte. */
export const MAX_TERMS = 255;

/** BM25's saturation and length normalisation. */
const K1 = 1.5;
const B = 0.75;

/** What one occurrence of a term is worth. `length` is the note's, as a multiple of the mean. */
export function worth(field: number, length: number): number {
  // A long note's title says as much as a short one's.
  if (field === FIELD.title) return 2;
  return (field === FIELD.heading ? 1.5 : 1) / (1 - B + B * length);
}

export function saturate(frequency: number): number {
  return frequency * (K1 + 1) / (frequency + K1);
}

export interface BestPassage {
  /** The summed weight of the terms in it, in its heading, or in the note's title or path. */
  weight: number;
  /** The position of its last matching term; -1 if only the title and the path match. */
  end: number;
}

/** The passage of a note that has most of a query. `postings` and `weights` go by term. */
export function bestPassage(postings: Uint32Array[], weights: number[]): BestPassage {
  const named = postings.map((list) => list.length > 0 && fieldOf(list[0]!) >= FIELD.path);
  // Each occurrence as one number, so that a typed sort puts them in reading order.
  const found: number[] = [];
  postings.forEach((list, term) => {
    for (let at = 0; at < list.length; at++) {
      const position = positionOf(list[at]!);
      const field = fieldOf(list[at]!);
      if (field < FIELD.path && position < MAX_POSITION) {
        found.push(position << 9 | term << 1 | field);
      }
    }
  });
  const countsUntil = weights.map(() => -1);
  const inName = weightOf(weights, (term) => named[term]!);
  let best = { weight: inName, end: -1 };
  let highest = 0;
  for (const each of new Int32Array(found).sort()) {
    const position = each >> 9;
    const term = each >> 1 & 255;
    const reach = (each & 1) === FIELD.heading ? HEADING_REACH : PASSAGE_TERMS;
    countsUntil[term] = Math.max(countsUntil[term]!, position + reach);
    let own = 0;
    let repeated = 0;
    for (let at = 0; at < weights.length; at++) {
      if (countsUntil[at]! < position) continue;
      if (named[at]) repeated += weights[at]!;
      else own += weights[at]!;
    }
    // The title's words are in every passage, so repeating them only decides near ties.
    if (own + repeated / 8 > highest) {
      highest = own + repeated / 8;
      best = { weight: own + inName, end: position };
    }
  }
  return best;
}

/** The summed weight of the terms that pass a test. */
export function weightOf(weights: number[], test: (term: number) => boolean | number): number {
  return weights.reduce((total, weight, term) => total + weight * +test(term), 0);
}

/** How two terms stand in one note: 1 for each time as a phrase, and 0.4 where they are only near. */
export function nearness(first: Uint32Array, second: Uint32Array): number {
  let count = 0;
  for (let at = 0, other = 0; second.length && at < first.length; at++) {
    const position = positionOf(first[at]!);
    while (other < second.length && positionOf(second[other]!) <= position) other++;
    const after = other < second.length ? positionOf(second[other]!) - position : Infinity;
    const before = other ? position - positionOf(second[other - 1]!) : Infinity;
    if (Math.min(after, before) < 4 && position < MAX_POSITION) count += after === 1 ? 1 : 0.4;
  }
  return count;
}
