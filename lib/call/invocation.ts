import { parseArgs } from "@std/cli/parse-args";
import { HOST_NAMES, type HostName } from "../hosts/list.ts";
import { Failure, type Problem } from "../platform/failure.ts";
import type { Io } from "../platform/io.ts";
import { suggest } from "../text/nearest.ts";
import { COMMON_FLAGS, describeFlag, USAGE } from "./usage.ts";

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
  run(call: Invocation): Promise<number | void> | number | void;
}

export function option({ flags }: Invocation, name: string): string | undefined {
  return flags[name]?.at(-1);
}

export function wholeNumber(call: Invocation, name: string): number | undefined {
  const word = option(call, name);
  if (word === undefined) return undefined;
  if (Number.isInteger(+word) && +word > 0) return +word;
  throw new Failure({
    code: "bad-option",
    message: `Cannot use --${name} ${word}.`,
    fix: "Give a whole number above 0.",
  });
}

/** The names of all commands' flags: those that take a value, and the others. */
function flagNames(): { valued: string[]; switches: string[] } {
  const all = [COMMON_FLAGS, ...Object.values(USAGE).map(({ flags }) => flags)].flatMap(
    Object.entries,
  );
  const valued = all.filter(([, about]) => describeFlag(about).value).map(([name]) => name);
  return { valued, switches: all.map(([name]) => name).filter((name) => !valued.includes(name)) };
}

/** Users' text may begin with a dash, so each value is tied to its flag before parsing. */
function tieValues(args: string[], valued: string[]): string[] {
  const tied: string[] = [];
  for (let i = 0; i < args.length; i++) {
    const arg = args[i]!;
    if (arg === "--") return [...tied, ...args.slice(i)];
    const hasValue = arg.startsWith("--") && valued.includes(arg.slice(2)) && args[i + 1];
    tied.push(hasValue ? `${arg}=${args[++i]}` : arg);
  }
  return tied;
}

/** Never throws. The first thing wrong with the line is its `mistake`. */
export function parseLine(io: Io): Invocation {
  const { valued, switches } = flagNames();
  const { _: [command = "", ...operands], h, V, ...parsed } = parseArgs(
    tieValues(io.args, valued),
    {
      string: ["_", ...valued],
      boolean: [...switches, "h", "V"],
      collect: valued,
    },
  );
  const given = { ...parsed, help: h || parsed.help, version: V || parsed.version };
  const call: Invocation = { io, command, operands, flags: {} };
  const usage = Object.hasOwn(USAGE, command) ? USAGE[command] : undefined;
  const known = Object.keys({ ...COMMON_FLAGS, ...usage?.flags });
  const help = `Run \`ctxhook ${usage ? `${command} ` : ""}--help\`.`;
  const refuse = (message: string, fix: string): void => {
    call.mistake ??= { code: "usage", message, fix };
  };
  for (const [name, value] of Object.entries(given)) {
    const values = Array.isArray(value) ? value : [];
    if (value === false || value === undefined || Array.isArray(value) && !value.length) continue;
    if (!known.includes(name)) {
      const fix = suggest(`--${name}`, known.map((flag) => `--${flag}`), help);
      refuse(`Unknown flag --${name}.`, fix);
    } else if (values.includes("")) refuse(`The flag --${name} needs a value.`, help);
    else call.flags[name] = values;
  }
  if (operands.length && usage && !usage.operands) {
    refuse(`Unexpected argument "${operands[0]}".`, help);
  }
  const host = call.flags.host?.at(-1)?.toLowerCase();
  call.host = HOST_NAMES.find((name) => name === host);
  if (host && !call.host) refuse(`Unknown host "${host}".`, `Use ${HOST_NAMES.join(", ")}.`);
  return call;
}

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
