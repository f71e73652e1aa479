// deno task fuzz [TARGET...] [--seconds N] [--seed N]
import { parseArgs } from "@std/cli/parse-args";
import * as fc from "fast-check";

/** Each target's files, which share its time evenly. One file can be named as a target too. */
const TARGETS = {
  handoff: ["handoff"],
  notes: ["note", "private_mark", "digest"],
  prompts: ["prompt", "dates", "secrets", "frames"],
  transcript: ["transcript"],
  settings: ["config", "agent_command"],
};

/** One input that takes longer than this counts as a hang. */
const HANG_MS = 3000;

async function fuzz(file, seconds, seed) {
  const { property } = await import(`./${file}.ts`);
  let [started, slowest, inputs] = [0, 0, 0];
  const plugins = [
    fc.interruptAfterTimeLimit(seconds * 1000),
    fc.beforeEach(() => void (inputs++, started = performance.now())),
    fc.afterEach(() => void (slowest = Math.max(slowest, performance.now() - started))),
  ];
  const failure = await fc.assert(property, { seed, numRuns: Infinity, plugins })
    .catch((error) => error);
  console.log(`${file}: ${inputs} inputs, seed ${seed}, slowest ${slowest.toFixed(0)} ms`);
  if (failure) console.error(failure);
  if (slowest > HANG_MS) console.error(`An input of ${file} hung.`);
  if (failure || slowest > HANG_MS) Deno.exitCode = 1;
}

const { _: named, seconds = 600, seed = Date.now() } = parseArgs(Deno.args);
for (const target of named.length ? named : Object.keys(TARGETS)) {
  const files = TARGETS[target] ?? [target];
  for (const file of files) await fuzz(file, seconds / files.length, seed);
}
