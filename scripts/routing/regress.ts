import { areRelated, FEATURE_NAMES as NAMES } from "../../lib/routing/decide.ts";
import type { Features } from "../../lib/routing/features.ts";
import { fit, type Row } from "../../lib/routing/learning/regression.ts";
import type { Weights } from "../../lib/routing/weights.ts";
import type { Sample } from "./data.ts";

const PLACES = Int32Array.from({ length: NAMES.length + 1 }, (_, at) => at);

/** The probabilities at which the thresholds stand. */
export const CHANCES = { load: 0.57, offer: 0.035, offerKeyword: 0.07 };

const FAINT = 0.2;
const THINNING = 5;

/** One row for each project that is weighed. The last value is the intercept's. */
function rowsOf({ candidates, expect, catalog, isChat }: Sample, used: string[]): Row[] {
  const meant = expect.flatMap((id) => catalog.project(id) ?? []);
  return candidates.filter((candidate) => {
    const { id, by, features, certain } = candidate;
    // A parent that is named beside its child is no mistake: priority settles it.
    const beside = by !== "notes" && !expect.includes(id) &&
      meant.some((project) => areRelated(project, catalog.project(id)!));
    // Most chats share a stray word with some note. Such rows teach nothing, and slow the fit.
    const stray = isChat && by === "notes" && features &&
      features.allTerms < FAINT;
    return features && !certain && !beside && !stray;
  }).map(({ id, features }) => ({
    places: PLACES,
    values: Float32Array.of(...NAMES.map((name) => used.includes(name) ? features![name] : 0), 1),
    classes: [expect.includes(id) ? 1 : 0],
  }));
}

/** Fits the weights of the features in `used`. The others get none. */
export function fitWeights(samples: Sample[], used: string[] = NAMES): Weights {
  // The chats are routed in every vault, and would drown the labelled prompts if all of that counted.
  const labelled = new Set(samples.filter(({ isChat }) => !isChat).map(({ vault }) => vault));
  const rows = samples.filter(({ vault }, at) => labelled.has(vault) || at % THINNING === 0)
    .flatMap((sample) => rowsOf(sample, used));
  const fitted = fit(rows, PLACES.length, 2, { epochs: 30, rate: 0.1 });
  const weight = (at: number): number => fitted[2 * at + 1]! - fitted[2 * at]!;
  const pointsAt = (chance: number): number =>
    +(Math.log(chance / (1 - chance)) - weight(NAMES.length)).toFixed(1);
  return {
    points: Object.fromEntries(NAMES.map((name, at) => [name, +weight(at).toFixed(1)])) as Features,
    load: pointsAt(CHANCES.load),
    offer: pointsAt(CHANCES.offer),
    offerKeyword: pointsAt(CHANCES.offerKeyword),
  };
}
