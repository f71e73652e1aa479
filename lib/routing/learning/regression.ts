import { KEYWORD_BONUS, softmax } from "./model.ts";

/** One example: its features' places and values, and its classes. */
export interface Row {
  places: Int32Array;
  values: Float32Array;
  classes: number[];
}

const RATE = 2;

export function rowChances(
  weights: Float32Array,
  size: number,
  { places, values }: Row,
  fired: number[] = [],
): Float64Array {
  const scores = new Float64Array(size);
  for (let i = 0; i < places.length; i++) {
    const [start, value] = [places[i]! * size, values[i]!];
    for (let c = 0; c < size; c++) scores[c]! += value * weights[start + c]!;
  }
  for (const c of fired) scores[c]! += KEYWORD_BONUS;
  return softmax(scores);
}

/** How long and how fast to descend. The defaults suit the sparse rows of n-grams. */
export interface Schedule {
  epochs?: number;
  rate?: number;
}

/** Fits multinomial logistic regression by gradient descent. The same rows give the same weights. */
export function fit(
  rows: Row[],
  count: number,
  size: number,
  schedule: Schedule = {},
): Float32Array {
  const weights = new Float32Array(count * size);
  const epochs = schedule.epochs ?? Math.round(Math.min(30, Math.max(6, 60_000 / rows.length)));
  const order = [...rows];
  let seed = 1;
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (let i = order.length - 1; i > 0; i--) {
      seed = Math.imul(seed, 48271) + 11 >>> 0;
      const j = (seed >>> 8) % (i + 1);
      [order[i], order[j]] = [order[j]!, order[i]!];
    }
    const rate = (schedule.rate ?? RATE) * (1 - epoch / epochs);
    for (const row of order) {
      const { places, values, classes } = row;
      const errors = rowChances(weights, size, row);
      for (const c of classes) errors[c]! -= 1 / classes.length;
      for (let c = 0; c < size; c++) {
        if (Math.abs(errors[c]!) < 1e-3) continue;
        const step = rate * errors[c]!;
        for (let i = 0; i < places.length; i++) {
          weights[places[i]! * size + c]! -= step * values[i]!;
        }
      }
    }
  }
  return weights;
}
