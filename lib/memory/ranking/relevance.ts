import type { Entry } from "../index/entry.ts";
import { FIELD, MAX_POSITION, ROW_SHIFT } from "../index/layout.ts";
import type { Index } from "../index/open_index.ts";
import { exactKey, isUnspaced } from "../index/terms.ts";
import { parseQuery, type Query, type Term } from "./query.ts";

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
  /** From 0 to 1 by the text, and above 1.5 for an exact title or alias. */
  relevance: number;
}

export interface Search {
  query: Query;
  /** In no order. Empty if the vault has nothing on the subject. */
  matches: Match[];
}

/** What one note has of the query so far. */
interface Tally extends Match {
  /** The count and the summed rarity of the query's telling terms in it. */
  terms: number;
  rarity: number;
  /** It has a word of a short query in its title. */
  isAbout: boolean;
}

function saturate(frequency: number): number {
  return frequency * (K1 + 1) / (frequency + K1);
}

/**
 * Scores the notes by BM25F, with a bonus for the query's words standing together. With `whole`,
 * a note needs every telling word.
 */
export function search({ notes, segments }: Index, text: string, whole = false): Search {
  const query = parseQuery(text);
  let [words, texts] = [0, 0];
  for (const { length } of notes) if (length) words += length, texts++;
  const norm = ({ length }: Entry): number => 1 - B + B * length * texts / (words || 1);
  const tallies = new Map<Entry, Tally>();
  const tally = (note: Entry): Tally =>
    tallies.get(note) ??
      tallies.set(note, { note, relevance: 0, terms: 0, rarity: 0, isAbout: false }).get(note)!;
  const places = new Map(
    query.terms.map((term) => [term, segments.map((s) => s.places(term.key))]),
  );
  const isUnknown = (term?: Term): boolean =>
    !!term && !term.weak && !places.get(term)!.some(({ length }) => length);
  const weights = new Map<Term, number>();
  const rarity = { all: 0, unknown: 0 };

  for (const [term, lists] of places) {
    const found = lists.flatMap((list, at) => occurrences(list, segments[at]!.live));
    const rare = Math.log(1 + (texts - found.length + 0.5) / (Math.max(found.length, 1) + 0.5));
    const weight = rare * (term.weak ? WEAK_WEIGHT : 1) * 3 * term.repeats / (2 + term.repeats);
    weights.set(term, weight);
    if (!term.weak) {
      // Most pairs of characters straddle two words, so it means little that one is unknown.
      const share = found.length || !isUnspaced(term.stem) ? rare : rare / 3;
      rarity.all += share;
      if (!found.length) rarity.unknown += share;
    }
    // In "pasta recipe", an unknown word turns the next one into another subject.
    const qualified = isUnknown(query.sequence[query.sequence.indexOf(term) - 1]);
    for (const { note, body, heading, title } of found) {
      const sum = tally(note);
      const frequency = (body + HEADING_WEIGHT * heading) / norm(note) + TITLE_WEIGHT * title;
      sum.relevance += weight * saturate(frequency);
      if (term.weak) continue;
      sum.terms++;
      sum.rarity += rare;
      sum.isAbout ||= !qualified && query.sequence.length < 5 && title > 0;
    }
  }

  query.sequence.slice(1).forEach((second, at) => {
    const first = query.sequence[at]!;
    if (first === second) return;
    const weight = PHRASE_WEIGHT * Math.min(weights.get(first)!, weights.get(second)!);
    segments.forEach(({ live }, part) => {
      for (const [row, count] of together(places.get(first)![part]!, places.get(second)![part]!)) {
        if (live[row]) tally(live[row]).relevance += weight * saturate(count / norm(live[row]));
      }
    });
  });

  const needed = whole ? query.terms.filter(({ weak }) => !weak).length : 1;
  let matches = [...tallies.values()].filter(({ terms }) => terms >= needed);
  if (!matches.some((match) => answers(match, rarity))) matches = [];
  const best = matches.reduce((most, { relevance }) => Math.max(most, relevance), 0);
  for (const match of matches) match.relevance /= best;
  const exact = new Map<Entry, number>();
  for (const segment of segments) {
    for (const place of segment.places(exactKey(text))) {
      const note = segment.live[place >>> ROW_SHIFT];
      if (note && !exact.has(note)) exact.set(note, (place & 3) === FIELD.title ? 1 : 0.5);
    }
  }
  const named = [...exact].map(([note, bonus]) => ({
    note,
    relevance: 1.3 + bonus / 2 + (matches.length ? tally(note).relevance / 5 : 0),
  }));
  return { query, matches: [...named, ...matches.filter(({ note }) => !exact.has(note))] };
}

/**
 * Whether a note shows that the vault knows the query's subject. The test is of the query as a
 * whole, and one note that passes admits all, so a long question loses none of its matches.
 */
function answers(
  { terms, rarity, isAbout }: Tally,
  query: { all: number; unknown: number },
): boolean {
  if (terms >= 4 || isAbout) return true;
  if (terms === 1) return rarity > query.unknown && (!query.unknown || rarity >= query.all * 0.3);
  return rarity >= query.unknown * (terms === 2 ? 0.75 : 0.5);
}

interface Occurrence {
  note: Entry;
  body: number;
  heading: number;
  title: number;
}

function occurrences(places: Uint32Array, live: (Entry | undefined)[]): Occurrence[] {
  const found: Occurrence[] = [];
  let last: Occurrence | undefined;
  for (let at = 0; at < places.length; at++) {
    const note = live[places[at]! >>> ROW_SHIFT];
    if (!note) continue;
    if (last?.note !== note) found.push(last = { note, body: 0, heading: 0, title: 0 });
    const field = places[at]! & 3;
    if (field === FIELD.body) last.body++;
    else if (field === FIELD.heading) last.heading++;
    else last.title++;
  }
  return found;
}

/** For each row, how often two terms stand together: 1 as a phrase, less if only near. */
function together(first: Uint32Array, second: Uint32Array): Map<number, number> {
  const counts = new Map<number, number>();
  for (let at = 0, other = 0; at < first.length; at++) {
    const place = first[at]! >>> 2;
    while (other < second.length && (second[other]! >>> 2) <= place) other++;
    const after = other < second.length ? (second[other]! >>> 2) - place : WINDOW;
    const before = other ? place - (second[other - 1]! >>> 2) : WINDOW;
    if (Math.min(after, before) >= WINDOW || (place & MAX_POSITION) === MAX_POSITION) continue;
    const row = first[at]! >>> ROW_SHIFT;
    counts.set(row, (counts.get(row) ?? 0) + (after === 1 ? 1 : 0.4));
  }
  return counts;
}
