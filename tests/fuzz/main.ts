// deno task fuzz [TARGET...] [--seconds N] [--seed N]
import { parseArgs } from "@std/cli/parse-args";
import fc from "fast-check";

/** One input that takes longer than this counts as a hang. */
const HANG_MS = 3000;

const { _: named, seconds = 600, seed = Date.now() } = parseArgs(Deno.args);
for (const target of named.length ? named : ["handoff", "note", "transcript", "prompt"]) {
  const { property } = await import(`./${target}.ts`);
  let [started, slowest] = [0, 0];
  property.beforeEach(() => void (started = performance.now()));
  property.afterEach(() => void (slowest = Math.max(slowest, performance.now() - started)));
  const result = await fc.check(property, {
    seed,
    numRuns: Infinity,
    interruptAfterTimeLimit: seconds * 1000,
  });
  if (result.failed) {
    throw new Error(await fc.asyncDefaultReportMessage(result), { cause: result.errorInstance });
  }
  console.log(
    `${target}: ${result.numRuns} inputs, seed ${seed}, slowest ${slowest.toFixed(0)} ms`,
  );
  if (slowest > HANG_MS) throw new Error(`An input of ${target} hung.`);
}
