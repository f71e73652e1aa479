import type { Context } from "../../journal/context.ts";
import { remove } from "../../platform/files.ts";
import { replacePrivate } from "../../platform/write.ts";
import { judgeAll, type Verdict } from "../decide.ts";
import { findCandidates } from "../features.ts";
import { readPrompt } from "../read_prompt.ts";
import { currentTable } from "../table/compile.ts";
import { mayBeTypo } from "../table/word_rarity.ts";
import { typedText } from "../typed_text.ts";
import { isFollowUp } from "../words.ts";
import { calibrate, type Score, SILENT, type Trial } from "./calibrate.ts";
import { readExamples } from "./examples.ts";
import {
  emphasis,
  hashedNgrams,
  isRoutable,
  mentioned,
  MODEL_VERSION,
  type ModelHeader,
  type Thresholds,
} from "./model.ts";
import { type Example, learnedFile } from "./records.ts";
import { BACKGROUND, fit, type Row, rowChances } from "./regression.ts";

export const MIN_EXAMPLES = 40;
const MIN_PER_PROJECT = 8;
const MAX_CLASSES = 100;
const FOLDS = 5;

/** An example with what routing makes of it before any learning. */
export interface Studied extends Example {
  verdicts: Verdict[];
  found: number[];
}

export interface Training {
  /** Missing where there was too little to learn from. Scores are cross-validated. */
  result?: { thresholds: Thresholds; before: Score; after: Score };
  active: boolean;
}

/** Routes the examples without learning. Follow-ups, and labels of projects now gone or private, drop out. */
export async function study(ctx: Context, examples: Example[]): Promise<Studied[]> {
  const table = currentTable(ctx);
  const ids = new Set(
    ctx.catalog.projects().map(({ id }) => id).filter((id) => isRoutable(ctx, id)),
  );
  const studied: Studied[] = [];
  for (const { prompt, expect } of examples) {
    const findings = await readPrompt(
      ctx,
      table,
      typedText(prompt, ctx.config.settings.limits.promptChars) ?? "",
      mayBeTypo,
    );
    if (isFollowUp(findings.words) || !expect.every((id) => ids.has(id))) continue;
    studied.push({
      prompt,
      expect,
      verdicts: judgeAll(findCandidates(findings), []),
      found: hashedNgrams(findings.words),
    });
  }
  return studied;
}

function frequentClasses(examples: Example[]): string[] {
  const counts = new Map<string, number>();
  for (const { expect } of examples) {
    for (const id of expect) counts.set(id, (counts.get(id) ?? 0) + 1);
  }
  const frequent = [...counts].filter(([, count]) => count >= MIN_PER_PROJECT).sort((a, b) =>
    b[1] - a[1]
  );
  return ["", ...frequent.slice(0, MAX_CLASSES).map(([id]) => id)];
}

function encode(
  header: ModelHeader,
  ...arrays: (Uint32Array | Uint8Array | Int8Array)[]
): Uint8Array {
  const json = new TextEncoder().encode(JSON.stringify(header));
  const length = Math.ceil(json.length / 4) * 4;
  const bytes = new Uint8Array(arrays.reduce((size, array) => size + array.byteLength, 4 + length));
  new DataView(bytes.buffer).setUint32(0, length, true);
  bytes.fill(32, 4, 4 + length).set(json, 4);
  let at = 4 + length;
  for (const array of arrays) {
    bytes.set(new Uint8Array(array.buffer), at);
    at += array.byteLength;
  }
  return bytes;
}

/** Trains the model and stores it, unless cross-validation shows that it would not help. */
export async function train(ctx: Context, studied: Studied[]): Promise<Training> {
  const file = learnedFile(ctx.places.state, "model.cache");
  const classes = frequentClasses(studied);
  if (studied.length < MIN_EXAMPLES || classes.length < 3) {
    remove(file);
    return { active: false };
  }
  const fewNegatives = studied.filter(({ expect }) => !expect.length).length < MIN_EXAMPLES / 2;
  const background = fewNegatives
    ? await study(ctx, BACKGROUND.map((prompt) => ({ prompt, expect: [] })))
    : [];
  // The keywords are the user's own examples of each project, and teach their other forms.
  const projects = ctx.catalog.projects();
  const keywords = await study(
    ctx,
    projects.filter(({ id }) => classes.includes(id))
      .flatMap(({ id, name, keywords }) =>
        [name, ...keywords].map((prompt) => ({ prompt, expect: [id] }))
      ),
  );
  const examples = [...studied, ...background, ...keywords];
  const tested = studied.length + background.length;
  const counts = new Map<number, number>();
  for (const { found } of examples) {
    for (const feature of found) counts.set(feature, (counts.get(feature) ?? 0) + 1);
  }
  const rarity = (count: number): number =>
    Math.round(16 * (Math.log((1 + examples.length) / (1 + count)) + 1));
  // With plenty of data, what was seen once only makes the model larger.
  const least = counts.size > 40_000 ? 2 : 1;
  const hashes = Uint32Array.from(
    [...counts].filter(([, count]) => count >= least).map(([feature]) => feature),
  ).sort();
  const places = new Map([...hashes].map((feature, place) => [feature, place]));
  const rarities = Uint8Array.from(hashes, (feature) => rarity(counts.get(feature)!));
  const known = (ids: string[]): number[] =>
    ids.map((id) => classes.indexOf(id)).filter((c) => c > 0);
  const rows = examples.map(({ found, expect }): Row => {
    const norm = Math.hypot(
      ...found.map((feature) => rarity(counts.get(feature)!) * emphasis(feature)),
    );
    const own = Int32Array.from(found.flatMap((feature) => places.get(feature) ?? []));
    return {
      places: own,
      values: Float32Array.from(own, (place) => rarities[place]! * emphasis(hashes[place]!) / norm),
      classes: known(expect).length ? known(expect) : [0],
    };
  });
  const trials: Trial[] = [];
  for (let fold = 0; fold < FOLDS; fold++) {
    if (ctx.deadline() < 100) return { active: false };
    const weights = fit(
      rows.filter((_, at) => at >= tested || at % FOLDS !== fold),
      hashes.length,
      classes.length,
    );
    for (let at = fold; at < tested; at += FOLDS) {
      trials.push({
        ...examples[at]!,
        chances: rowChances(
          weights,
          classes.length,
          rows[at]!,
          known(mentioned(examples[at]!.verdicts)),
        ),
      });
    }
  }
  const result = calibrate(
    trials,
    classes,
    new Map(projects.map(({ id, priority }) => [id, priority])),
  );
  if (result.thresholds === SILENT) {
    remove(file);
    return { result, active: false };
  }
  const weights = fit(rows, hashes.length, classes.length);
  const scale = weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 1e-6) / 127;
  const header = {
    version: MODEL_VERSION,
    classes,
    count: hashes.length,
    scale,
    unseen: rarity(1),
    ...result.thresholds,
  };
  replacePrivate(
    file,
    encode(
      header,
      hashes,
      rarities,
      Int8Array.from(weights, (weight) => Math.round(weight / scale)),
    ),
  );
  return { result, active: true };
}

export async function retrain(ctx: Context): Promise<void> {
  await train(ctx, await study(ctx, readExamples(ctx.places.state)));
}
