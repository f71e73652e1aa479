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
    keyword: 4.1,
    partOfName: 2.6,
    rarity: 5,
    phrase: 2.3,
    explained: 3.7,
    capital: 1.2,
    definite: 2,
    pairInNotes: 6.9,
    allTerms: 7,
    nameInNotes: 4.3,
    programming: -2.2,
    question: -3.5,
    length: -2.1,
  },
  load: 6.3,
  offer: 2.5,
  offerKeyword: 3.4,
};
