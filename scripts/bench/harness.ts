import { join, toFileUrl } from "@std/path";
import { stat } from "../../lib/platform/files.ts";
import { runtimeFlags } from "../../lib/platform/sandbox.ts";
import { parseObject } from "../../lib/text/json.ts";
import { compileOffline } from "../build.ts";

/** One way of running a bundle. */
export interface Runtime {
  name: string;
  /** The command line that runs an entry file, built as ctxhook is. */
  build(entry: string): Promise<string[]>;
  /** Likewise for the built checkout of another version, with that version's own flags. */
  other(checkout: string): Promise<string[]>;
}

function onThisDeno(name: string, ...flags: string[]): Runtime {
  const command = (
    entry: string,
    own: typeof runtimeFlags,
  ): string[] => [Deno.execPath(), "run", ...flags, ...own(Deno.build.os, !flags.length), entry];
  return {
    name,
    build: (entry) => Promise.resolve(command(entry, runtimeFlags)),
    async other(checkout) {
      const file = ["sandbox", "permissions"].map((name) =>
        join(checkout, `lib/platform/${name}.ts`)
      ).findLast(stat)!;
      const theirs = await import(toFileUrl(file).href);
      return command(join(checkout, "dist", "ctxhook.js"), theirs.runtimeFlags);
    },
  };
}

export const RUNTIMES: Runtime[] = [
  onThisDeno("cached"),
  onThisDeno("uncached", "--no-code-cache"),
  {
    name: "compiled",
    async build(entry) {
      await compileOffline(entry, `${entry}.bin`);
      return [`${entry}.bin`];
    },
    other: (checkout) => Promise.resolve([join(checkout, "dist", "ctxhook")]),
  },
];

/** What a suite is given, once for each runtime. */
export interface Bench {
  /** A folder that lasts for the whole run, so that both runtimes can share their inputs. */
  scratch: string;
  /** The whole environment of each timed process: a scratch home and state folder, and PATH. */
  env: Record<string, string>;
  ctxhook: string[];
  /** The build that `--baseline` names, if any. */
  baseline?: string[];
  /** A program that only exits. */
  floor: string[];
  /** Builds a bare program to compare with, from JavaScript. */
  program(source: string): Promise<string[]>;
  /** Times the cases in turn, round after round, and prints each against its base. */
  compare(title: string, cases: Case[], rounds?: number): Promise<void>;
}

export interface Case {
  name: string;
  command: string[];
  cwd?: string;
  env?: Record<string, string>;
  stdin?: (round: number) => string;
  /** Runs before each round, untimed. */
  prepare?: (round: number) => void;
  /** The output must match, so that a fast failure cannot pass as a result. */
  expect?: RegExp;
  /** Its exit code is a finding, not a failure to run. */
  mayFail?: boolean;
  /** The name of the case to compare with. The first one, if unset. */
  base?: string;
}

export async function runCase(
  { name, command, cwd, env, stdin, prepare, expect, mayFail }: Case,
  baseEnv: Record<string, string>,
  round: number,
): Promise<{ ms: number; chars: number }> {
  prepare?.(round);
  const input = new TextEncoder().encode(stdin?.(round) ?? "");
  const started = performance.now();
  const child = new Deno.Command(command[0]!, {
    args: command.slice(1),
    cwd,
    env: { ...baseEnv, ...env },
    clearEnv: true,
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const writer = child.stdin.getWriter();
  writer.write(input).then(() => writer.close()).catch(() => {});
  const { code, stdout, stderr } = await child.output();
  const ms = performance.now() - started;
  const out = new TextDecoder().decode(stdout);
  if (code && !mayFail || expect && !expect.test(out)) {
    throw new Error(
      `${name} exited ${code}: ${out.slice(0, 300)}${new TextDecoder().decode(stderr)}`,
    );
  }
  const reply = parseObject(out)?.hookSpecificOutput as { additionalContext: string } | undefined;
  return { ms, chars: (reply?.additionalContext ?? out).length };
}

/** Peak resident memory in MB, by GNU time. */
async function peakMemory(item: Case, env: Record<string, string>, round: number): Promise<number> {
  const file = join(env.HOME!, "peak");
  await runCase(
    { ...item, command: ["/usr/bin/time", "-f%M", "-o", file, ...item.command] },
    env,
    round,
  );
  return Number(Deno.readTextFileSync(file).trim().split("\n").at(-1)) / 1024;
}

const WARM_UP = 3;

export async function compare(
  title: string,
  cases: Case[],
  env: Record<string, string>,
  rounds: number,
): Promise<void> {
  const times = new Map(cases.map(({ name }) => [name, [] as number[]]));
  const sizes = new Map<string, number>();
  for (let round = 0; round < WARM_UP + rounds; round++) {
    // Rotating the order spreads the after-effects of a heavy case over all the others.
    for (let turn = 0; turn < cases.length; turn++) {
      const item = cases[(turn + round) % cases.length]!;
      const { ms, chars } = await runCase(item, env, round);
      sizes.set(item.name, chars);
      if (round >= WARM_UP) times.get(item.name)!.push(ms);
    }
  }
  const median = (name: string): number => times.get(name)!.sort((a, b) => a - b)[rounds >> 1]!;
  console.log(`\n${title}, median of ${rounds}`);
  for (const item of cases) {
    const base = item.base ?? cases[0]!.name;
    const ratio = median(item.name) / median(base);
    const memory = await peakMemory(item, env, WARM_UP + rounds);
    const against = base === item.name
      ? ""
      : `${ratio.toFixed(ratio < 0.5 ? 3 : 2).padStart(7)}x ${base}`;
    const figures = `${median(item.name).toFixed(1).padStart(8)} ms ${
      memory.toFixed(0).padStart(4)
    } MB ${String(sizes.get(item.name)).padStart(6)} chars`;
    console.log(`  ${item.name.padEnd(44)}${figures}${against}`);
  }
}
