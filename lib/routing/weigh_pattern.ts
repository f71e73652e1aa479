import { isBorrowed, isTechnical } from "../text/english/word_classes.ts";
import type { Verdict } from "./evidence.ts";
import { isNegated } from "./negation.ts";
import { programmingSigns } from "./surroundings.ts";
import { judge, type Reading } from "./judge.ts";

/** A pattern's match stands, unless it ends in a programmer's word among others of that kind. */
export function weighPattern(
  reading: Reading,
  id: string,
  source: string,
  from: number,
  to: number,
  ending: string,
): Verdict {
  const { words } = reading;
  const base = { id, by: "pattern" as const, what: source };
  if (to <= from) return { ...base, loads: true, points: 3, why: "matches" };
  if (isNegated(words, from, to)) {
    return { ...base, loads: false, points: 0, why: "negated", negated: true };
  }
  const last = words[to - 1]!;
  const doubtful = last.code || isBorrowed(last.text) || isTechnical(last.text);
  const signs = doubtful
    ? programmingSigns(words, (at) => at === from || at === to - 1 && !last.code)
    : [];
  if (doubtful && /^(?!e?s\b|ing\b|e?d\b)[a-z]/.test(ending)) {
    signs.push([-1, `it ends inside "${last.text}"`]);
  }
  return judge(base, doubtful ? 2.5 : 3, signs);
}
