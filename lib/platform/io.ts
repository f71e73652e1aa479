import type { Problem } from "./failure.ts";
import { type Writable, writeAll } from "./files.ts";
import { readVariable, type Variable } from "./sandbox.ts";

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
  /** `CTXHOOK_DEBUG` asks for timings and stack traces on stderr. */
  debug?: boolean;
  /** Hears each problem that a hook meets, including those that it keeps from the user. */
  onProblem?(problem: Problem): void;
}

export function processIo(): Io {
  const started = Date.now();
  const env: Env = readVariable;
  const debug = (env("CTXHOOK_DEBUG") ?? "0") !== "0";
  // Missing files are routine here, and a stack trace is the costly part of each miss.
  Error.stackTraceLimit = debug ? 30 : 0;
  const shifted = env("CTXHOOK_NOW");
  return {
    args: Deno.args,
    env,
    debug,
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

/** Under `CTXHOOK_DEBUG`, says on stderr how long the command took to get to the end of a step. */
export function debugStep(io: Io, step: string): void {
  if (io.debug) io.err(`ctxhook debug: ${io.elapsed().toFixed(0).padStart(4)} ms  ${step}\n`);
}

/** Under `CTXHOOK_DEBUG`, prints the stack trace of an error on stderr. */
export function debugError(io: Io, error: unknown): void {
  if (io.debug) io.err(`ctxhook debug: ${error instanceof Error ? error.stack : error}\n`);
}

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, blue: 34, magenta: 35, cyan: 36 };

export type Colour = keyof typeof CODES;
export type Paint = (colour: Colour, text: string) => string;

export function painter(enabled: boolean): Paint {
  return (colour, text) => enabled && text ? `\x1b[${CODES[colour]}m${text}\x1b[0m` : text;
}

/** Colours stdout on a terminal only, and never under `NO_COLOR`. */
export function terminalPainter(io: Io): Paint {
  return painter(io.isTerminal("stdout") && !io.env("NO_COLOR"));
}
