import { Lookup } from "../index/lookup.ts";
import type { Notes } from "../index/notes.ts";
import { weighNotes, weighTerms } from "./evidence.ts";
import { MAX_TERMS } from "./note_match.ts";
import type { Query, QueryTerm } from "./query.ts";
import type { Search } from "./relevance.ts";
import { isPromptWord, wordingOf } from "./wording.ts";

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
