import {
  assert,
  assertEquals,
  assertMatch,
  assertNotMatch,
  assertStringIncludes,
} from "@std/assert";
import { join } from "@std/path";
import * as fc from "fast-check";
import { describeUnsavedWork } from "../../lib/inject/unsaved_work.ts";
import { test } from "../support/world.ts";

const HEADING = "left without a handoff";
const SHELL = { name: "Bash", input: { command: "./script" } };

function vault(world) {
  const project = (id, folder) => ({ id, keywords: [id], context: [`${folder}/_context.md`] });
  return world.write({
    "ctxhook.json": {
      mappings: [project("okapi", "Okapi"), project("zorvik", "Zorvik"), project("quill", "Quill")],
      limits: { checkpointMs: 1400 },
    },
    "Okapi/_context.md": "# Okapi",
    "Okapi/old/rates.md": "Rates",
    "Zorvik/_context.md": "# Zorvik",
    "Quill/_context.md": "---\nprivate: true\n---\n# Quill",
  });
}

/** A session of Claude Code, as its hooks and its transcript show it. */
function session(world, id, options = {}) {
  options = { session: id, ...options };
  const transcript_path = join(world.root, `${id}.jsonl`);
  const log = (line) =>
    Deno.writeTextFileSync(transcript_path, `${JSON.stringify(line)}\n`, { append: true });
  const checkpoint = (fields) => world.hook("checkpoint", { transcript_path, ...fields }, options);
  return {
    checkpoint,
    /** `act` is what the tool does to the disk. */
    async turn(prompt, tool, act, stop = {}) {
      await world.prompt(prompt, options);
      log({ type: "user", message: { content: prompt } });
      if (tool) log({ type: "assistant", message: { content: [{ type: "tool_use", ...tool }] } });
      await act?.();
      await checkpoint({ hook_event_name: "Stop", last_assistant_message: "All done.", ...stop });
    },
    end: () => checkpoint({ hook_event_name: "SessionEnd" }),
  };
}

let loads = 0;
const load = async (world, id, options) =>
  (await world.run(["ctx", id, "--session", `load ${loads++}`], options)).out;

test("work by a tool and by the shell comes with its project until a handoff", async (world) => {
  const first = session(vault(world), "a");
  const edit = { name: "Write", input: { file_path: join(world.vault, "Okapi/plan.md") } };
  await first.turn("plan the okapi launch", edit, () => world.write({ "Okapi/plan.md": "Plan" }));
  await first.turn("now tidy up", SHELL, () => {
    world.write({ "Okapi/new name.md": "", ".obsidian/workspace.json": "{}" });
    Deno.removeSync(join(world.vault, "Okapi/old/rates.md"));
  });
  await first.end();
  await world.start("startup", { session: "b" });
  await world.prompt("good morning", { session: "b" });

  const { context } = await world.prompt("back to okapi", { session: "c" });
  const files = context.match(/Files changed: (.*)/)[1].split(", ");
  assertEquals(files.sort(), ["Okapi/new name.md", "Okapi/old", "Okapi/plan.md"]);
  assertMatch(context, /plan the okapi launch\n.*now tidy up\n.*Last reply: All done/);
  assertStringIncludes(await load(world, "okapi"), "now tidy up");
  assert(!(await load(world, "zorvik")).includes(HEADING));

  await world.run(["handoff", "zorvik", "--done", "Other work"]);
  assertStringIncludes(await load(world, "okapi"), "now tidy up");
  // A save covers only what its author was shown.
  assertMatch((await world.run(["handoff", "okapi", "--done", "Unaware"])).err, /1 other session/);
  assertStringIncludes(await load(world, "okapi"), "now tidy up");
  await world.run(["status", "okapi"]);
  await world.run(["handoff", "okapi", "--done", "Planned"]);
  assert(!(await load(world, "okapi")).includes(HEADING));
});

test("in a repository, commits and removals count, and ignored files do not", async (world) => {
  const cwd = world.folder("code");
  const write = (...names) => names.forEach((name) => world.write({ [join(cwd, name)]: name }));
  vault(world).write({ [join(cwd, ".gitignore")]: "dist\n" });
  write("lib/gone.ts");
  for (const args of [["init"], ["add", "."], ["commit", "-m", "Start"]]) world.git(cwd, ...args);
  write("earlier.ts");
  const first = session(world, "a", { cwd, env: { CTXHOOK_VAULT: world.vault } });
  await world.run(["ctx", "okapi", "--session", "a", "--vault", world.vault], { cwd });
  await first.turn("split the parser", SHELL, () => {
    write("committed.ts", "src/é b.ts", "dist/out.js");
    world.git(cwd, "add", "committed.ts");
    world.git(cwd, "commit", "-m", "Split");
    Deno.removeSync(join(cwd, "lib/gone.ts"));
  });
  const files = (await load(world, "okapi")).match(/Files changed: (.*)/)[1].split(", ");
  const names = files.map((file) => file.slice(cwd.length + 1).normalize());
  assertEquals(names.sort(), ["committed.ts", "lib/gone.ts", "src/é b.ts"]);
});

test("what a background subagent changes after the turn is found too", async (world) => {
  const first = session(vault(world), "a");
  const background_tasks = [{ type: "subagent", status: "running" }];
  await first.turn("check the okapi links", { name: "Agent" }, undefined, { background_tasks });
  world.write({ "Okapi/links.md": "Checked" });
  await first.end();
  assertStringIncludes(await load(world, "okapi"), "Files changed: Okapi/links.md");
});

test("a question is not work, and neither is the user's own editing", async (world) => {
  const first = session(vault(world), "a");
  await first.turn("where does okapi stand", undefined, () => world.write({ "Okapi/a.md": "" }));
  world.write({ "Okapi/b.md": "" });
  await first.turn("and the rates", SHELL);
  assert(!(await load(world, "okapi")).includes(HEADING));
  await first.turn("so we drop the sea route");
  await first.end();
  const block = await load(world, "okapi");
  assertStringIncludes(block, "so we drop the sea route");
  assertNotMatch(block, /Files changed/);
});

test("of two sessions at once, neither is given the other's changes", async (world) => {
  const [first, second] = ["a", "b"].map((id) => session(vault(world), id));
  await first.turn("price the okapi route", SHELL, async () => {
    await second.turn("fire the zorvik kiln", SHELL, () => world.write({ "Zorvik/kiln.md": "" }));
  });
  const block = await load(world, "zorvik");
  assertStringIncludes(block, "Zorvik/kiln.md");
  assertNotMatch(block, /okapi route/);
});

test("work that follows a handoff outlasts a longer turn around both", async (world) => {
  const [slow, quick] = ["a", "b"].map((id) => session(vault(world), id));
  await slow.turn("think about okapi", undefined, async () => {
    await world.run(["handoff", "okapi", "--done", "Priced"]);
    await quick.turn("add the okapi map", SHELL, () => world.write({ "Okapi/map.md": "" }));
  });
  assertStringIncludes(await load(world, "okapi"), "add the okapi map");
});

test("the request of a turn that never ended comes with its project", async (world) => {
  const env = { CTXHOOK_NOW: new Date(Date.now() - 3_600_000).toISOString() };
  await vault(world).prompt("migrate the okapi tables", { env });
  assertMatch(await load(world, "okapi"), /has not ended\n.*migrate the okapi tables/);
});

test("a handoff that could not reach the state folder counts; a ticked box does not", async (world) => {
  const elsewhere = { env: { CTXHOOK_STATE_DIR: world.folder("other") } };
  const yesterday = new Date(Date.now() - 86_400_000).toISOString();
  const note = "Okapi/_last-session.md";
  vault(world).write({ [note]: `---\nupdated: ${yesterday}\n---\n## Next\n- [ ] Call\n` });
  const first = session(world, "a");
  await first.turn("draft the okapi offer", SHELL, () => {
    world.write({ "Okapi/offer.md": "", [note]: world.read(note).replace("[ ]", "[x]") });
  });
  assertStringIncludes(await load(world, "okapi"), "Files changed: Okapi/offer.md\n");
  await first.turn(
    "save it",
    SHELL,
    () => world.run(["handoff", "okapi", "--done", "x"], elsewhere),
  );
  assert(!(await load(world, "okapi")).includes(HEADING));
});

test("a private project's work reaches no brief and no other project", async (world) => {
  const first = session(vault(world), "a");
  await world.run(["ctx", "quill", "--session", "a"]);
  await first.turn("write SECRET one", SHELL, () => world.write({ "Quill/SECRET.md": "" }));
  await world.run(["ctx", "okapi", "--session", "a"]);
  await first.turn("copy SECRET two", SHELL, () => world.write({ "Okapi/copy.md": "" }));
  await first.end();
  const brief = (await world.start("startup", { session: "b" })).context;
  for (const text of [brief, await load(world, "okapi")]) {
    assertStringIncludes(text, "Okapi/copy.md");
    assertNotMatch(text, /SECRET|quill/i);
  }
  assertStringIncludes(await load(world, "quill"), "write SECRET one");
});

test("a note that was marked private since takes its requests with it", async (world) => {
  const first = session(vault(world), "a");
  await first.turn("note the okapi SECRET", SHELL, () => world.write({ "Okapi/pay.md": "90k" }));
  assertStringIncludes(await load(world, "okapi"), "SECRET");
  world.write({ "Okapi/pay.md": "---\nprivate: true\n---\n90k" });
  assertNotMatch(await load(world, "okapi"), /SECRET|pay\.md/);
});

test("only a project that was chosen, handed off or edited was last worked on", async (world) => {
  const resumed = async (id) =>
    (await world.prompt("pick up where we left off", { session: id })).context;
  await load(vault(world), "okapi");
  const first = session(world, "a");
  await first.turn("what is zorvik");
  assertStringIncludes(await resumed("b"), "# Okapi");
  await first.turn("add a glaze list", SHELL, () => world.write({ "Zorvik/glazes.md": "" }));
  assertStringIncludes(await resumed("c"), "# Zorvik");
});

Deno.test("unsaved work fits any room, and keeps the first request and the last reply", async () => {
  const text = fc.string({ minLength: 1, maxLength: 220, size: "max" });
  const work = fc.record({
    at: fc.constant(0),
    open: fc.boolean(),
    projects: fc.constant([]),
    files: fc.array(fc.record({ label: fc.stringMatching(/^\/[a-z]{1,40}$/) }), {
      maxLength: 60,
      size: "max",
    }),
    requests: fc.array(text.map((rest) => `ask ${rest}`), { minLength: 1, maxLength: 12 }),
    reply: text,
  });
  const sessions = fc.array(work, { minLength: 1, maxLength: 30 });
  const property = fc.property(sessions, fc.nat(3000), (all, chars) => {
    const shown = describeUnsavedWork(all, 0, chars);
    assert(shown.length <= chars);
    if (chars >= 1000) assertMatch(shown, /Request: ask[^]*Last reply/);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
