import type { Verdict } from "./decide.ts";
import type { Features } from "./features.ts";
import { WEIGHTS } from "./weights.ts";

/** The words in which `route` says each feature. */
const MEANINGS: Record<keyof Features, string> = {
  keyword: "a name, keyword or pattern",
  partOfName: "a part of its name",
  rarity: "how rare that is",
  phrase: "several words",
  explained: "its name and notes explain the prompt",
  capital: "written as a name",
  definite: "the words beside it",
  pairInNotes: "a phrase from its notes",
  allTerms: "words from its notes",
  nameInNotes: "a name from its notes",
  programming: "programming words",
  question: "a general question",
  length: "a long text",
};

export const FEATURE_NAMES = Object.keys(MEANINGS) as (keyof Features)[];

/** The reasons for a verdict, in plain words. */
export function explainVerdict({ features, points, why = "" }: Verdict): string {
  if (!features) return why;
  const parts = FEATURE_NAMES.flatMap((name) => {
    const part = features[name] * WEIGHTS.points[name];
    return Math.abs(part) < 0.05
      ? []
      : `${part > 0 ? "+" : ""}${part.toFixed(1)} ${MEANINGS[name]}`;
  });
  return `worth ${points.toFixed(1)} (${parts.join(", ")})${why && `, but ${why}`}`;
}
