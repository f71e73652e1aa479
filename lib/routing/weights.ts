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
    keyword: 7,
    partOfName: 5.4,
    rarity: 6.5,
    phrase: 2.2,
    alone: 1.6,
    definite: 2.1,
    capitalised: 0.9,
    bestTerm: 8.7,
    allTerms: 4.2,
    nameInNotes: 2.5,
    programming: -2.3,
    question: -2.2,
    length: -2.9,
  },
  load: 8.7,
  offer: 4.8,
};
