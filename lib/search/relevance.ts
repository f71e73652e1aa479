import type { IndexedNote } from "../index/entry.ts";
import { FIELD, fieldOf, postingsIn, rowOf } from "../index/layout.ts";
import type { Notes } from "../index/notes.ts";
import { exactKey } from "../index/terms.ts";
import { FULL_COPY, HIDDEN } from "../notes/kinds.ts";
import { handoffBehind } from "../reader/marks.ts";
import {
  type BestPassage,
  bestPassage,
  MAX_TERMS,
  nearness,
  saturate,
  worth,
} from "./note_match.ts";
import type { Query, QueryTerm } from "./query.ts";

const WEAK_WEIGHT = 0.4;
/** What two of the query's words are worth side by side, as a share of the commoner one. */
const PHRASE_WEIGHT = 0.3;
/** What a word is worth again for standing in the note's best passage. */
const PASSAGE_WEIGHT = 0.3;
/** Phrases and passages are scored for this many of the best notes, at least. */
const RESCORED = 60;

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

/** Scores notes by BM25F, with a bonus for the query's words in one phrase or one passage. */
export class Search {
  #scores: Float64Array;
  /** The ids of the notes with any content term. */
  hits: number[] = [];
  /** For each note, the count and the summed rarity of the query's content terms in it. */
  readonly terms: Uint16Array;
  readonly rarities: Float64Array;
  readonly stats = new Map<QueryTerm, TermStats>();
  /** One of the matches has two of the content terms side by side. */
  hasPhrase = false;
  /** For each term, its posting list in each segment. */
  #lists = new Map<QueryTerm, Uint32Array[]>();
  #meanLength: number;

  constructor(private notes: Notes, readonly query: Query) {
    const size = notes.paths.length;
    this.#scores = new Float64Array(size);
    this.terms = new Uint16Array(size);
    this.rarities = new Float64Array(size);
    this.#meanLength = notes.words / notes.count || 1;
    for (const term of query.terms.slice(0, MAX_TERMS)) {
      this.#lists.set(term, notes.segments.map(({ file }) => file.term(term.key).postings()));
      this.stats.set(term, this.#addTerm(term));
    }
    this.hits = withoutRepeatedCopies(notes, this.hits, this.#scores);
  }

  /**
   * The exact titles, and the best `limit` others or more, of those with `needed` content terms.
   * `lean` gives a factor for a note's score.
   */
  matches(limit: number, needed = 1, lean: (id: number) => number = () => 1): Match[] {
    const hits = this.hits.filter((id) => this.terms[id]! >= needed);
    const first = new Float64Array(hits.length);
    for (let at = 0; at < hits.length; at++) first[at] = this.#scores[hits[at]!]! * lean(hits[at]!);
    const count = Math.max(RESCORED, 2 * limit);
    const floor = first.toSorted().at(-count) ?? 0;
    const scores = new Map(
      hits.filter((_, at) => first[at]! >= floor)
        .map((id) => [id, (this.#scores[id]! + this.#bonus(id)) * lean(id)]),
    );
    const best = [...scores.values()].reduce((a, b) => Math.max(a, b), 0);
    const found = new Map([...scores].map(([id, score]) => [id, score / best]));
    for (const { id, isTitle } of this.named(this.query.text)) {
      if (lean(id) < 1) continue;
      const byText = (scores.get(id) ?? 0) / (best || 1);
      found.set(id, (isTitle ? 2.2 : 1.5) + byText / 5);
    }
    return [...found].map(([id, relevance]) => ({ note: this.notes.entry(id), relevance }));
  }

  /** The notes whose whole title, alias or file name this is. Titles come last. */
  named(title: string): { id: number; isTitle: boolean }[] {
    return (["alias", "title"] as const).flatMap((of) =>
      this.notes.withKey(exactKey(title, of)).map((id) => ({ id, isTitle: of === "title" }))
    );
  }

  passageOf(id: number): BestPassage {
    return this.#passage(this.#postingsOf(id));
  }

  #passage(postings: Map<QueryTerm, Uint32Array>): BestPassage {
    return bestPassage(
      [...postings.values()],
      [...this.stats.values()].map(({ weight }) => weight),
    );
  }

  #postingsOf(id: number): Map<QueryTerm, Uint32Array> {
    const { part, row } = this.notes.locate(id);
    return new Map([...this.#lists].map(([term, lists]) => [term, postingsIn(lists[part]!, row)]));
  }

  #addTerm(term: QueryTerm): TermStats {
    const { notes } = this;
    const { flags, length } = notes.columns;
    const ids: number[] = [];
    const frequencies: number[] = [];
    let inTitle = false;
    this.#lists.get(term)!.forEach((postings, part) => {
      const base = notes.bases[part]!;
      for (let at = 0, last = -1; at < postings.length; at++) {
        const id = base + rowOf(postings[at]!);
        if (flags[id]! & HIDDEN) continue;
        const field = fieldOf(postings[at]!);
        inTitle ||= field === FIELD.title;
        if (id !== last) {
          ids.push(last = id);
          frequencies.push(0);
        }
        frequencies[ids.length - 1]! += worth(field, length[id]! / this.#meanLength);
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

  /** What a note gains from its phrases and its best passage. */
  #bonus(id: number): number {
    const postings = this.#postingsOf(id);
    const each = worth(FIELD.body, this.notes.columns.length[id]! / this.#meanLength);
    const known = this.query.sequence.filter((term) => this.stats.get(term)?.notes);
    let bonus = PASSAGE_WEIGHT * this.#passage(postings).weight;
    known.slice(1).forEach((second, at) => {
      const first = known[at]!;
      const count = first === second ? 0 : nearness(postings.get(first)!, postings.get(second)!);
      const weight = Math.min(this.stats.get(first)!.weight, this.stats.get(second)!.weight);
      bonus += PHRASE_WEIGHT * weight * saturate(count * each);
    });
    const content = known.filter(({ weak }) => !weak);
    this.hasPhrase ||= content.some((term, at) =>
      at && term !== content[at - 1] &&
      nearness(postings.get(content[at - 1]!)!, postings.get(term)!)
    );
    return bonus;
  }
}

/**
 * Version 0.1 kept a full copy of a handoff at each save. Of one handoff's copies, only the best
 * is a match, and only if it matches clearly better than the handoff does now.
 */
function withoutRepeatedCopies(notes: Notes, hits: number[], scores: Float64Array): number[] {
  const isCopy = (id: number): number => notes.columns.flags[id]! & FULL_COPY;
  const best = new Map<string, number>();
  for (const id of hits.filter(isCopy)) {
    const handoff = handoffBehind(notes.paths[id]!);
    if (!best.has(handoff) || scores[id]! >= scores[best.get(handoff)!]!) best.set(handoff, id);
  }
  if (!best.size) return hits;
  const kept = [...best].filter(([handoff, id]) =>
    notes.under([handoff]).every((now) => scores[id]! > 1.3 * scores[now]!)
  );
  return [...hits.filter((id) => !isCopy(id)), ...kept.map(([, id]) => id)];
}
