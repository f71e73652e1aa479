import type { Context } from "../../journal/context.ts";
import { attempt, readPrivate, stat } from "../../platform/files.ts";
import { hash } from "../../text/hash.ts";
import { stem } from "../../text/words.ts";
import { CERTAIN, isStrong, type Verdict } from "../decide.ts";
import { isFollowUp, type Word } from "../words.ts";
import { applyCorrections } from "./corrections.ts";
import { learnedFile, learnedFolder } from "./records.ts";

/** The subject of a prompt shows well before this many words. */
const MAX_WORDS = 80;

const GRAM = 4;

/** A whole word counts double, against its many runs of characters. Its hash is odd. */
export function emphasis(feature: number): number {
  return 1 + (feature & 1);
}

/** Hashes of the prompt's words, word pairs and runs of four characters, each once. */
export function hashedNgrams(words: Word[]): number[] {
  const found = new Set<number>();
  let before = 0;
  for (const word of words.filter(({ code }) => !code).slice(0, MAX_WORDS)) {
    const text = word.text.slice(0, 30);
    // Thirty bits keep each one a small integer, which the engine does not box.
    const whole = hash(stem(word.text).slice(0, 30)) >>> 2 | 1;
    found.add(whole).add(hash(text, before) >>> 3 << 1);
    before = whole;
    const padded = ` ${text} `;
    for (let at = 0; at + GRAM <= padded.length; at++) {
      found.add(hash(padded.slice(at, at + GRAM), 1) >>> 3 << 1);
    }
  }
  return [...found];
}

export const MODEL_VERSION = 1;

/** Below `keep`, a keyword's match is overruled. From `add`, a project loads with no keyword. */
export interface Thresholds {
  keep: number;
  add: number;
}

export interface ModelHeader extends Thresholds {
  version: number;
  /** Project ids. The first is "", which stands for no project. */
  classes: string[];
  count: number;
  /** What one step of a stored weight is worth. */
  scale: number;
  /** The weight of a feature that training never saw. */
  unseen: number;
}

/** Logistic regression. Weights are by feature, then class; features are sorted by hash. */
export interface Model extends ModelHeader {
  hashes: Uint32Array;
  /** Inverse document frequencies, in sixteenths. */
  rarities: Uint8Array;
  weights: Int8Array;
}

/** What a match by keyword adds to its project's score. */
export const KEYWORD_BONUS = 1.5;

/** The projects whose keywords are in the prompt, even if too weakly to load them. */
export function mentioned(verdicts: Verdict[]): string[] {
  return verdicts.filter((one) => isStrong(one) || !one.negated && one.by !== "notes")
    .map(({ id }) => id);
}

/** The file is a header's length and JSON, padded to four bytes, then the three arrays. */
export function decodeModel(bytes: Uint8Array): Model | undefined {
  const { buffer, byteOffset } = bytes;
  const length = new DataView(buffer, byteOffset).getUint32(0, true);
  const header: ModelHeader = JSON.parse(new TextDecoder().decode(bytes.subarray(4, 4 + length)));
  const { count, classes, version } = header;
  const start = byteOffset + 4 + length;
  if (version !== MODEL_VERSION || bytes.length !== 4 + length + count * (5 + classes.length)) {
    return undefined;
  }
  return {
    ...header,
    hashes: new Uint32Array(buffer, start, count),
    rarities: new Uint8Array(buffer, start + 4 * count, count),
    weights: new Int8Array(buffer, start + 5 * count, count * classes.length),
  };
}

/** Turns scores into probabilities, in place. */
export function softmax(scores: Float64Array): Float64Array {
  let [top, sum] = [-Infinity, 0];
  for (let c = 0; c < scores.length; c++) top = Math.max(top, scores[c]!);
  for (let c = 0; c < scores.length; c++) sum += scores[c] = Math.exp(scores[c]! - top);
  for (let c = 0; c < scores.length; c++) scores[c]! /= sum;
  return scores;
}

/** The probability of each class, given the prompt's features and the projects that matched. */
export function predict(model: Model, found: number[], fired: string[]): Float64Array {
  const { hashes, rarities, weights, classes, scale, unseen } = model;
  const scores = new Float64Array(classes.length);
  let norm = 0;
  for (const feature of found) {
    let [low, high] = [0, hashes.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (hashes[middle]! < feature) low = middle + 1;
      else high = middle;
    }
    // Unseen features count in the norm, so an unfamiliar prompt gets an unsure answer.
    const known = hashes[low] === feature;
    const value = (known ? rarities[low]! : unseen) * emphasis(feature);
    norm += value * value;
    if (known) {
      for (let c = 0; c < scores.length; c++) {
        scores[c]! += value * weights[low * scores.length + c]!;
      }
    }
  }
  const factor = scale / Math.sqrt(norm || 1);
  return softmax(
    scores.map((score, c) => score * factor + (fired.includes(classes[c]!) ? KEYWORD_BONUS : 0)),
  );
}

/** The verdicts as the probabilities revise them. A distinctive keyword is never overruled. */
export function revise(
  verdicts: Verdict[],
  classes: string[],
  chances: Float64Array,
  { keep, add }: Thresholds,
): Verdict[] {
  const percent = (chance: number): string => `${Math.round(100 * chance)}%`;
  const chanceOf = ({ id, points }: Verdict): number =>
    points === CERTAIN ? 1 : chances[classes.indexOf(id)] ?? 1;
  // Two projects that are both meant share the probability, so they are judged together.
  const together = Math.min(
    1,
    verdicts.filter(isStrong).reduce((sum, verdict) => sum + chanceOf(verdict), 0),
  );
  const doubted = (verdict: Verdict): boolean =>
    keep > 0 && (together < keep || chanceOf(verdict) < together / 3);
  const revised = verdicts.map((verdict): Verdict =>
    isStrong(verdict) && doubted(verdict)
      ? {
        ...verdict,
        evidence: chanceOf(verdict) < keep / 2 ? "weak" : "doubtful",
        why: `overruled: by your labelled prompts it is ${percent(chanceOf(verdict))} likely`,
      }
      : verdict
  );
  const top = Math.max(...chances);
  const id = classes[chances.indexOf(top)];
  if (
    !id || top < add ||
    revised.some((verdict) => isStrong(verdict) || verdict.negated && verdict.id === id)
  ) return revised;
  const guess: Verdict = {
    id,
    evidence: "strong",
    by: "learned",
    what: "prompts like it",
    points: top,
    why: `${percent(top)} likely`,
  };
  return [...revised.filter((verdict) => verdict.id !== id), guess];
}

/** Revises the verdicts on a prompt by what was learned. */
export type Learner = (words: Word[], verdicts: Verdict[], active: string[]) => Verdict[];

/** Whether prompts may lead to the project. Nothing is learned of any other. */
export function isRoutable(
  { catalog, reader }: Context,
  id: string,
): boolean {
  const project = catalog.project(id);
  return project !== undefined && reader.mayLoad(project, "named");
}

/** Applies the user's corrections, or else the trained model. Undefined until something is learned. */
export function openLearner(
  ctx: Context,
): Learner | undefined {
  const { state } = ctx.places;
  if (!ctx.config.settings.learn || !stat(learnedFolder(state))) return undefined;
  const corrections = readPrivate(learnedFile(state, "corrections.jsonl"));
  const model = attempt(() => decodeModel(Deno.readFileSync(learnedFile(state, "model.cache"))));
  return (words, verdicts, active) => {
    if (isFollowUp(words)) return verdicts;
    // A project may have gone, or become private, since it was learned.
    const isUsable = (id: string): boolean => isRoutable(ctx, id);
    let revised = corrections
      ? applyCorrections(corrections, words, verdicts, isUsable)
      : undefined;
    if (!revised && model) {
      // A session that is on a project needs more to leave it.
      const add = active.length ? (1 + model.add) / 2 : model.add;
      const chances = predict(model, hashedNgrams(words), mentioned(verdicts));
      revised = revise(verdicts, model.classes, chances, { keep: model.keep, add });
    }
    return revised ?? verdicts;
  };
}
