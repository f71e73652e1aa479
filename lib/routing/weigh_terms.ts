import type { TermMatch, Verdict } from "./evidence.ts";
import { isNegated } from "./negation.ts";
import { GENERAL } from "./surroundings.ts";
import { DISTINCTIVE } from "./weights.ts";
import { covers, generalSigns, judge, type Reading, said } from "./judge.ts";

/** A verdict on the project whose notes the prompt termMatches most, if any does so tellingly. */
export function weighTerms(reading: Reading): Verdict | undefined {
  const { words } = reading;
  const unique = reading.termMatches.filter(({ ids, from, to }) =>
    ids.length === 1 && !isNegated(words, from, to)
  )
    .sort((a, b) => b.weight - a.weight);
  const sums = new Map<string, TermMatch[]>();
  for (const termMatch of unique) {
    const own = sums.get(termMatch.ids[0]!) ??
      sums.set(termMatch.ids[0]!, []).get(termMatch.ids[0]!)!;
    if (!covers(own, termMatch.from) && !covers(own, termMatch.to - 1) && own.length < 4) {
      own.push(termMatch);
    }
  }
  const [best, second] = [...sums].filter(([, own]) => own[0]!.weight >= DISTINCTIVE).map(
    ([id, own]) => {
      const [first, ...rest] = own;
      const definite = ["the", "my", "our"].includes(words[first!.from - 1]?.text ?? "");
      // A question about a private name, or about "the" thing in the notes, is not a general one.
      const specific = words[first!.from]!.named && first!.weight > 2 ||
        definite && first!.to - first!.from > 1;
      const signs = generalSigns(reading, id, (at) => covers(own, at)).filter(([, reason]) =>
        !specific || reason !== GENERAL
      );
      // In a long prompt, some words of any project's notes turn up by chance.
      const more = rest.reduce((sum, { weight }) => sum + weight, 0) *
        Math.min(0.8, 16 / words.length);
      if (more) signs.unshift([more, `also "${said(reading, rest[0]!)}"`]);
      if (definite) signs.push([0.6, "known to the speaker"]);
      const { capital, acronym } = words[first!.from]!;
      if (capital && !acronym && first!.weight > 1.5 && first!.weight < 2) {
        signs.push([1, "written as a name"]);
      }
      if (
        capital && words[first!.to]?.named && words[first!.to]!.gap === " " &&
        !covers(own, first!.to)
      ) signs.push([-1.2, "part of another name"]);
      return judge(
        { id, by: "notes", what: said(reading, first!) },
        first!.weight - (first!.to - first!.from > 1 ? 0.2 : 0.4),
        signs,
      );
    },
  ).sort((a, b) => b.points - a.points);
  if (best?.loads && second?.loads && best.points - second.points < 1) {
    return { ...best, loads: false, why: `the notes of ${second.id} fit as well` };
  }
  return best;
}
