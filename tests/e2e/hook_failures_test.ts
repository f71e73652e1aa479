import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { test, WINDOWS } from "../support/world.ts";

const HOOKS = ["prompt", "session-start", "statusline", "checkpoint"];

test("every hook exits 0 on empty, malformed, oversized and never-closed stdin", async (world) => {
  world.withProjects();
  const inputs = [
    { stdin: "" },
    { stdin: '{"prompt": ' },
    { stdin: "[1]" },
    { stdin: { prompt: 7, cwd: {}, session_id: [] } },
    { stdin: `{"prompt":"${"x".repeat(17 << 20)}"}` },
    { keepOpen: true },
  ];
  for (const hook of HOOKS) {
    for (
      const { code, err } of await Promise.all(inputs.map((input) => world.run([hook], input)))
    ) assertEquals(code, 0, `${hook}: ${err}`);
  }
  assertStringIncludes((await world.run(["prompt"], inputs[4])).out, "16 MB");
});

test("a payload is answered although stdin stays open", async (world) => {
  assertStringIncludes(
    (await world.withProjects().prompt("devx", { keepOpen: true })).context,
    "DevX Team",
  );
});

test("a payload just under the limit is answered, whatever it is made of", async (world) => {
  world.withProjects();
  for (const filler of ["}", " "]) {
    assertStringIncludes(
      (await world.prompt(`devx ${filler.repeat((16 << 20) - 1000)}.`)).context,
      "DevX Team",
    );
  }
});

test("a usage error in a hook is reported, and the hook still works", async (world) => {
  const { context, notice } = await world.withProjects().prompt("devx", { args: ["--sesion"] });
  assertStringIncludes(context, "DevX Team");
  assertStringIncludes(notice, '"--session"');
});

test("a broken config is reported once, with its file, line and fix", async (world) => {
  world.write({ "ctxhook.jsonc": '[\n  { "id": "a" }\n  { "id": "b" }\n]' });
  assertMatch((await world.prompt("a")).notice, /ctxhook\.jsonc:3: a comma is missing.*Add it/);
  assertEquals((await world.prompt("a")).out, "");
  const { code, err } = await world.run(["route", "a"]);
  assertEquals([code, err.trim().split("\n").length], [1, 1]);
});

test("one bad mapping is named and skipped, and the rest work", async (world) => {
  world.write({
    "ctxhook.jsonc": [{ id: "broken", priority: "high" }, { id: "okapi", keyword: ["x"] }],
  });
  const { context, notice } = await world.prompt("okapi");
  assertStringIncludes(context, "Matched: okapi");
  assertMatch(notice, /skipped mapping "broken".*Did you mean "keywords"/);
});

test("a missing note is named, and the others load", async (world) => {
  Deno.removeSync(join(world.withProjects().vault, "Halvora/_context.md"));
  const { context, notice } = await world.prompt("devx");
  assertStringIncludes(context, "Buildkite");
  assertStringIncludes(notice, "Halvora/_context.md: it is missing");
});

test("a note is found although its name is stored in another case or form", async (world) => {
  world.write({
    "ctxhook.jsonc": [{ id: "okapi", context: ["café/_context.md"] }],
    ["Café/_Context.md".normalize("NFD")]: "the facts",
  });
  assertStringIncludes((await world.prompt("okapi")).context, "the facts");
  assert(!(await world.run(["doctor"])).out.includes("which is missing"));
});

test("catastrophic patterns are cut off, and those with lookaheads still work", async (world) => {
  world.write({
    "ctxhook.jsonc": [{ id: "p1", patterns: ["(a+)+$", "(?=a)(a+)+$"] }, {
      id: "p2",
      patterns: ["plan(?! b).{0,40}Launch"],
    }],
  });
  const { context, notice } = await world.prompt(`plan the launch ${"a".repeat(60)}!`);
  assertStringIncludes(context, "Matched: p2");
  assertMatch(notice, /pattern of "p1" took too long/);
});

test("an unwritable state folder costs no context, and no silence", async (world) => {
  world.withProjects().write({ "../a file": "" });
  const env = { CTXHOOK_STATE_DIR: join(world.root, "a file", "state") };
  const { context, notice } = await world.prompt("devx", { env });
  assertStringIncludes(context, "Buildkite");
  assertStringIncludes(notice, "CTXHOOK_STATE_DIR");
  assertEquals((await world.prompt("what's the weather", { env })).out, "");
});

test("damaged caches and sessions are rebuilt without a word", async (world) => {
  await world.withProjects().prompt("devx");
  const [{ name }] = Deno.readDirSync(join(world.state, "v1", "vaults"));
  const state = join(world.state, "v1", "vaults", name);
  const [session] = Deno.readDirSync(join(state, "journals"));
  for (const file of ["catalog.cache", "routing.cache", `journals/${session.name}`]) {
    Deno.writeTextFileSync(
      join(state, file),
      Deno.readTextFileSync(join(state, file)).slice(0, -200),
    );
  }
  const { context, notice } = await world.prompt("the podcast");
  assertStringIncludes(context, "Matched: Podcast");
  assert(!notice.includes("ctxhook:"));
});

test("a FIFO among the notes is never opened", async (world) => {
  new Deno.Command("mkfifo", { args: [join(world.vault, "pipe.md")] }).outputSync();
  world.write({ "ctxhook.jsonc": [{ id: "okapi", context: ["pipe.md"] }] });
  assertStringIncludes((await world.prompt("okapi")).notice, "not a regular file");
}, { ignore: WINDOWS });

test("the config's limits hold just below, and refuse just above", async (world) => {
  const mappings = (count) => Array.from({ length: count }, (_, n) => ({ id: `zorb${n}` }));
  const padded = (bytes) => JSON.stringify(mappings(5)).padEnd(bytes);
  for (
    const [config, answer] of [
      [mappings(5000), /Matched: zorb4/],
      [mappings(5001), /limit of 5,000/],
      [padded(2 << 20), /Matched: zorb4/],
      [padded((2 << 20) + 1), /limit of 2 MB/],
    ]
  ) {
    assertMatch(
      (await world.write({ "ctxhook.jsonc": config }).prompt("zorb4", { session: null })).out,
      answer,
    );
  }
});

test("CTXHOOK_DEBUG gives timings and stack traces on stderr, and the same answer", async (world) => {
  const env = { CTXHOOK_DEBUG: "1" };
  const plain = await world.withProjects().prompt("devx", { session: null });
  const traced = await world.prompt("devx", { session: null, env });
  assertEquals([plain.err, traced.out], ["", plain.out]);
  assertMatch(traced.err, /\d+ ms +read the config\n[^]*\d+ ms +done\n$/);
  assertMatch((await world.run(["prompt"], { stdin: "[1]", env })).err, /payload.*\n +at /);
  assertMatch((await world.run(["ctx", "nonesuch"], { env })).err, /nonesuch.*\n +at /);
});

test("a hook that was paused for longer than it waits still reads its payload", async (world) => {
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const child = world.withProjects().spawn(["prompt"]);
  await pause(600);
  Deno.kill(child.pid, "SIGSTOP");
  await pause(2600);
  const bytes = new TextEncoder().encode(JSON.stringify({ cwd: world.vault, prompt: "devx" }));
  await ReadableStream.from([bytes]).pipeTo(child.stdin);
  Deno.kill(child.pid, "SIGCONT");
  assertStringIncludes(new TextDecoder().decode((await child.output()).stdout), "DevX Team");
}, { ignore: WINDOWS });
