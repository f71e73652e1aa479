// What discovery, related notes, `status` and `log` cost in a large vault.
import { join } from "@std/path";
import { stat } from "../../lib/platform/files.ts";
import { type Bench, type Case, runCase } from "./harness.ts";
import { makeVault } from "./make_vault.ts";
import { MISS } from "./prompt.ts";
import { noteCounts, QUERY } from "./recall.ts";

const ANSWER = "We picked scrypt over bcrypt for the keystore, because bcrypt cuts passphrases.";
const QUESTION = "why did I pick scrypt over bcrypt?";

/** The same notes under each config, so that only the setting differs. */
async function vaultWith(
  bench: Bench,
  size: number,
  name: string,
  config: object,
): Promise<string> {
  const cwd = join(bench.scratch, `memory-${size}-${name}`);
  if (!stat(cwd)) {
    makeVault(cwd, size, Date.now());
    const mappings = [{ id: "atlas", keywords: ["atlas"], context: ["work/atlas/_context.md"] }];
    Deno.writeTextFileSync(join(cwd, "ctxhook.jsonc"), JSON.stringify({ mappings, ...config }));
    Deno.writeTextFileSync(join(cwd, "decisions", "keystore.md"), ANSWER);
    Deno.utimeSync(join(cwd, "decisions", "keystore.md"), 1.7e9, 1.7e9);
  }
  await runCase({ name: "index", command: [...bench.ctxhook, "recall", QUERY], cwd }, bench.env, 0);
  return cwd;
}

export async function run(bench: Bench): Promise<void> {
  for (const size of noteCounts([5000, 50_000])) {
    const plain = await vaultWith(bench, size, "plain", { recall: { onPrompt: false } });
    const full = await vaultWith(bench, size, "full", { discover: true });
    const hook = (name: string, command: string, cwd: string, fields: object): Case => ({
      name,
      command: [...bench.ctxhook, command],
      cwd,
      stdin: (round) => JSON.stringify({ session_id: `${name} ${round}`, cwd, ...fields }),
    });
    const prompt = (name: string, cwd: string, text: string, expect: RegExp): Case => (
      { ...hook(name, "prompt", cwd, { prompt: text }), expect }
    );
    await bench.compare(`prompt in ${size} notes`, [
      prompt("no discovery, no related notes", plain, MISS, /^$/),
      prompt("with both, no note found", full, MISS, /^$/),
      prompt("with both, a note found", full, QUESTION, /scrypt/),
    ]);
    const start = { source: "startup" };
    const rounds = size > 5000 ? 7 : 40;
    await bench.compare(`session-start in ${size} notes`, [
      { ...hook("without discovery", "session-start", plain, start), expect: /Session context/ },
      { ...hook("with discovery", "session-start", full, start), expect: /Session context/ },
    ], rounds);
    const shell = (expect: RegExp, ...args: string[]): Case => (
      { name: args[0]!, command: [...bench.ctxhook, ...args], cwd: full, expect }
    );
    await bench.compare(`reports in ${size} notes, with discovery`, [
      shell(/\.md/, "recall", QUERY),
      shell(/atlas/i, "status"),
      shell(/\d{4}-\d\d-\d\d/, "log"),
    ], rounds);
  }
}
