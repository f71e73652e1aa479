import { count } from "../text/phrases.ts";
import { oneLine } from "../text/printable.ts";
import type { Memory } from "./describe.ts";
import type { RecallResult } from "./recall.ts";

/** Why this profile, and what was searched. */
export function explainChoice({ profile, reason, size, query, memories }: RecallResult): string {
  const silent = query && !memories.length
    ? "\nNo note has enough of the query's words to be about it."
    : "";
  return `Profile: ${profile}, because ${oneLine(reason)}.\nRanked ${
    count(size, "note")
  }.${silent}`;
}

export function explainScore({ score, parts, note }: Memory): string {
  const sum = Object.entries(parts).map(([name, value]) => `${name} ${value.toFixed(3)}`);
  return `  score ${score.toFixed(3)} = ${sum.join(" + ")} (${oneLine(note.path)})`;
}
