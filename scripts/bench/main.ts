// deno task bench [SUITE...] [--runtime cached|uncached|compiled] [--rounds N] [--baseline CHECKOUT]
import { parseArgs } from "@std/cli/parse-args";
import { join, resolve } from "@std/path";
import { remove } from "../../lib/platform/files.ts";
import { bundle } from "../bundle.ts";
import { type Bench, compare, RUNTIMES } from "./harness.ts";

const SUITES: Record<string, () => Promise<{ run(bench: Bench): Promise<void> }>> = {
  prompt: () => import("./prompt.ts"),
  statusline: () => import("./statusline.ts"),
  session: () => import("./session.ts"),
  recall: () => import("./recall.ts"),
  memory: () => import("./memory.ts"),
  hooks: () => import("./hooks.ts"),
  aging: () => import("./aging.ts"),
  shell: () => import("./shell.ts"),
};

const { _: named, runtime: only, rounds, baseline } = parseArgs(Deno.args, {
  string: ["runtime", "rounds", "baseline"],
});
const scratch = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "ctxhook-bench-" }));
try {
  const entry = await bundle(join(scratch, "dist"));
  for (const runtime of RUNTIMES.filter(({ name }) => !only || name === only)) {
    const home = join(scratch, `home-${runtime.name}`);
    Deno.mkdirSync(home);
    const env = { HOME: home, PATH: Deno.env.get("PATH")!, DENO_NO_UPDATE_CHECK: "1" };
    let programs = 0;
    const program = (source: string): Promise<string[]> => {
      const file = join(home, `program-${programs++}.js`);
      Deno.writeTextFileSync(file, source);
      return runtime.build(file);
    };
    const bench: Bench = {
      scratch,
      env,
      program,
      ctxhook: await runtime.build(entry),
      baseline: baseline ? await runtime.other(resolve(String(baseline))) : undefined,
      floor: await program("Deno.exit(0);"),
      compare: (title, cases, usual = 100) =>
        compare(`${title} (${runtime.name})`, cases, env, Math.min(usual, Number(rounds ?? usual))),
    };
    for (const name of named.length ? named : Object.keys(SUITES)) {
      const suite = SUITES[name];
      if (!suite) {
        throw new Error(`Unknown suite "${name}". Use ${Object.keys(SUITES).join(", ")}.`);
      }
      await (await suite()).run(bench);
    }
  }
} finally {
  remove(scratch);
}
