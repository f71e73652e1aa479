// Compares the per-prompt hooks with another build, such as the last release.
import { join } from "@std/path";
import type { Bench, Case } from "./harness.ts";
import { projectVault } from "./projects.ts";
import { MATCH, MISS, promptCase } from "./prompt.ts";

export async function run(bench: Bench): Promise<void> {
  if (!bench.baseline) return;
  const cwd = projectVault(bench.scratch, 30, { recall: { onPrompt: false } });
  // The other build may not know that key, and has no related notes to turn off.
  const theirVault = projectVault(bench.scratch, 30);
  const cases = (build: Bench, vault: string, name: string): Case[] =>
    [
      promptCase(build, `${name}: prompt, no match`, vault, MISS, "on"),
      promptCase(build, `${name}: prompt, a match`, vault, MATCH),
      {
        name: `${name}: statusline`,
        command: [...build.ctxhook, "statusline"],
        cwd: vault,
        stdin: () => JSON.stringify({ session_id: "on", cwd: vault }),
        expect: /git:\(main\)/,
      },
    ].map((item) => ({ ...item, env: { CTXHOOK_STATE_DIR: join(bench.env.HOME!, name) } }));
  const theirs = cases({ ...bench, ctxhook: bench.baseline }, theirVault, "baseline");
  const ours = cases(bench, cwd, "this").map((item, at) => ({ ...item, base: theirs[at]!.name }));
  await bench.compare("beside the baseline", [
    { name: "floor", command: bench.floor },
    ...theirs,
    ...ours,
  ]);
}
