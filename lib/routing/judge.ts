import type { TermMatch, Verdict } from "./evidence.ts";
import type { Mention } from "./mentions.ts";
import { programmingSigns, type Sign, toneSigns, total } from "./surroundings.ts";
import { ENOUGH, LEAVING } from "./weights.ts";
import type { Word } from "./words.ts";

/** A prompt, and all that was found in it. */
export interface Reading {
  words: Word[];
  mentions: Mention[];
  termMatches: TermMatch[];
  /** Ids of the session's projects. */
  active: string[];
  /** The session works outside the vault. */
  outside: boolean;
  /** One project's folder holds the other's. */
  related(a: string, b: string): boolean;
}

type Span = { from: number; to: number };

export const covers = (spans: Span[], at: number): boolean =>
  spans.some(({ from, to }) => from <= at && at < to);

export function said({ words }: Reading, { from, to }: Span): string {
  return words.slice(from, to).map(({ text }) => text).join(" ");
}

function explain(start: number, signs: Sign[]): string {
  const parts = signs.map(([points, reason]) =>
    `${points > 0 ? "+" : ""}${points.toFixed(1)} ${reason}`
  );
  return [`worth ${start.toFixed(1)}`, ...parts].join(", ");
}

export function judge(
  base: Pick<Verdict, "id" | "by" | "what">,
  start: number,
  signs: Sign[],
): Verdict {
  const points = +(start + total(signs)).toFixed(2);
  return { ...base, loads: points >= ENOUGH, points, why: explain(start, signs) };
}

/** The signs that hold for any evidence of this project in this prompt. */
export function generalSigns(reading: Reading, id: string, known: (at: number) => boolean): Sign[] {
  const { words, active, related } = reading;
  const signs = [...toneSigns(words), ...programmingSigns(words, known)];
  if (active.length && !active.includes(id)) {
    const asked = words.slice(0, 6).some(({ text }) =>
      ["switch", "switching", "now", "instead", "back"].includes(text)
    );
    const near = active.some((other) => related(id, other));
    if (!asked) {
      signs.push([
        -LEAVING,
        near ? "the session is on a related project" : "the session is on another project",
      ]);
    }
  }
  return signs;
}
