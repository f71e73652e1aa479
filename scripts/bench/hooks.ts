// What runs in every session, against the floor, and beside another build if one is named.

import { join } from "@std/path";
import type { Bench, Case } from "./harness.ts";
import { coin, projectVault } from "./projects.ts";
import { MATCH, MISS, promptCase } from "./prompt.ts";

function cases(bench: Bench, build: string): Case[] {
  // Each build has vaults of its own, since a handoff changes one.
  const cwd = projectVault(join(bench.scratch, build), 30);
  const changing = projectVault(join(bench.scratch, build, "changing"), 30);
  const hook = (
    name: string,
    command: string,
    fields: (round: number) => object,
    expect: RegExp,
  ): Case => ({
    name,
    command: [...bench.ctxhook, command],
    cwd,
    stdin: (round) => JSON.stringify({ session_id: "on", cwd, ...fields(round) }),
    expect,
  });
  const toolCall = (tool_name: string, tool_input: object) => () => ({
    hook_event_name: "PreToolUse",
    tool_name,
    tool_input,
  });
  return [
    promptCase(bench, "prompt, no match", cwd, MISS, "on"),
    promptCase(bench, "prompt, a match", cwd, MATCH),
    hook("statusline", "statusline", () => ({}), /git:\(main\)/),
    hook("approve, not our command", "approve", toolCall("Bash", { command: 'ls "$PWD"' }), /^$/),
    hook(
      "approve, a note's read",
      "approve",
      toolCall("Read", { file_path: join(cwd, "ctxhook.jsonc") }),
      /^$/,
    ),
    hook("checkpoint", "checkpoint", () => ({ last_assistant_message: "Done." }), /^$/),
    hook(
      "session-start",
      "session-start",
      (round) => ({ session_id: `new ${round}`, source: "startup" }),
      /projects/,
    ),
    {
      ...hook(
        "session-start, after an edit",
        "session-start",
        (round) => ({ session_id: `new ${round}`, cwd: changing }),
        /projects/,
      ),
      cwd: changing,
    },
    {
      name: "handoff",
      command: [...bench.ctxhook, "handoff", coin(7), "--session", "saver"],
      cwd: changing,
      stdin: (round: number) =>
        `## What was done\n- Step ${round % 3}\n## Next actions\n- Tag the release`,
      expect: /_last-session\.md/,
    },
  ].map((item) => ({
    ...item,
    name: `${build}: ${item.name}`,
    env: { CTXHOOK_STATE_DIR: join(bench.env.HOME!, build) },
  }));
}

export async function run(bench: Bench): Promise<void> {
  await bench.compare("hooks, 30 projects", [
    { name: "floor", command: bench.floor },
    ...cases(bench, "this"),
    ...bench.baseline ? cases({ ...bench, ctxhook: bench.baseline }, "baseline") : [],
  ], 40);
}
