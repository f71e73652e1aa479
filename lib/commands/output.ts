import type { Io } from "../platform/io.ts";

/** A count on one line, which shows only once a build has proved long, and is wiped at its end. */
export function progressLine(io: Io): (done: number, total: number) => void {
  let [nextAt, shown] = [400, false];
  return (done, total) => {
    if (done === total && shown) io.err("\r\x1b[K");
    if (done === total || io.elapsed() < nextAt) return;
    [nextAt, shown] = [io.elapsed() + 100, true];
    io.err(`\rIndexing notes: ${done} of ${total} (${Math.floor(100 * done / total)}%)`);
  };
}

export function printJson(io: Io, value: unknown): void {
  io.out(`${JSON.stringify(value)}\n`);
}
