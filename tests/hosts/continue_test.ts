import { assert, assertMatch, assertStringIncludes, assertThrows } from "@std/assert";
import { join } from "@std/path";
import { claudeCode, Terminal } from "../support/claude.ts";
import { clientTest, init, until } from "../support/client.ts";
import { approvedCodex, EXEC } from "../support/codex.ts";

const TASK = "port the importer to streams";
const STEPS = ["Stream the reader", "Write migration 0042", "Backfill the ledger"];

/** Both clients, wired for a repository on a machine that has no vault. */
async function withoutVault(world, model) {
  Deno.removeSync(world.vault, { recursive: true });
  world.write({ "package.json": "{}", "a.ts": "1" });
  for (const step of [["init"], ["add", "."], ["commit", "-m", "First"]]) {
    world.git(world.vault, ...step);
  }
  for (const host of ["claude", "codex"]) await init(world, "--host", host);
  assertThrows(() => world.read("ctxhook.jsonc"));
  const claude = await claudeCode(world, model, undefined, ["--permission-mode", "acceptEdits"]);
  claude.env.CLAUDE_CODE_ENABLE_TODO_TOOLS = "1";
  const codex = await approvedCodex(world, model, "[tools.update_plan]\nenabled = true");
  return { claude, codex };
}

function assertContinues(request) {
  const work = request.split("Work that was left without a handoff:")[1]?.slice(0, 1500) ?? "";
  assertStringIncludes(work, `Request: ${TASK}`);
  assertMatch(work, /Files changed: .*importer\.ts/);
  assertStringIncludes(work, `Still to do: ${STEPS[1]}; ${STEPS[2]}\n`);
  assert(Deno.statSync(work.match(/Transcript: (.*)/)[1]).isFile);
  return work;
}

const ENDINGS = [
  ["in mid-turn", { hang: true }, /still open and in mid-turn/],
  ["at its limit", { refuse: "Your credit balance is too low" }, /stopped at an error/],
];

for (const [where, last, said] of ENDINGS) {
  clientTest(`Codex continues what Claude Code has open ${where}`, async (world, model) => {
    const { claude, codex } = await withoutVault(world, model);
    const steps = [
      ...STEPS.map((subject) => ({ tool: "TaskCreate", input: { subject, description: subject } })),
      { tool: "Write", input: { file_path: join(world.vault, "importer.ts"), content: "stream" } },
      { tool: "TaskUpdate", input: { taskId: "1", status: "completed" } },
      last,
    ];
    model.willAnswer(...steps);
    const terminal = new Terminal(claude);
    try {
      await terminal.shows("accept edits");
      await terminal.type(TASK);
      await until("the last step", () => model.requests.length >= steps.length);
      if (last.refuse) {
        const status = async () => JSON.parse((await world.run(["status", "--json"])).out);
        await until("StopFailure", async () => (await status()).projects[0].unsaved[0]?.plan);
      }
      const [first] = await codex.requests([...EXEC, "go on"]);
      assertMatch(assertContinues(first), said);
    } finally {
      await terminal.end();
    }
  });
}

clientTest("Claude Code continues what Codex has open in mid-turn", async (world, model) => {
  const { claude, codex } = await withoutVault(world, model);
  const plan = STEPS.map((step, at) => ({ step, status: at ? "pending" : "completed" }));
  model.willAnswer(
    { tool: "exec_command", input: { cmd: "echo stream > importer.ts" } },
    { tool: "update_plan", input: { plan } },
    { hang: true },
  );
  const running = codex.spawn([...EXEC, TASK]);
  const terminal = await until("the last step", () => model.requests.length >= 3)
    .then(() => new Terminal(claude));
  try {
    await terminal.shows("accept edits");
    await terminal.type("go on");
    await until("Claude Code's request", () => model.requests.length > 3);
    assertContinues(model.requests[3]);
  } finally {
    await terminal.end();
    running.kill();
    await running.output();
  }
});
