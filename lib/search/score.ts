import type { IndexedNote } from "../index/entry.ts";
import type { View } from "../reader/view.ts";

/** The parts of a score, already weighted. The score is their sum. */
export interface Parts {
  relevance: number;
  recency: number;
  priority: number;
  centrality: number;
  fit: number;
  focus: number;
}

const HALF_LIFE_DAYS = 7;

/** Without a query there is no relevance, so these parts make the whole score. */
const WITHOUT_QUERY = { recency: 0.3, priority: 0.25, centrality: 0.15, fit: 0.1, focus: 0.5 };

/** With a query, as shares of relevance: they order near ties, and cannot lift a weak match. */
const WITH_QUERY = { recency: 0.04, priority: 0.02, centrality: 0.03, fit: 0.04, focus: 0.06 };

/** `fit` and `focus` run from 0 to 1. `relevance` is given when there is a query. */
export function scoreParts(
  view: View,
  note: IndexedNote,
  fit: number,
  focus: number,
  relevance?: number,
): Parts {
  const weights = relevance === undefined ? WITHOUT_QUERY : WITH_QUERY;
  const scale = relevance ?? 1;
  const backlinks = view.graph.backlinks[note.id]!;
  return {
    relevance: relevance ?? 0,
    // Whole days, so that the order in which a copy wrote the files decides nothing.
    recency: scale * weights.recency * 0.5 ** (Math.floor(view.ageOf(note)) / HALF_LIFE_DAYS),
    priority: scale * weights.priority * note.priority / 3,
    centrality: scale * weights.centrality * backlinks / (backlinks + 4),
    fit: scale * weights.fit * fit,
    focus: scale * weights.focus * focus,
  };
}

export function total({ relevance, recency, priority, centrality, fit, focus }: Parts): number {
  return relevance + recency + priority + centrality + fit + focus;
}
