import type { Profile } from "../config/fields.ts";
import type { IndexedNote } from "../index/entry.ts";
import { BARE, DAILY, FULL_COPY } from "../notes/kinds.ts";
import { shorten } from "../notes/text.ts";
import type { View } from "../reader/view.ts";
import { localDay } from "../text/dates.ts";
import { tasksDue } from "./activity.ts";
import { isLikelyAnswered } from "./gate.ts";
import { linesAround, quote } from "./passage.ts";
import { asksOnlyForProfile } from "./profile_choice.ts";
import { parseQuery, type Query } from "./query.ts";
import { type Match, Search } from "./relevance.ts";
import { type TimeQuestion, timeQuestion } from "./time_question.ts";

/** A snippet is chosen from the lines within this many terms of the best passage. */
const REACH = 300;

/** The notes that a query found. */
export interface QueryResult {
  matches: Match[];
  /** They were chosen by date alone, so their order is final and no linked note follows. */
  byDate?: boolean;
  /** What a note says to the query, or "" if its summary says it as well. */
  snippet(note: IndexedNote, max: number): string;
}

export interface FindOptions {
  text: string;
  profile: Profile;
  limit: number;
  /** Weak matches are wanted too. */
  fill: boolean;
}

/** Undefined if the query only asks for the profile, as "where did we leave off?" does. */
export function find(view: View, options: FindOptions): QueryResult | undefined {
  const query = parseQuery(options.text);
  const search = new Search(view.notes, query);
  if (search.named(query.text).length) return byWords(view, search, options);
  if (asksOnlyForProfile(query, options.profile)) return undefined;
  const time = timeQuestion(query, view.now);
  if (!time) return byWords(view, search, options);
  if (time.isBare) {
    const found = time.isDue ? dueIn(view, time) : writtenIn(view, time);
    // "March" or "Friday" by itself may be meant as a word.
    const isWord = !found.matches.length && query.terms.length === 1;
    return isWord ? byWords(view, search, options) : found;
  }
  // Notes spell out a month or a date, but "last week" in a note is another week.
  const isAbsolute = /^(?!before|after).*\d{4}|^(?:in|on|during|since) /.test(time.words);
  return byWords(view, isAbsolute ? search : new Search(view.notes, time.rest), options, time);
}

function isIn({ from, to }: TimeQuestion, time: number): boolean {
  return time >= from && time < to;
}

/** 3 for a daily note of those days, 2 for one dated then, 1 for one edited then, else 0. */
function dateFit({ notes, timeOf }: View, id: number, time: TimeQuestion): number {
  if (isIn(time, notes.dayOf(id))) return notes.has(id, DAILY) ? 3 : 2;
  return +(!notes.has(id, DAILY) && notes.isTimeKnown(id) && isIn(time, timeOf(id)));
}

/** Relevances that keep the notes in their order. */
function inOrder(notes: IndexedNote[]): Match[] {
  return notes.map((note, at) => ({ note, relevance: 1 / (1 + at / 10) }));
}

function writtenIn(view: View, time: TimeQuestion): QueryResult {
  const fit = ({ id }: IndexedNote): number => dateFit(view, id, time);
  const notes = view.notes
    .where((flags, id) => !(flags & FULL_COPY) && dateFit(view, id, time) > (flags & BARE ? 2 : 0))
    .sort((a, b) => fit(b) - fit(a) || b.day - a.day || view.timeOf(b.id) - view.timeOf(a.id));
  return {
    matches: inOrder(notes),
    byDate: true,
    snippet: (note) => view.open(note)?.card.done ?? "",
  };
}

function dueIn(view: View, time: TimeQuestion): QueryResult {
  const due = view.notes.where((_, id) => view.notes.hasDueDate(id))
    .map((note) => ({ note, first: tasksDue(view, note, time)[0]?.due ?? 0 }))
    .filter(({ first }) => first).sort((a, b) => a.first - b.first);
  return {
    matches: inOrder(due.map(({ note }) => note)),
    byDate: true,
    snippet: (note, max) => dueTasksOf(view, note, time, max),
  };
}

function dueTasksOf(view: View, note: IndexedNote, time: TimeQuestion, max: number): string {
  const texts = tasksDue(view, note, time).map(({ text, due }) =>
    /\d{4}/.test(text) ? text : `${text} (due ${localDay(due)})`
  );
  return shorten(texts.join("; "), max);
}

/** A factor that lowers the notes of other days: much, if a note of the right days has every word. */
function leanToDays(view: View, search: Search, time: TimeQuestion): (id: number) => number {
  const fits = (id: number): boolean =>
    time.isDue
      ? view.notes.hasDueDate(id) && tasksDue(view, view.notes.entry(id), time).length > 0
      : dateFit(view, id, time) > 0;
  const needed = contentTerms(time.rest);
  const others = search.hits.some((id) => search.terms[id]! >= needed && fits(id)) ? 0.2 : 0.7;
  return (id) => fits(id) ? 1 : others;
}

function contentTerms({ terms }: Query): number {
  return terms.filter(({ weak }) => !weak).length;
}

function byWords(
  view: View,
  search: Search,
  options: FindOptions,
  time?: TimeQuestion,
): QueryResult {
  const all = search.matches(options.limit, 1, time && leanToDays(view, search, time));
  const best = all.toSorted((a, b) => b.relevance - a.relevance)[0]?.note.id;
  const passes = best !== undefined &&
    (options.fill || isLikelyAnswered(view.notes, search, best, time?.rest ?? search.query));
  const matches = passes ? all : all.filter(({ relevance }) => relevance > 1);
  const matched = new Set(matches.map(({ note }) => note));
  return {
    matches,
    snippet: (note, max) => matched.has(note) ? bestQuote(view, search, note, max) : "",
  };
}

function bestQuote(view: View, search: Search, note: IndexedNote, max: number): string {
  const { card: { title, summary }, read } = view.open(note)!;
  const inTitle = new Set(parseQuery(title).terms.map(({ stem }) => stem));
  // The title is shown anyway, so the snippet is for the query's other words.
  const wanted = [...search.stats].map(([{ stem }, { weight }]) => ({
    stem,
    weight: inTitle.has(stem) ? weight / 8 : weight,
  }));
  if (
    search.query.terms.every(({ stem, weak }) => weak || inTitle.has(stem)) && !(note.flags & BARE)
  ) {
    return "";
  }
  const { text, source } = read();
  const quoted = quote(
    linesAround(text, source, search.passageOf(note.id).end, REACH),
    wanted,
    max,
  );
  return quoted.weight || !summary ? quoted.text : "";
}
