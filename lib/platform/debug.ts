import type { Io } from "./io.ts";

/** Under `CTXHOOK_DEBUG`, says on stderr how long the command took to get to the end of a step. */
export function debugStep(io: Io, step: string): void {
  if (io.debug) io.err(`ctxhook debug: ${io.elapsed().toFixed(0).padStart(4)} ms  ${step}\n`);
}

/** Under `CTXHOOK_DEBUG`, prints the stack trace of an error on stderr. */
export function debugError(io: Io, error: unknown): void {
  if (io.debug) io.err(`ctxhook debug: ${error instanceof Error ? error.stack : error}\n`);
}
