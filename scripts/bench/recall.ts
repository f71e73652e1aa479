// CTXHOOK_BENCH_NOTES=100,1000 chooses the sizes of vault. The largest also times the hooks.
import { join } from "@std/path";
import { remove, stat } from "../../lib/platform/files.ts";
import { npmPackage } from "../cache.ts";
import type { Bench, Case } from "./harness.ts";
import { makeVault } from "./make_vault.ts";

const SIZES = [100, 1000, 5000, 50_000];
export const QUERY = "what did we decide about the postgres database migration";

const LIST_AND_STAT = `
function walk(folder) {
  for (const { name, isDirectory } of Deno.readDirSync(folder)) {
    if (name[0] === ".") continue;
    if (isDirectory) walk(folder + "/" + name);
    else Deno.statSync(folder + "/" + name);
  }
}
walk(Deno.cwd());
Deno.exit(0);`;

export function noteCounts(usual: number[]): number[] {
  return Deno.env.get("CTXHOOK_BENCH_NOTES")?.split(",").map(Number) ?? usual;
}

export async function run(bench: Bench): Promise<void> {
  const sizes = noteCounts(SIZES);
  const walker = await bench.program(LIST_AND_STAT);
  const vaultOf = (size: number): string => {
    const vault = join(bench.scratch, `notes-${size}`);
    if (!stat(vault)) makeVault(vault, size, Date.now());
    return vault;
  };
  for (const size of sizes) {
    const cwd = vaultOf(size);
    const recall = (name: string, ...args: string[]): Case => ({
      name,
      command: [...bench.ctxhook, "recall", ...args],
      cwd,
      expect: /\.md/,
    });
    const scratchNote = join(cwd, "notes", "scratch.md");
    await bench.compare(
      `recall in ${size} notes`,
      [
        { name: "list and stat", command: walker, cwd },
        { ...recall("recall QUERY", QUERY) },
        { ...recall("recall") },
        {
          ...recall("recall QUERY, after an edit", QUERY),
          env: { CTXHOOK_STATE_DIR: join(bench.env.HOME!, "edited") },
          prepare(round: number) {
            Deno.writeTextFileSync(scratchNote, `Draft ${round} of the migration plan.\n`);
            Deno.utimeSync(scratchNote, round + 0.5, round + 0.5);
          },
        },
      ].map((item, at) => at && at < 3 ? { ...item, prepare: () => remove(scratchNote) } : item),
      size > 5000 ? 7 : 40,
    );

    const cold = join(bench.env.HOME!, "cold");
    const firstBuild = {
      ...recall("recall QUERY, first build", QUERY),
      env: { CTXHOOK_STATE_DIR: cold },
      prepare: () => remove(cold),
    };
    remove(scratchNote);
    if (size <= 5000) {
      const modules = await npmPackage("clawvault@3.5.2", "--legacy-peer-deps");
      const peer = [join(modules, ".bin", "clawvault"), "context", "--profile", "auto", QUERY];
      await bench.compare(`beside ClawVault in ${size} notes`, [
        { name: "clawvault context", command: [...peer, "-v", cwd], cwd, expect: /Context for/ },
        { ...recall("recall QUERY", QUERY) },
        { ...firstBuild },
      ], 7);
    } else await bench.compare(`a first build of ${size} notes`, [firstBuild], 1);
  }
  await compareHooks(bench, vaultOf(100), Math.max(...sizes), vaultOf(Math.max(...sizes)));
}

/** `prompt` and `statusline` never walk the vault, so its size must not show in their times. */
function compareHooks(bench: Bench, small: string, size: number, large: string): Promise<void> {
  const hooks = [
    { hook: "prompt", name: "prompt, no match", prompt: "rename this variable", expect: /^$/ },
    { hook: "prompt", name: "prompt, a match", prompt: "how is atlas going", expect: /Matched/ },
    { hook: "statusline", name: "statusline", prompt: undefined, expect: /notes-/ },
  ];
  const cases = hooks.flatMap(({ hook, name, prompt, expect }) =>
    ([[100, small], [size, large]] as const).map(([notes, cwd], at): Case => ({
      name: `${name}, ${notes} notes${at ? " (largest)" : ""}`,
      command: [...bench.ctxhook, hook],
      cwd,
      stdin: (round) => JSON.stringify({ session_id: `${name}-${at}-${round}`, cwd, prompt }),
      expect,
      ...at && { base: `${name}, 100 notes` },
    }))
  );
  return bench.compare("hooks by size of vault", [
    { name: "floor", command: bench.floor },
    ...cases,
  ], 40);
}
