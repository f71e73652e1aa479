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
    keyword: 3.8,
    partOfName: 2.3,
    rarity: 5.1,
    phrase: 2.2,
    explained: 3.9,
    capital: 1.2,
    definite: 1.8,
    pairInNotes: 7.3,
    allTerms: 6.9,
    nameInNotes: 4.3,
    programming: -2.2,
    question: -3.5,
    length: -1.9,
  },
  load: 6.1,
  offer: 2.3,
  offerKeyword: 3.2,
};
