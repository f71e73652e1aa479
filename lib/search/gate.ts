import { Lookup } from "../index/lookup.ts";
import type { Notes } from "../index/notes.ts";
import { isLatin } from "../index/terms.ts";
import { rarity } from "../text/english/rarity.ts";
import { weighNotes, weighTerms } from "./evidence.ts";
import { MAX_TERMS } from "./note_match.ts";
import { profileOfQuery } from "./profile_choice.ts";
import type { Query, QueryTerm } from "./query.ts";
import type { Search } from "./relevance.ts";
import { isPromptWord, wordingOf } from "./wording.ts";

/** In a query of up to this many content words, one of them in a title is evidence. */
const SHORT = 3;

/** The evidence that `recall` needs. It is less than a prompt needs, because it was asked for. */
const THRESHOLD = -1.5;
/** A few keywords give little evidence, so it is enough that a passage has this share of them. */
const COVERAGE = 0.4;
const KEYWORDS = 5;

/** Whether some note is likely to be what the query is after. `best` is the best match. */
export function isLikelyAnswered(
  notes: Notes,
  search: Search,
  best: number,
  query: Query,
): boolean {
  if (query.terms.filter(({ weak }) => !weak).length <= KEYWORDS) {
    const wanted = query.terms.map(({ stem }) => stem);
    const total = [...search.stats].filter(([{ stem, weak }]) => !weak && wanted.includes(stem))
      .reduce((sum, [, { weight }]) => sum + weight, 0);
    if (search.passageOf(best).weight >= COVERAGE * total) return true;
    const isName = (term: QueryTerm): boolean =>
      !term.weak && !isPromptWord(term) && search.named(term.word).length > 0;
    if (query.terms.some(isName)) return true;
  }
  const lookup = new Lookup(notes.segments.map(({ file }) => file));
  const terms = weighTerms(lookup, query).slice(0, MAX_TERMS);
  return weighNotes(lookup, wordingOf(query), terms).some(({ score }) => score >= THRESHOLD);
}

/**
 * Whether the vault has anything on the query's subject, or shares only stray words with it. The
 * answer is for the query as a whole, so a long question that passes loses none of its matches.
 */
export function knowsSubject(search: Search): boolean {
  const { stats, hits, terms, rarities } = search;
  if (!hits.length || search.hasPhrase) return search.hasPhrase;
  const content = [...stats.keys()].filter(({ weak }) => !weak);
  const known = content.filter((term) => stats.get(term)!.notes);
  // "Resume" and "failed" say what is wanted of the subject, and no note need have them.
  const unknown = content.filter((term) => !known.includes(term) && !profileOfQuery(term.word));
  if (!unknown.length) return true;

  // In other scripts it means little that a term is unknown: most pairs of characters straddle
  // two words, and other alphabets are stemmed only roughly.
  const missing = unknown.reduce(
    (sum, term) => sum + stats.get(term)!.rarity / (isLatin(term.word) ? 1 : 3),
    0,
  );
  const outweighs = (id: number): boolean =>
    terms[id]! >= 4 || rarities[id]! > missing * [1, 0.75, 0.5][terms[id]! - 1]!;
  if (hits.some(outweighs)) return true;

  // A word after an unknown one is no evidence: "pasta recipe" is not about a deploy recipe.
  const isSubject = (term: QueryTerm): boolean =>
    search.named(term.word).length > 0 ||
    content.length <= SHORT && stats.get(term)!.inTitle &&
      !unknown.some(({ word }) => term.follows === word);
  if (known.some(isSubject)) return true;

  // A small vault lacks many ordinary words, so it is enough that it has the query's rarest one.
  const rarest = (list: QueryTerm[]): number =>
    Math.max(
      0,
      ...list.filter(({ word }) => /^[a-z]{3}/.test(word)).map(({ word }) => rarity(word)),
    );
  return rarest(known) > Math.max(3, rarest(unknown));
}
