import { join } from "@std/path";
import { type Bench, type Case, runCase } from "./harness.ts";
import { projectVault } from "./projects.ts";
import { MATCH, promptCase } from "./prompt.ts";

/** Whether the hooks slow down as sessions pile up. The sessions are made by the real hook. */
export async function run(bench: Bench): Promise<void> {
  const cwd = projectVault(bench.scratch, 30);
  const sessions = 10_000;
  const env = { CTXHOOK_STATE_DIR: join(bench.env.HOME!, "old") };
  const past = { ...promptCase(bench, "past", cwd, MATCH), env };
  for (let n = 0; n < sessions; n += 2) {
    await Promise.all([n, n + 1].map((round) => runCase(past, bench.env, round)));
  }
  const { stdout } = new Deno.Command("du", { args: ["-sh", env.CTXHOOK_STATE_DIR] }).outputSync();
  console.log(
    `\nState after ${sessions} sessions: ${new TextDecoder().decode(stdout).split("\t")[0]}`,
  );
  const start: Case = {
    name: "session-start",
    command: [...bench.ctxhook, "session-start"],
    cwd,
    stdin: (round) => JSON.stringify({ session_id: `start ${round}`, cwd, source: "startup" }),
  };
  const first = { CTXHOOK_STATE_DIR: join(bench.env.HOME!, "young") };
  await bench.compare(
    `hooks after ${sessions} sessions`,
    [promptCase(bench, "prompt", cwd, MATCH), start].flatMap((item) => [
      { ...item, env: first, base: item.name },
      { ...item, name: `${item.name}, old state`, env, base: item.name },
    ]),
  );
}
