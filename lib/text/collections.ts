/** How often each key occurs. */
export function tally(keys: string[]): (key: string) => number {
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return (key) => counts.get(key) ?? 0;
}

/** The function with each answer remembered. */
export function remembering<T>(compute: (word: string) => T): (word: string) => T {
  const known = new Map<string, T>();
  return (word) => known.get(word) ?? known.set(word, compute(word)).get(word)!;
}

export function sum(values: number[]): number {
  return values.reduce((a, b) => a + b, 0);
}

/** A value that is made at its first use. Most calls never need most of the patterns. */
export function lazy<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => made ??= make();
}
