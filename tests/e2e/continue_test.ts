import { assertEquals, assertMatch, assertNotMatch, assertStringIncludes } from "@std/assert";
import { join, resolve } from "@std/path";
import { test } from "../support/world.ts";

/** A session of Claude Code that has been asked something, and has not ended its turn. */
async function asked(world, prompt, options = {}) {
  const transcript_path = join(world.root, `${options.session ?? "s1"}.jsonl`);
  const log = (line) =>
    Deno.writeTextFileSync(transcript_path, `${JSON.stringify(line)}\n`, { append: true });
  await world.hook("prompt", { prompt, transcript_path }, options);
  log({ type: "user", message: { content: prompt } });
  const use = (name, input) =>
    log({ type: "assistant", message: { content: [{ type: "tool_use", name, input }] } });
  return {
    log,
    transcript_path,
    plan: (...todos) =>
      use("TodoWrite", { todos: todos.map(([content, status]) => ({ content, status })) }),
    write(path) {
      const file_path = resolve(world.vault, path);
      world.write({ [file_path]: "x" });
      use("Write", { file_path });
    },
    stop: (fields) => world.hook("checkpoint", { transcript_path, ...fields }, options),
  };
}

const brief = async (world, session, cwd) =>
  (await world.start("startup", { session, cwd })).context;

test("an interrupted turn is reported with no vault until a handoff covers it", async (world) => {
  const first = await asked(world, "move to bigint");
  first.plan(["Change the type", "completed"], ["Backfill", "pending"]);
  first.write("cents.ts");
  const text = `${"The serializer needs care. ".repeat(200)}Remaining: migration 0042`;
  first.log({ type: "assistant", message: { content: [{ type: "text", text }] } });
  first.log({ type: "user", message: { content: "[Request interrupted by user]" } });
  for (const session of ["b", "c"]) {
    const work = await brief(world, session);
    assertMatch(
      work,
      /interrupted.*\n.*cents\.ts\n.*move to bigint\n.*0042\n {2}Still to do: Backfill\n/,
    );
    assertStringIncludes(work, `Transcript: ${first.transcript_path}`);
    await world.prompt("hello", { session });
    await world.hook("checkpoint", { last_assistant_message: "Hello." }, { session });
  }
  await world.run(["handoff", "--session", "c", "--next", "Backfill"]);
  assertNotMatch(await brief(world, "d"), /bigint/);
});

test("a turn that ends in an error is work, and the error is not its reply", async (world) => {
  const first = await asked(world, "move to bigint");
  await first.stop({ hook_event_name: "StopFailure", last_assistant_message: "API Error: 429" });
  await first.stop({ hook_event_name: "SessionEnd" });
  const work = await brief(world, "b");
  assertMatch(work, /stopped at an error.*\n.*move to bigint/);
  assertNotMatch(work, /429/);
});

test("a save in one worktree does not cover the work in another", async (world) => {
  const cwd = join(world.root, "tree");
  const steps = [["init"], ["commit", "--allow-empty", "-m", "x"], [
    "worktree",
    "add",
    "-b",
    "red",
    cwd,
  ]];
  for (const step of steps) world.git(world.vault, ...step);
  const first = await asked(world, "mend the parser", { cwd });
  first.write(join(cwd, "parser.ts"));
  await first.stop({ last_assistant_message: "Half done." });
  assertStringIncludes(await brief(world, "b"), "A session (branch red)");
  await world.run(["handoff", "--session", "b", "--done", "Released"]);
  assertStringIncludes(await brief(world, "c", cwd), "mend the parser");
});

const WAYS_IN = {
  opened: ["ctx", "quill", "--session", "s1"],
  "saved to": ["handoff", "quill", "--session", "s1", "--next", "SECRET"],
};

for (const [how, args] of Object.entries(WAYS_IN)) {
  test(`a session that ${how} a private project keeps its plan and transcript`, async (world) => {
    world.write({
      "ctxhook.json": { discover: true },
      "Projects/Okapi/Okapi.md": "A ferry.",
      "Projects/Quill/Quill.md": "---\nprivate: true\n---\nA novel.",
    });
    assertEquals((await world.run(args)).code, 0);
    await world.run(["ctx", "okapi", "--session", "s1"]);
    const first = await asked(world, "copy the SECRET");
    first.plan(["Hide the SECRET", "pending"]);
    first.write("Projects/Okapi/copy.md");
    const status = async () => (await world.run(["status", "--json", "--session", "c"])).out;
    for (const text of [await brief(world, "b"), await status()]) {
      assertStringIncludes(text, "copy.md");
      assertNotMatch(text, /SECRET|quill|jsonl/i);
    }
  });
}

test("with no vault, a private handoff's history stays out of recall and log", async (world) => {
  world.git(world.vault, "init");
  for (const word of ["SECRET", "later"]) {
    await world.run(["handoff", "--done", `${word} work`], {
      stdin: `## Status\nThe ${word} plan`,
    });
  }
  const all = async () =>
    (await Promise.all(
      [["recall", "plan"], ["log"], ["status"]].map((args) =>
        world.run([...args, "--session", "a"])
      ),
    )).map(({ out }) => out).join();
  assertMatch(await all(), /SECRET plan[^]*SECRET work/);
  world.write({ "HANDOFF.md": world.read("HANDOFF.md").replace("---\n", "---\nprivate: true\n") });
  assertNotMatch(await all(), /SECRET|later/);
});
