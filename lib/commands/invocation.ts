import type { HostName } from "../hosts/list.ts";
import type { Problem } from "../platform/failure.ts";
import type { Io } from "../platform/io.ts";

/** A command line, parsed. */
export interface Invocation {
  io: Io;
  command: string;
  operands: string[];
  /** Each flag that was given, with its values in order; a switch has none. */
  flags: Record<string, string[] | undefined>;
  host?: HostName;
  /** What is wrong with the line. A hook reports it and goes on. */
  mistake?: Problem;
}

/** A command's module. `run` returns the exit code, or nothing for 0. */
export interface Command {
  /** It has a user's text to rescue first, so it reports a mistake in the line itself. */
  takesMistakes?: boolean;
  run(call: Invocation): Promise<number | void> | number | void;
}

export function option({ flags }: Invocation, name: string): string | undefined {
  return flags[name]?.at(-1);
}
