/** Edits between two words, where swapping neighbours counts as one. */
function editDistance(a: string, b: string): number {
  let older: number[] = [];
  let last = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      row[j] = Math.min(
        last[j]! + 1,
        row[j - 1]! + 1,
        last[j - 1]! + (a[i - 1] === b[j - 1] ? 0 : 1),
        swap ? older[j - 2]! + 1 : Infinity,
      );
    }
    [older, last] = [last, row];
  }
  return last[b.length]!;
}

/** The choice that a mistyped word most likely meant, if any is close. */
export function nearest(word: string, choices: readonly string[]): string | undefined {
  const typed = word.toLowerCase().slice(0, 64);
  let best: string | undefined;
  let fewest = Math.max(2, typed.length / 2.5) + 0.01;
  for (const choice of choices) {
    const edits = editDistance(typed, choice.toLowerCase().slice(0, 64));
    if (edits < fewest) [best, fewest] = [choice, edits];
  }
  return best;
}

/** A sentence that suggests the nearest choice, or the fallback where none is close. */
export function suggest(word: string, choices: readonly string[], fallback: string): string {
  const choice = nearest(word, choices);
  return choice ? `Did you mean "${choice}"?` : fallback;
}
