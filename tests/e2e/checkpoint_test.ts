import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { Journal, journalName } from "../../lib/journal/journal.ts";
import { test, WINDOWS } from "../support/world.ts";

/** A session whose client is a real process, so that it can be killed. */
function session(world, id) {
  const client = new Deno.Command(Deno.execPath(), {
    args: ["eval", "setTimeout(() => {}, 120_000)"],
    env: world.env,
    clearEnv: true,
  }).spawn();
  const options = { session: id, env: { CLAUDE_PID: String(client.pid) } };
  const transcript_path = join(world.root, `${id}.jsonl`);
  const log = (line) =>
    Deno.writeTextFileSync(transcript_path, `${JSON.stringify(line)}\n`, { append: true });
  return {
    log,
    env: options.env,
    start: () => world.start("startup", options),
    prompt(text) {
      log({ type: "user", message: { content: text } });
      return world.prompt(text, options);
    },
    edit(name) {
      world.write({ [name]: "" });
      const call = {
        type: "tool_use",
        id: name,
        name: "Edit",
        input: { file_path: join(world.vault, name) },
      };
      log({ type: "assistant", timestamp: new Date().toISOString(), message: { content: [call] } });
    },
    async checkpoint(hook_event_name, last_assistant_message) {
      const fields = { hook_event_name, transcript_path, last_assistant_message };
      const { out, err } = await world.hook("checkpoint", fields, options);
      assertEquals([out, err], ["", ""]);
    },
    async kill() {
      client.kill("SIGKILL");
      await client.status;
    },
  };
}

/** In a vault, work on no project is told once. With none, it is told until a handoff covers it. */
const VAULT = { "ctxhook.json": { brief: ["checkpoint"] } };

let briefs = 0;
async function nextBrief(world, given) {
  const options = { session: `next ${briefs++}`, ...given };
  const { context } = await world.start("startup", options);
  // A brief counts as told once a prompt has brought it to a model.
  await world.prompt("hello?", options);
  await world.hook("checkpoint", { hook_event_name: "SessionEnd" }, options);
  return context;
}

test(
  "a session killed in its first turn is reported once, to an attended session in its folder",
  async (world) => {
    const first = session(world.write(VAULT), "a");
    await first.prompt("migrate the billing tables, password: hunter22");
    assertEquals(await nextBrief(world), "");
    await first.kill();
    assertEquals(await nextBrief(world, { cwd: world.folder("elsewhere") }), "");
    assertEquals(await nextBrief(world, { env: { CLAUDE_CODE_SESSION_ATTENDED: "0" } }), "");
    assertStringIncludes((await world.run(["session-start"])).out, "died");
    assertMatch(
      await nextBrief(world),
      /died[^]*migrate the billing tables, password: \[redacted\]$/,
    );
    assertEquals(await nextBrief(world), "");
  },
);

test(
  "the report has the project, the files, the last requests and the last reply",
  async (world) => {
    const mappings = [{ id: "blog", name: "Blog", keywords: ["blog"], folder: "Blog" }];
    const first = session(
      world.write({ "ctxhook.json": { mappings, brief: ["checkpoint"] } }),
      "a",
    );
    await first.prompt("fix the blog");
    first.edit("early.md");
    first.log({ type: "api-request", body: "x".repeat(3 << 20) });
    await first.checkpoint("Stop", "Fixed.");
    await first.prompt("and the feed");
    first.edit("feed.xml");
    await first.checkpoint("Stop", "The feed is next.");
    await first.prompt("now publish");
    await first.kill();
    assertEquals((await nextBrief(world)).split("\n").slice(3), [
      "- A session on Blog 0m ago, which died",
      "  Files changed: early.md, feed.xml",
      "  Request: fix the blog",
      "  Request: and the feed",
      "  Request: now publish",
      "  Last reply: The feed is next.",
      `  Transcript: ${join(world.root, "a.jsonl")}`,
    ]);
  },
);

test(
  "a session is not reported if it had no prompts, only talked, or handed off",
  async (world) => {
    const [idle, talker, tidy] = ["a", "b", "c"].map((id) => session(world, id));
    await idle.start();
    await talker.prompt("what is a monad");
    await talker.checkpoint("Stop", "A monoid.");
    await talker.checkpoint("SessionEnd");
    await tidy.prompt("edit and hand off");
    tidy.edit("a.md");
    await world.run(["handoff", "--session", "c", "--done", "Edited"]);
    await tidy.checkpoint("Stop", "Saved.");
    for (const each of [idle, talker, tidy]) await each.kill();
    assert(!/a handoff|no handoff/.test(await nextBrief(world)));
  },
);

test("edits after the last handoff are reported when the session ends", async (world) => {
  const first = session(world, "a");
  await first.prompt("edit twice");
  first.edit("before.md");
  await world.run(["handoff", "--session", "a", "--done", "Edited"]);
  first.edit("after.md");
  await first.checkpoint("SessionEnd");
  const brief = await nextBrief(world);
  await first.kill();
  assertMatch(
    brief,
    /without a handoff:\n.*\n {2}Files changed: after.md\n {2}Request: edit twice/,
  );
});

test("a handoff that could not tell its session still counts", async (world) => {
  const first = session(world, "a");
  await first.prompt("edit and hand off");
  first.edit("a.md");
  await world.run(["handoff", "--done", "Edited"], {
    env: { CTXHOOK_STATE_DIR: world.folder("other") },
  });
  await first.checkpoint("SessionEnd");
  await first.kill();
  assert(!(await nextBrief(world)).includes("without a handoff"));
});

test("with no process id, a session was last active and never died", async (world) => {
  const env = { CTXHOOK_NOW: new Date(Date.now() - 3.1 * 3_600_000).toISOString() };
  await world.prompt("tune the index", { args: ["--host", "codex"], env });
  const brief = await nextBrief(world);
  assertMatch(brief, /3h ago, whose last turn has not ended[^]*tune the index/);
  assert(!brief.includes("died"));
});

test("of many unfinished sessions three are told, and the rest do not trail into later briefs", async (world) => {
  world.write(VAULT);
  for (const id of "abcde") await world.prompt(`work ${id}`, { session: id });
  assertMatch(
    await nextBrief(world),
    /work e[^]*work d[^]*work c\n- And 2 earlier sessions/,
  );
  assertEquals(await nextBrief(world), "");
});

test("a transcript that is missing, a folder or garbage costs only what it held", async (world) => {
  await world.write({ garbage: new Uint8Array(999).map((_, at) => at * 7) }).prompt("the request");
  for (const text of ["go on", "and more"]) await world.prompt(text);
  for (const name of ["missing", ".", "garbage"]) {
    const fields = { transcript_path: join(world.vault, name), last_assistant_message: name };
    assertEquals((await world.hook("checkpoint", fields)).out, "");
  }
  assertMatch(await nextBrief(world), /Request: the request\n[^]*Last reply: garbage/);
});

test("a session with no prompts does not use up the report of a crash", async (world) => {
  world.write(VAULT);
  const [crashed, closed, killed, real] = ["a", "b", "c", "d"].map((id) => session(world, id));
  await crashed.prompt("sort the seed packets");
  await crashed.kill();
  assertStringIncludes((await closed.start()).context, "seed packets");
  await closed.checkpoint("SessionEnd");
  assertStringIncludes((await killed.start()).context, "seed packets");
  await killed.kill();
  assertStringIncludes((await real.start()).context, "seed packets");
  await real.prompt("good morning");
  await real.checkpoint("SessionEnd");
  for (const each of [closed, real]) await each.kill();
  assertEquals(await nextBrief(world), "");
});

test("a process id that has been reused is not a live session", async (world) => {
  const first = session(world, "a");
  await first.prompt("sort the seed packets");
  assertEquals(await nextBrief(world), "");
  // Now the session last wrote an hour before the process with its id began.
  const [{ name }] = Deno.readDirSync(join(world.state, "v1", "vaults"));
  const earlier = new Date(Date.now() - 3_600_000);
  Deno.utimeSync(
    new Journal(join(world.state, "v1", "vaults", name), journalName("a")).file,
    earlier,
    earlier,
  );
  const brief = await nextBrief(world);
  await first.kill();
  assertMatch(brief, /died[^]*seed packets/);
  // Windows' tasklist does not say when a process began.
}, { ignore: WINDOWS });

test("a shell that cannot see its own client takes no session for dead", async (world) => {
  const [other, own] = ["a", "b"].map((id) => session(world, id));
  await other.prompt("sort the seed packets");
  await own.start();
  await other.kill();
  const preview = async () =>
    (await world.run(["session-start"], { env: { CLAUDE_CODE_SESSION_ID: "b", ...own.env } })).out;
  assertStringIncludes(await preview(), "died");
  // This is how it looks inside a sandbox: neither client is among the processes.
  await own.kill();
  assertMatch(await preview(), /whose last turn has not ended/);
});

test("the notes come again after Gemini CLI has compressed the chat by itself", async (world) => {
  const options = { args: ["--host", "gemini"] };
  const prompt = async (text) => (await world.prompt(text, options)).context;
  world.write({ "ctxhook.json": [{ id: "okapi", context: ["a.md"] }], "a.md": "The facts" });
  assertStringIncludes(await prompt("okapi"), "The facts");
  assertEquals(await prompt("go on"), "");
  const lines = [
    { type: "user", content: [{ text: "<state_snapshot>So far</state_snapshot>" }] },
    { type: "info", content: "Context compressed from 86% to 0%." },
    { type: "user", content: [{ text: "go on" }] },
  ];
  const transcript_path = join(world.root, "chat.jsonl");
  world.write({ [transcript_path]: lines.map((line) => `${JSON.stringify(line)}\n`).join("") });
  await world.hook("checkpoint", { hook_event_name: "AfterAgent", transcript_path }, options);
  assertStringIncludes(await prompt("and then"), "The facts");
  assert(!(await nextBrief(world)).includes("state_snapshot"));
});
