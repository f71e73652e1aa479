import type { Features } from "./features.ts";

export interface Weights {
  /** What one unit of each feature is worth, in log-odds. */
  points: Features;
  /** A project loads from this many points. */
  load: number;
  /** It is offered from this many. */
  offer: number;
}

/** Fitted and written by `scripts/fit_routing.ts`. Change a feature and fit again, not this table. */
export const WEIGHTS: Weights = {
  points: {
    keyword: 6.9,
    partOfName: 5.5,
    rarity: 6.3,
    phrase: 2.1,
    alone: 1.6,
    definite: 2.1,
    capitalised: 1.1,
    bestTerm: 8.4,
    allTerms: 4.2,
    nameInNotes: 2.1,
    programming: -2.3,
    question: -2.1,
    length: -3,
  },
  load: 8.7,
  offer: 4.8,
};
