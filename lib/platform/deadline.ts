/** Milliseconds left. No timer interrupts synchronous work, so long loops ask this. */
export type Deadline = () => number;

export const NO_DEADLINE: Deadline = () => Infinity;

/** Settles as `work` does, or with undefined once `ms` have passed. */
export function within<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  if (ms === Infinity) return work;
  // setTimeout would load Node's timers on Deno 2, which costs more than a whole hook.
  const signal = AbortSignal.timeout(Math.max(0, Math.floor(ms)));
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => resolve(undefined));
    work.then(resolve, reject);
  });
}
