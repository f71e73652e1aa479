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

/**
 * Prompts that are about no project. Corrections and confirmations all name one, and a model that
 * has seen nothing else would find a project in everything.
 */
export const BACKGROUND: string[] = `why does this function return the wrong value
rename the variable and update every caller
how do I reverse a list without copying it
write a unit test for the parser
what does this error message mean
can you make that shorter and less formal
explain how this algorithm works step by step
format the output as a table
is there a simpler way to write this loop
show me what changed in the last commit
move these helpers into their own file
which of the two options would you choose
find all the places where we read that setting
the script hangs when the input is empty
how many bytes are in a kilobyte
give me three alternatives for this sentence
why is the ocean salty
who wrote that famous novel about a whale
how far away is the moon
what are the rules of chess
I think you misunderstood what I asked for
that still fails in the same way
put the old version back and try something else
list the files in this folder by size
are you sure about that number
I need a regular expression for dates
what is the difference between a process and a thread
help me understand this paragraph
do the same for the other three
what should we do about the warning`.split("\n");
