import { assertEquals, assertMatch, assertNotMatch, assertStringIncludes } from "@std/assert";
import { test } from "../support/world.ts";

async function onZorvik(world, options) {
  world.write({
    "ctxhook.jsonc": { discover: true },
    "Projects/Zorvik.md": "The kiln fires at cone six.",
    "Projects/Quellan.md": "The ferry leaves from pier nine.",
    "Projects/Clinic.md": "---\nprivate: true\n---\nThe quokka diagnosis.",
    "my-todos.md": "- [ ] Buy oat milk",
  });
  assertStringIncludes((await world.prompt("plan zorvik", options)).context, "cone six");
}

async function assertParentUntouched(world, options) {
  const line = await world.run(["statusline", "--session", "s1", "--format", "{project}"]);
  assertEquals(line.out, "Zorvik\n");
  assertEquals((await world.prompt("go on", options)).context, "");
  assertStringIncludes((await world.prompt("now plan quellan", options)).context, "pier nine");
}

test("a subagent's task and shell change nothing of its parent's in Codex", async (world) => {
  const codex = { args: ["--host", "codex"] };
  await onZorvik(world, codex);
  const task = (prompt) => world.hook("prompt", { prompt, agent_id: "a1" }, codex);
  assertStringIncludes((await task("count the quellan tickets")).context, "pier nine");
  const env = { CODEX_SESSION_ID: "s1", CODEX_THREAD_ID: "a1" };
  await task("$ctx clinic");
  assertNotMatch((await world.run(["ctx", "clinic"], { env })).out, /quokka/);
  await world.run(["ctx", "--clear"], { env });
  await assertParentUntouched(world, codex);
});

test("a subagent's commands and compaction change nothing of its parent's in Claude Code", async (world) => {
  await onZorvik(world);
  const sub = { agent_id: "a1" };
  const { context } = await world.hook("session-start", { ...sub, source: "compact" });
  assertMatch(context, /Zorvik/);
  assertNotMatch(context, /oat milk/);
  await world.hook("checkpoint", { ...sub, hook_event_name: "PreCompact" });
  for (const command of ["ctxhook ctx quellan", "ctxhook handoff quellan --next Count --clear"]) {
    const call = {
      ...sub,
      hook_event_name: "PreToolUse",
      tool_name: "Bash",
      tool_input: { command },
    };
    const { updatedInput } = JSON.parse((await world.hook("approve", call)).out).hookSpecificOutput;
    const { code } = await world.run(updatedInput.command.split(" ").slice(1), {
      env: { CLAUDE_CODE_SESSION_ID: "s1" },
    });
    assertEquals(code, 0);
  }
  await assertParentUntouched(world);
});
