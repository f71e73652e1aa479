import type { Variable } from "./permissions.ts";
import { type Writable, writeAll } from "./files.ts";

export type Env = (name: Variable) => string | undefined;

/** All that a command takes from the process around it. */
export interface Io {
  args: string[];
  /** An empty variable counts as unset. */
  env: Env;
  cwd(): string;
  /** The id of the process that started this one. */
  parent: number;
  /** When the command began, in epoch milliseconds. `CTXHOOK_NOW` shifts it. */
  now: number;
  /** Real milliseconds since the command began, for deadlines. */
  elapsed(): number;
  isTerminal(stream: "stdin" | "stdout" | "stderr"): boolean;
  read(buffer: Uint8Array): Promise<number | null>;
  out(text: string): void;
  err(text: string): void;
}

export function processIo(): Io {
  // Missing files are routine here, and a stack trace is the costly part of each miss.
  Error.stackTraceLimit = 0;
  const started = Date.now();
  const env: Env = (name) => Deno.env.get(name) || undefined;
  const shifted = env("CTXHOOK_NOW");
  return {
    args: Deno.args,
    env,
    cwd: Deno.cwd,
    parent: Deno.ppid,
    now: shifted && Date.parse(shifted) || started,
    elapsed: () => Date.now() - started,
    isTerminal: (stream) => Deno[stream].isTerminal(),
    read: (buffer) => Deno.stdin.read(buffer),
    out: (text) => print(Deno.stdout, text),
    err: (text) => print(Deno.stderr, text),
  };
}

function print(stream: Writable, text: string): void {
  try {
    writeAll(stream, text);
  } catch (error) {
    // The reader left early, as `| head` does.
    if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
  }
}
