import { join } from "@std/path";
import { npmPackage } from "../cache.ts";
import { ROOT } from "../run.ts";
import { type Bench, type Case, runCase } from "./harness.ts";
import { projectVault } from "./projects.ts";
import { MATCH, promptCase } from "./prompt.ts";

export async function run(bench: Bench): Promise<void> {
  const vault = projectVault(bench.scratch, 30);
  const read = (name: string): string =>
    Deno.readTextFileSync(join(ROOT, "tests/fixtures/payloads/claude", name));
  const transcript = read("transcript.jsonl");
  await runCase(promptCase(bench, "match", vault, MATCH, "status"), bench.env, 0);
  const payloads = [1, 1200].map((copies) => {
    const path = join(bench.scratch, `transcript-${copies}.jsonl`);
    Deno.writeTextFileSync(path, transcript.repeat(copies));
    const workspace = { current_dir: vault, project_dir: vault };
    const payload = {
      ...JSON.parse(read("statusline-after-cd.json")),
      session_id: "status",
      cwd: vault,
      workspace,
      transcript_path: path,
    };
    return { size: copies > 1 ? "50 MB" : "42 KB", stdin: (): string => JSON.stringify(payload) };
  });
  const ours = payloads.map(({ size, stdin }): Case => (
    {
      name: `statusline, ${size} transcript`,
      command: [...bench.ctxhook, "statusline"],
      cwd: vault,
      stdin,
      expect: /⟨Newsletter⟩/,
    }
  ));
  await bench.compare("statusline", [
    { name: "floor", command: bench.floor },
    ...ours.map((item) => ({ ...item })),
  ]);
  const peers: [string, string[]][] = [
    ["ccstatusline", [
      "node",
      join(await npmPackage("ccstatusline@2.2.30"), "ccstatusline/dist/ccstatusline.js"),
    ]],
    ["CCometixLine", [
      join(await npmPackage("@cometix/ccline@1.1.2"), "@cometix/ccline-linux-x64/ccline"),
    ]],
  ];
  for (const [index, { size, stdin }] of payloads.entries()) {
    await bench.compare(
      `statusline beside its peers, ${size} transcript`,
      peers.flatMap(([name, command]) => [
        { name, command, cwd: vault, stdin, expect: /Opus/, base: name },
        { ...ours[index]!, name: `ctxhook beside ${name}`, base: name },
      ]),
      11,
    );
  }
}
