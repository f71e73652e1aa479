import { isGeneric } from "../../text/english/word_classes.ts";
import { clip } from "../../text/format.ts";
import { parseObject } from "../../text/json.ts";
import { stem } from "../../text/words.ts";
import { CERTAIN, isStrong, type Verdict } from "../decide.ts";
import { splitWords, type Word } from "../words.ts";
import type { Example } from "./records.ts";

/** A prompt that the user rerouted. This is a stored format: later releases must read it. */
export interface Correction extends Example {
  /** What it had wrongly loaded. */
  instead: string[];
  /** Its words run together, by which the same prompt is known again. */
  key: string;
  /** The stems that say what it is about, each with its weight from 0.3 to 3. */
  terms: Record<string, number>;
  at: number;
}

export function promptKey(words: Word[]): string {
  return words.map(({ text }) => text).join("").slice(0, 300);
}

/** The words that say what a prompt is about. */
export function subjectWords(words: Word[]): Word[] {
  return words.filter(({ text }) => !isGeneric(text) && (text.length > 1 || text > "z"));
}

function subjectStems(words: Word[]): Set<string> {
  return new Set(subjectWords(words).map(({ text }) => stem(text)));
}

/** From 0, for a prompt about something else, to 1 for one with the same subject. */
function likeness({ terms }: Correction, stems: Set<string>): number {
  const weights = Object.entries(terms);
  const shared = weights.filter(([term]) => stems.has(term)).map(([, weight]) => weight);
  const sum = shared.reduce((a, b) => a + b, 0);
  const covered = sum / weights.reduce((total, [, weight]) => total + weight, 0);
  const explained = shared.length / stems.size;
  const alike = shared.length > 1
    ? sum >= 1.5 && (covered >= 0.45 && explained >= 0.25 || explained >= 0.6 || covered > 0.95) ||
      sum >= 4.5
    : sum >= 3 || sum >= 1.5 && covered >= 0.45 && explained >= 1 / 3;
  return alike ? (covered + explained) / 2 : 0;
}

/** The verdicts as the closest correction in the file's text revises them, if one is close. */
export function applyCorrections(
  text: string,
  words: Word[],
  verdicts: Verdict[],
  isUsable: (id: string) => boolean,
): Verdict[] | undefined {
  const key = promptKey(words);
  const stems = subjectStems(words);
  const marks = [
    `"key":${JSON.stringify(key)}`,
    ...[...stems].slice(0, 60).map((term) => `"${term}":`),
  ];
  const present = marks.filter((mark) => text.includes(mark));
  let best: { correction: Correction; score: number } | undefined;
  for (const line of present.length ? text.split("\n") : []) {
    const correction = present.some((mark) => line.includes(mark)) &&
      parseObject(line) as Correction | undefined;
    if (!correction) continue;
    const score = correction.key === key ? 2 : likeness(correction, stems);
    // Of two that are as close, the later one is the user's present mind.
    if (score && score >= (best?.score ?? 0) && correction.expect.every(isUsable)) {
      best = { correction, score };
    }
  }
  if (!best) return undefined;
  const { expect, instead, prompt, terms } = best.correction;
  // A keyword that the corrected prompt did not have is new evidence.
  const known = (what: string): boolean =>
    [...subjectStems(splitWords(what))].every((term) => term in terms);
  const others = verdicts.filter(({ id }) => !expect.includes(id));
  const negated = verdicts.some(({ id, negated }) => negated && expect.includes(id));
  const elsewhere = others.some((other) =>
    isStrong(other) && other.by !== "notes" && !(instead.includes(other.id) && known(other.what))
  );
  if (best.score < 2 && (negated || elsewhere)) return undefined;
  const what = clip(prompt, 60);
  return [
    ...expect.map((id): Verdict => ({
      id,
      evidence: "strong",
      distinctive: verdicts.some((one) => one.id === id && one.distinctive && isStrong(one)),
      by: "correction",
      what,
      points: CERTAIN,
      why: "you chose it for that prompt",
    })),
    ...others.map((verdict): Verdict =>
      verdict.evidence === "weak"
        ? verdict
        : { ...verdict, evidence: "weak", why: `overruled by your correction of "${what}"` }
    ),
  ];
}
