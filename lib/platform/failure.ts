/** A failure whose message is for the user: what failed, why, and what helps. */
export class Failure extends Error {}

/** The message of anything thrown, on one line and without the runtime's syscall details. */
export function reason(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return (error instanceof Failure ? message : message.replace(/ \(os error \d+\).*/s, ""))
    .replace(/\s*\n\s*/g, " ");
}
