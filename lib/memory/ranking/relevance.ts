import { HIDDEN, type IndexedNote } from "../index/entry.ts";
import { FIELD, fieldOf, MAX_POSITION, positionOf, rowOf } from "../index/layout.ts";
import type { Notes } from "../index/notes.ts";
import { exactKey } from "../index/terms.ts";
import type { Query, QueryTerm } from "./query.ts";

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
  note: IndexedNote;
  /** Up to 1 by the text, and from 1.5 for an exact title or alias. */
  relevance: number;
}

export interface TermStats {
  /** How many notes have the term. */
  notes: number;
  /** Its inverse document frequency. */
  rarity: number;
  weight: number;
  inTitle: boolean;
}

/** Scores notes by BM25F, with a bonus for the query's words standing together. */
export class Search {
  #scores: Float64Array;
  /** The ids of the notes with any content term. */
  readonly hits: number[] = [];
  /** For each note, the count and the summed rarity of the query's content terms in it. */
  readonly terms: Uint16Array;
  readonly rarities: Float64Array;
  readonly stats = new Map<QueryTerm, TermStats>();
  /** Some note has two of the content terms side by side. */
  hasPhrase = false;
  #places: Map<QueryTerm, Uint32Array[]>;
  #perWord: number;

  constructor(private notes: Notes, readonly query: Query) {
    const size = notes.paths.length;
    this.#scores = new Float64Array(size);
    this.terms = new Uint16Array(size);
    this.rarities = new Float64Array(size);
    this.#perWord = B * notes.count / (notes.words || 1);
    this.#places = new Map(query.terms.map((term) => [term, this.#find(term.key)]));
    for (const term of query.terms) this.stats.set(term, this.#addTerm(term));
    const known = query.sequence.filter((term) => this.stats.get(term)!.notes);
    known.forEach((first, at) => {
      const second = known[at + 1];
      if (!second || second === first) return;
      notes.bases.forEach((_, part) => this.#addPair(first, second, part));
    });
  }

  /**
   * The exact titles, and about the best `limit` others with `needed` content terms or more: those
   * within `slack` times the last one's score.
   */
  matches(limit: number, slack = 1, needed = 1): Match[] {
    const scores = this.#scores;
    const hits = !limit
      ? []
      : needed > 1
      ? this.hits.filter((id) => this.terms[id]! >= needed)
      : this.hits;
    const sorted = new Float64Array(hits.length);
    for (let at = 0; at < hits.length; at++) sorted[at] = scores[hits[at]!]!;
    sorted.sort().reverse();
    const floor = (sorted[limit - 1] ?? 0) / slack;
    const found = new Map<number, number>();
    for (const id of hits) if (scores[id]! >= floor) found.set(id, scores[id]! / sorted[0]!);
    for (const { id, isTitle } of this.named(this.query.text)) {
      const byText = scores[id]! / (sorted[0] ?? Infinity);
      found.set(id, Math.max(found.get(id) ?? 0, (isTitle ? 2.2 : 1.5) + byText / 5));
    }
    return [...found].map(([id, relevance]) => ({ note: this.notes.entry(id), relevance }));
  }

  /** The notes whose whole title, alias or file name this is. */
  named(title: string): { id: number; isTitle: boolean }[] {
    return (["alias", "title"] as const).flatMap((of) =>
      this.notes.withKey(exactKey(title, of)).map((id) => ({ id, isTitle: of === "title" }))
    );
  }

  #find(key: number): Uint32Array[] {
    return this.notes.segments.map(({ file }) => file.term(key).postings());
  }

  #addTerm(term: QueryTerm): TermStats {
    const { notes } = this;
    const { flags, length } = notes.columns;
    const ids: number[] = [];
    const frequencies: number[] = [];
    let inTitle = false;
    this.#places.get(term)!.forEach((places, part) => {
      const base = notes.bases[part]!;
      for (let at = 0, last = -1; at < places.length; at++) {
        const id = base + rowOf(places[at]!);
        if (flags[id]! & HIDDEN) continue;
        const field = fieldOf(places[at]!);
        // A long note's title says as much as a short one's.
        const worth = field === FIELD.title
          ? TITLE_WEIGHT
          : (field === FIELD.heading ? HEADING_WEIGHT : 1) / (1 - B + this.#perWord * length[id]!);
        inTitle ||= field === FIELD.title;
        if (id === last) frequencies[ids.length - 1]! += worth;
        else ids.push(last = id), frequencies.push(worth);
      }
    });
    const rarity = Math.log(1 + (notes.count - ids.length + 0.5) / ((ids.length || 1) + 0.5));
    const weight = rarity * (term.weak ? WEAK_WEIGHT : 1) * 3 * term.repeats / (2 + term.repeats);
    const [scores, terms, rarities] = [this.#scores, this.terms, this.rarities];
    for (let at = 0; at < ids.length; at++) {
      const id = ids[at]!;
      scores[id]! += weight * saturate(frequencies[at]!);
      if (term.weak) continue;
      if (!terms[id]!++) this.hits.push(id);
      rarities[id]! += rarity;
    }
    return { notes: ids.length, rarity, weight, inTitle };
  }

  /** Two terms count 1 each time they stand as a phrase, and less where they are only near. */
  #addPair(one: QueryTerm, next: QueryTerm, part: number): void {
    const [first, second] = [this.#places.get(one)![part]!, this.#places.get(next)![part]!];
    const weight = PHRASE_WEIGHT *
      Math.min(this.stats.get(one)!.weight, this.stats.get(next)!.weight);
    const base = this.notes.bases[part]!;
    const { length, flags } = this.notes.columns;
    for (let at = 0, other = 0, count = 0; second.length && at < first.length; at++) {
      const here = first[at]!;
      const row = rowOf(here);
      while (other < second.length && second[other]! <= here) other++;
      const after = distance(here, second[other]);
      if (after < WINDOW || other && distance(second[other - 1]!, here) < WINDOW) {
        count += after === 1 ? 1 : 0.4;
      }
      if (!count || at + 1 < first.length && rowOf(first[at + 1]!) === row) continue;
      const norm = 1 - B + this.#perWord * length[base + row]!;
      this.#scores[base + row]! += weight * saturate(count / norm);
      this.hasPhrase ||= !one.weak && !next.weak && !(flags[base + row]! & HIDDEN);
      count = 0;
    }
  }
}

/** How many terms lie from one posting to a later one. */
function distance(from: number, to: number | undefined): number {
  const isApart = to === undefined || rowOf(from) !== rowOf(to) || positionOf(to) === MAX_POSITION;
  return isApart ? Infinity : positionOf(to) - positionOf(from);
}

function saturate(frequency: number): number {
  return frequency * (K1 + 1) / (frequency + K1);
}
