import { join } from "@std/path";
import { type Bench, type Case, runCase } from "./harness.ts";
import { labelledPrompts, projectVault } from "./projects.ts";

export const MATCH = "let's draft tomorrow's newsletter";
export const MISS = "why does this test only fail on the second run?";

/** The least that any hook must do with a payload. */
const PARSE_ONLY = `const bytes = new Uint8Array(1 << 24);
let size = 0;
for (let n; n = Deno.stdin.readSync(bytes.subarray(size));) size += n;
JSON.parse(new TextDecoder().decode(bytes.subarray(0, size)));
Deno.exit(0);`;

/** A case of the prompt hook. Each round is a new session unless one is named. */
export function promptCase(
  { ctxhook }: Bench,
  name: string,
  vault: string,
  prompt: string,
  session?: string,
): Case {
  return {
    name,
    command: [...ctxhook, "prompt"],
    cwd: vault,
    stdin: (round) =>
      JSON.stringify({
        session_id: session ?? `${name} ${round}`,
        cwd: vault,
        hook_event_name: "UserPromptSubmit",
        prompt,
      }),
    expect: !prompt.includes(MATCH) ? /^$/ : session ? /Newsletter/ : /PROJECT CONTEXT/,
  };
}

export async function run(bench: Bench): Promise<void> {
  const [small, large] = [projectVault(bench.scratch, 30), projectVault(bench.scratch, 1000)];
  const env = { CTXHOOK_STATE_DIR: join(bench.env.HOME!, "learned") };
  const file = join(bench.scratch, "labelled.jsonl");
  Deno.writeTextFileSync(file, labelledPrompts(15_100));
  const tune = {
    name: "import",
    command: [...bench.ctxhook, "tune", "--import", file],
    cwd: small,
    env,
    expect: /learner is on/,
  };
  console.log(
    `\ntune --import of 15,100 prompts: ${
      ((await runCase(tune, bench.env, 0)).ms / 1000).toFixed(1)
    } s`,
  );
  await bench.compare("prompt", [
    { name: "floor", command: bench.floor },
    { ...promptCase(bench, "no match, 30 mappings", small, MISS, "on") },
    { ...promptCase(bench, "match, 30 mappings", small, MATCH) },
    { ...promptCase(bench, "repeat match, 30 mappings", small, MATCH, "again") },
    { ...promptCase(bench, "no match, 1,000 mappings", large, MISS, "on") },
    { ...promptCase(bench, "match, 1,000 mappings", large, MATCH) },
    {
      ...promptCase(bench, "no match, 15,100 prompts learned", small, MISS, "on"),
      env,
    },
    { ...promptCase(bench, "match, 15,100 prompts learned", small, MATCH), env },
  ]);
  const lines = Array.from(
    { length: 16_000 },
    (_, n) => `line ${n} of a long report, which nobody is going to read in full\n`,
  ).join("");
  const pasted = promptCase(
    bench,
    "1 MB paste",
    small,
    `${MATCH}\n<pasted_content id="a">\n${lines}</pasted_content id="a">`,
  );
  await bench.compare("prompt with a large payload", [
    { name: "parse only", command: await bench.program(PARSE_ONLY), stdin: pasted.stdin },
    { ...pasted },
    {
      ...// So long a text only gets an offer.
      {
        ...promptCase(bench, "1 MB paste, unmarked", small, `${MATCH}\n${lines}`),
        expect: /Newsletter/,
      },
    },
  ], 50);
}
