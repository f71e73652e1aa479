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
    keyword: 4.3,
    partOfName: 3,
    rarity: 4.4,
    phrase: 2.2,
    explained: 4.3,
    capital: 1.2,
    definite: 2,
    pairInNotes: 6.8,
    allTerms: 6.9,
    nameInNotes: 4.3,
    programming: -2.1,
    question: -3.5,
    length: -2.1,
  },
  load: 6.2,
  offer: 2.6,
  offerKeyword: 3.3,
};
