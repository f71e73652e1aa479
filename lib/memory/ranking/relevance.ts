import { type Entry, HIDDEN } from "../index/entry.ts";
import { FIELD, MAX_POSITION, ROW_SHIFT } from "../index/layout.ts";
import type { Notes } from "../index/notes.ts";
import { exactKey, isUnspaced } from "../index/terms.ts";
import type { Query, Term } from "./query.ts";

/** BM25's saturation and length normalisation. */
const K1 = 1.5;
const B = 0.75;
const HEADING_WEIGHT = 1.5;
const TITLE_WEIGHT = 2;
const WEAK_WEIGHT = 0.4;
/** What two of the query's words are worth side by side, as a share of the commoner one. */
const PHRASE_WEIGHT = 0.3;
const WINDOW = 4;

export interface Match {
  note: Entry;
  /** Up to 1 by the text, and from 1.5 for an exact title or alias. */
  relevance: number;
}

/** Scores notes by BM25F, with a bonus for the query's words standing together. */
export class Search {
  #scores: Float64Array;
  /** For each note, the count and the summed rarity of the query's telling terms in it. */
  #terms: Uint16Array;
  #rarities: Float64Array;
  /** The ids of the notes with any telling term. */
  #hits: number[] = [];
  #rarity = { all: 0, unknown: 0 };
  /** A note has a word of a short query in its title. */
  #isTitled = false;
  #places: Map<Term, Uint32Array[]>;
  #perWord: number;

  constructor(private notes: Notes, private query: Query) {
    const size = notes.paths.length;
    this.#scores = new Float64Array(size);
    this.#terms = new Uint16Array(size);
    this.#rarities = new Float64Array(size);
    this.#perWord = B * notes.count / (notes.words || 1);
    this.#places = new Map(query.terms.map((term) => [term, this.#find(term.key)]));
    const unknown = new Set<Term>();
    const weights = new Map(query.terms.map((term) => [term, this.#addTerm(term, unknown)]));
    query.sequence.forEach((first, at) => {
      const second = query.sequence[at + 1];
      if (!second || second === first) return;
      const weight = PHRASE_WEIGHT * Math.min(weights.get(first)!, weights.get(second)!);
      notes.bases.forEach((base, part) =>
        this.#addPair(
          this.#places.get(first)![part]!,
          this.#places.get(second)![part]!,
          base,
          weight,
        )
      );
    });
  }

  /**
   * The exact titles, and about the best `limit` others with `needed` telling terms or more: those
   * within `slack` times the last one's score. Empty if the vault has nothing on the subject.
   */
  matches(limit: number, slack = 1, needed = 1): Match[] {
    const { notes } = this;
    const [scores, terms] = [this.#scores, this.#terms];
    const known = this.#isTitled || this.#hits.some((id) => this.#answers(id));
    const hits = !known
      ? []
      : needed > 1
      ? this.#hits.filter((id) => terms[id]! >= needed)
      : this.#hits;
    const sorted = new Float64Array(hits.length);
    for (let at = 0; at < hits.length; at++) sorted[at] = scores[hits[at]!]!;
    sorted.sort().reverse();
    const floor = (sorted[limit - 1] ?? 0) / slack;
    const found = new Map<number, number>();
    for (const id of hits) if (scores[id]! >= floor) found.set(id, scores[id]! / sorted[0]!);
    this.#find(exactKey(this.query.text)).forEach((places, part) => {
      for (const place of places) {
        const id = notes.bases[part]! + (place >>> ROW_SHIFT);
        if (notes.columns.traits[id]! & HIDDEN) continue;
        const exact = (place & 3) === FIELD.title ? 2.2 : 1.5;
        found.set(
          id,
          Math.max(found.get(id) ?? 0, exact + scores[id]! / (sorted[0] ?? Infinity) / 5),
        );
      }
    });
    return [...found].map(([id, relevance]) => ({ note: notes.entry(id), relevance }));
  }

  /**
   * Whether a note shows that the vault knows the query's subject. One that does admits all
   * matches, so a long question loses none of them.
   */
  #answers(id: number): boolean {
    const [terms, rarity, { all, unknown }] = [this.#terms[id]!, this.#rarities[id]!, this.#rarity];
    if (terms === 1) return !unknown || rarity > unknown && rarity >= all * 0.3;
    return terms >= 4 || rarity >= unknown * (terms === 2 ? 0.75 : 0.5);
  }

  #find(key: number): Uint32Array[] {
    return this.notes.segments.map((segment) => segment.places(key));
  }

  /** Returns the term's weight. */
  #addTerm(term: Term, unknown: Set<Term>): number {
    const { notes, query: { sequence } } = this;
    const { traits, length } = notes.columns;
    const ids: number[] = [];
    const frequencies: number[] = [];
    let inTitle = false;
    this.#places.get(term)!.forEach((places, part) => {
      const base = notes.bases[part]!;
      for (let at = 0, last = -1; at < places.length; at++) {
        const id = base + (places[at]! >>> ROW_SHIFT);
        if (traits[id]! & HIDDEN) continue;
        const field = places[at]! & 3;
        // A long note's title says as much as a short one's.
        const worth = field >= FIELD.title
          ? TITLE_WEIGHT
          : (field ? HEADING_WEIGHT : 1) / (1 - B + this.#perWord * length[id]!);
        inTitle ||= field >= FIELD.title;
        if (id === last) frequencies[ids.length - 1]! += worth;
        else ids.push(last = id), frequencies.push(worth);
      }
    });
    const rarity = Math.log(1 + (notes.count - ids.length + 0.5) / ((ids.length || 1) + 0.5));
    const weight = rarity * (term.weak ? WEAK_WEIGHT : 1) * 3 * term.repeats / (2 + term.repeats);
    const [scores, terms, rarities] = [this.#scores, this.#terms, this.#rarities];
    for (let at = 0; at < ids.length; at++) {
      const id = ids[at]!;
      scores[id]! += weight * saturate(frequencies[at]!);
      if (term.weak) continue;
      if (!terms[id]!++) this.#hits.push(id);
      rarities[id]! += rarity;
    }
    if (term.weak) return weight;
    // Most pairs of characters straddle two words, so it means little that one is unknown.
    const share = ids.length || !isUnspaced(term.stem) ? rarity : rarity / 3;
    this.#rarity.all += share;
    if (!ids.length) this.#rarity.unknown += share, unknown.add(term);
    // In "pasta recipe", an unknown word turns the next one into another subject.
    const isQualified = unknown.has(sequence[sequence.indexOf(term) - 1]!);
    this.#isTitled ||= inTitle && !isQualified && sequence.filter(({ weak }) => !weak).length < 4;
    return weight;
  }

  /** Two terms count 1 each time they stand as a phrase, and less where they are only near. */
  #addPair(first: Uint32Array, second: Uint32Array, base: number, weight: number): void {
    const { length } = this.notes.columns;
    for (let at = 0, other = 0, count = 0; second.length && at < first.length; at++) {
      const place = first[at]! >>> 2;
      while (other < second.length && (second[other]! >>> 2) <= place) other++;
      const after = other < second.length ? (second[other]! >>> 2) - place : WINDOW;
      const before = other ? place - (second[other - 1]! >>> 2) : WINDOW;
      if ((after < WINDOW || before < WINDOW) && (place & MAX_POSITION) < MAX_POSITION) {
        count += after === 1 ? 1 : 0.4;
      }
      const row = first[at]! >>> ROW_SHIFT;
      if (!count || at + 1 < first.length && first[at + 1]! >>> ROW_SHIFT === row) continue;
      const norm = 1 - B + this.#perWord * length[base + row]!;
      this.#scores[base + row]! += weight * saturate(count / norm);
      count = 0;
    }
  }
}

function saturate(frequency: number): number {
  return frequency * (K1 + 1) / (frequency + K1);
}
