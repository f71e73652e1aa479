import { STOP_WORDS } from "../index/terms.ts";
import { type DatePhrase, readDatePhrase } from "../text/date_phrase.ts";
import { parseQuery, type Query } from "./query.ts";

/** A query that names some days. */
export interface TimeQuestion extends DatePhrase {
  /** The query without those words. */
  rest: Query;
  /** It names no subject, as in "what did I do yesterday?". */
  isBare: boolean;
  /** It is about what is due on those days, and not about what was written then. */
  isDue: boolean;
}

/** The stems with which people ask about a day, whatever happened on it. */
const ABOUT_A_DAY =
  /^(?:work|accomplish|finish|complet|achiev|write|log|daili|journal|summar[iy].*|recap|review|list|task|todo|due|deadlin|sinc|dure|day|week|been|hice|hicimo|paso|fiz|hab|habe|gemacht|fait|[我做干了的些什么私何]+|[뭐뭘무엇을했었어지나내가는에요습니까한일]+)$/;

export function timeQuestion({ text, terms }: Query, now: number): TimeQuestion | undefined {
  const lower = text.toLowerCase();
  const today = new Date(now).setHours(0, 0, 0, 0);
  const phrase = readDatePhrase(lower, now) ??
    (lower.includes("overdue") ? { from: 0, to: today, words: "overdue" } : undefined);
  if (!phrase) return undefined;
  const rest = parseQuery(lower.replace(phrase.words, " "));
  // Without the date, too little may be left to tell the language by.
  const grammar = terms.filter(({ asking }) => asking).map(({ word }) => word);
  return {
    ...phrase,
    rest,
    isBare: rest.terms.every(({ word, stem, asking }) =>
      asking || grammar.includes(word) || STOP_WORDS.has(word) || ABOUT_A_DAY.test(stem)
    ),
    isDue: /\b(?:(?:over)?due(?! to)|deadlines?)\b/.test(lower),
  };
}

/** The days of a question such as "what did I do yesterday?", but not of "that worked yesterday". */
export function daysAskedAbout(query: Query, now: number): DatePhrase | undefined {
  const isShort = query.terms.filter(({ asking }) => !asking).length <= 5;
  const asks = isShort &&
    /\b(?:what|recap|summar|remind|show|qu[eé]|^was )|什么|何|뭐|뭘|무엇/.test(
      query.text.toLowerCase(),
    );
  const time = asks ? timeQuestion(query, now) : undefined;
  return time?.isBare && !time.isDue ? time : undefined;
}
