import type { Features } from "./features.ts";

export interface Weights {
  /** What one unit of each feature is worth, in log-odds. */
  points: Features;
  /** A project loads from this many points. */
  load: number;
  /** It is offered from this many. */
  offer: number;
  /** Or from this many for a keyword, since everyday ones turn up so often. */
  offerKeyword: number;
}

/** Fitted and written by `scripts/fit_routing.ts`. Change a feature and fit again, not this table. */
export const WEIGHTS: Weights = {
  points: {
    keyword: 5.3,
    partOfName: 4.1,
    rarity: 6.2,
    phrase: 2.4,
    alone: 1.7,
    definite: 1.7,
    bestTerm: 6.2,
    allTerms: 5.1,
    nameInNotes: 2.2,
    programming: -2.2,
    question: -2,
    length: -2.5,
  },
  load: 7.1,
  offer: 3.4,
  offerKeyword: 4.5,
};
