import { join } from "@std/path";
import { remove } from "../../lib/platform/files.ts";
import type { Bench, Case } from "./harness.ts";
import { labelledPrompts, projectVault } from "./projects.ts";
import { MATCH, promptCase } from "./prompt.ts";

/** The other commands, warm and with no cache, at the usual size and ten times it. */
async function commands(bench: Bench, projects: number): Promise<void> {
  const cwd = projectVault(bench.scratch, projects);
  const state = join(bench.env.HOME!, `cold-${projects}`);
  const labelled = join(bench.scratch, `labelled-${projects}.jsonl`);
  Deno.writeTextFileSync(labelled, labelledPrompts(10 * projects));
  const shell = (name: string, expect: RegExp, ...args: string[]): Case => ({
    name,
    command: [...bench.ctxhook, ...args],
    cwd,
    expect,
  });
  const cold = (item: Case): Case => ({
    ...item,
    name: `${item.name}, cold`,
    env: { CTXHOOK_STATE_DIR: state },
    prepare: () => remove(state),
  });
  const daily = [
    promptCase(bench, "prompt", cwd, MATCH),
    shell("session-start", /Session context/, "session-start"),
    shell("ctx", /newsletter/, "ctx"),
    shell("ctx PROJECT", /Matched/, "ctx", "newsletter", "--session", "bench"),
    shell("route", /Loads: News/, "route", MATCH),
  ];
  await bench.compare(`commands with ${projects} projects`, [
    { name: "floor", command: bench.floor },
    ...daily.flatMap((item) => [item, cold(item)]),
    shell(`route --file, ${10 * projects} prompts`, /exactly right/, "route", "--file", labelled),
    cold(
      shell(`tune --import, ${10 * projects} prompts`, /Imported/, "tune", "--import", labelled),
    ),
    shell("init --dry-run", /settings/, "init", "--dry-run"),
    shell("uninstall --dry-run", /./, "uninstall", "--dry-run"),
    { ...shell("doctor", /sandbox/, "doctor"), mayFail: true },
    shell("completions", /ctxhook/, "completions", "bash"),
  ], 15);
}

export async function run(bench: Bench): Promise<void> {
  for (const projects of [30, 300]) await commands(bench, projects);
}
