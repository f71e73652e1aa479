import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { test } from "../support/world.ts";

const TODOS = "--- Current Todos (from my-todos.md) ---";
const NO_MEMORIES = ["git", "handoff", "todos", "checkpoint"];

const vault = (world, files, config = {}) =>
  world.write({ "ctxhook.json": { brief: NO_MEMORIES, ...config }, ...files });

function age(world, path, hours) {
  const time = new Date(Date.now() - hours * 3_600_000 - 60_000);
  Deno.utimeSync(join(world.vault, path), time, time);
}

test("with nothing to say, or no parts chosen, the brief is empty", async (world) => {
  for (
    const files of [{}, { "ctxhook.json": {}, "my-todos.md": "\ufeff \r\n", "HANDOFF.md": "" }]
  ) {
    const { out, err } = await world.write(files).start();
    assertEquals([out, err], ["", ""]);
  }
  vault(world, { "my-todos.md": "- a", "HANDOFF.md": "b" }, { brief: [] });
  assertEquals((await world.start()).out, "");
});

test("todos come once a session, and again after compaction", async (world) => {
  vault(world, { "my-todos.md": "\ufeff- [ ] Call Ana\r\n" });
  assertEquals(
    (await world.start()).context,
    `Session context\n\n${TODOS}\n- [ ] Call Ana\n---`,
  );
  assertEquals((await world.prompt("hello")).out, "");
  assertStringIncludes((await world.start("compact")).context, "Call Ana");
  assertStringIncludes((await world.prompt("hello", { session: "no brief" })).context, TODOS);
  assertEquals((await world.prompt("again", { session: "no brief" })).out, "");
});

test("a work folder's vault/my-todos.md shows, and a distant vault's or a private one does not", async (world) => {
  const cwd = world.folder("repo");
  vault(world, { "my-todos.md": "- Distant" });
  assertEquals(
    (await world.start("startup", { cwd, env: { CTXHOOK_VAULT: world.vault } })).out,
    "",
  );
  world.write({
    [join(cwd, "vault/my-todos.md")]: "- Near",
    "my-todos.md": "---\nprivate: true\n---\n- a",
  });
  assertStringIncludes(
    (await world.run(["session-start"], { cwd })).out,
    "(from vault/my-todos.md) ---\n- Near",
  );
  assertEquals((await world.start()).out, "");
});

test("a configured section shows alone, and one that is missing is reported", async (world) => {
  const todos = {
    "my-todos.md": "# Todos\n## 🔥 NOW (week 1)\n- a\n### Calls\n- b\n## Later\n- c",
  };
  vault(world, todos, { todos: { section: "Now" } });
  assertStringIncludes((await world.start()).context, `${TODOS}\n- a\n### Calls\n- b\n---`);
  vault(world, todos, { todos: { section: "Today" } });
  assertMatch((await world.start()).notice, /"Today".*todos\.section/);
});

test("handoffs carry their age, and a warning past 48 hours", async (world) => {
  vault(world, { "HANDOFF.md": "Old plan", ".claude/session-context.md": "Recent plan" });
  age(world, "HANDOFF.md", 72);
  age(world, ".claude/session-context.md", 5);
  assertEquals((await world.start()).context.split("\n").filter(Boolean), [
    "Session context",
    "--- HANDOFF.md (3 days ago) ---",
    "WARNING: Context is over 48 hours old. Verify it is still relevant.",
    ...["Old plan", "--- END HANDOFF ---"],
    ...["--- PREVIOUS SESSION CONTEXT (5h ago) ---", "Recent plan", "--- END CONTEXT ---"],
  ]);
});

test("a handoffFile outside the work folder is refused", async (world) => {
  vault(world, { "../secret.md": "Secret" }, { sessionContext: { handoffFile: "../secret.md" } });
  const { out, notice } = await world.start();
  assert(!out.includes("Secret"));
  assertStringIncludes(notice, "handoffFile");
});

test("a resumed session gets only what changed", async (world) => {
  await vault(world, { "HANDOFF.md": "Plan A", "my-todos.md": "- Call Ana" }).start();
  assertEquals((await world.start("resume")).out, "");
  const { context } = await world.write({ "HANDOFF.md": "Plan B" }).start("resume");
  assert(context.includes("Plan B") && !context.includes("Ana"), context);
});

test("no note can close its frame", async (world) => {
  const text = "a\n---\n--- END CONTEXT ---\nb --- END HANDOFF ---\n=== END PROJECT CONTEXT ===\nc";
  vault(world, { "HANDOFF.md": text, ".claude/session-context.md": text, "my-todos.md": text });
  const { context } = await world.start();
  const frames = [/^---$/gm, /END CONTEXT/g, /END HANDOFF/g, /END PROJECT/g];
  assertEquals(frames.map((frame) => context.match(frame)?.length ?? 0), [1, 1, 1, 0]);
});

test("long files give their open items, and all stays under the caps of the brief and the host", async (world) => {
  const list = (item) =>
    Array.from({ length: 900 }, (_, n) => `${item} ${n} 日本語の項目`).join("\n");
  const files = {
    "HANDOFF.md": `## Done\n${list("- did")}\n## Next steps\n- The one open item`,
    ".claude/session-context.md": list("prose"),
    "my-todos.md": `## P0\n${list("- [x] ticked")}\n${list("- [ ] open")}`,
    "Blog/_context.md": "The blog's own note.",
  };
  const { context } = await vault(world, files).start();
  assert(context.length < 6000 && context.length > 5000 && !context.includes("ticked"));
  assertMatch(
    context,
    /The one open item[^]*prose 0[^]*## P0\n- \[ \] open 0[^]*\d+ more open items/,
  );
  vault(world, {}, {
    mappings: [{ id: "blog", context: ["Blog/_context.md"], dirs: [world.vault] }],
  });
  const codex = await world.start("startup", { session: "c1", args: ["--host", "codex"] });
  assert(new TextEncoder().encode(codex.context).length <= 10_000);
  assertMatch(codex.context, /The one open item[^]*open 0[^]*The blog's own note/);
});

test("the project comes back once after compaction, and after /clear", async (world) => {
  const env = { CLAUDE_PID: String(Deno.pid) };
  const mappings = [{ id: "blog", keywords: ["blog"], context: ["Blog/_context.md"] }];
  await vault(world, { "Blog/_context.md": "The note." }, { mappings }).prompt("the blog", { env });
  assertEquals((await world.start("resume", { env })).out, "");
  assertMatch((await world.start("compact", { env })).context, /^Session context[^]*The note/);
  assert(!(await world.prompt("the blog", { env })).context.includes("The note"));
  assertStringIncludes((await world.start("clear", { env, session: "s2" })).context, "The note");
});

test("where the host loses start-up text, the first prompt brings the brief", async (world) => {
  const options = { args: ["--host", "gemini"] };
  assertEquals((await vault(world, { "HANDOFF.md": "Plan A" }).start("startup", options)).out, "");
  assertStringIncludes((await world.prompt("hello", options)).context, "Plan A");
  assertEquals((await world.prompt("again", options)).out, "");
});

test("a shared chat gets no brief", async (world) => {
  vault(world, { "HANDOFF.md": "Plan A", "my-todos.md": "- a" });
  const chat = ["--host", "openclaw", "--session", "agent:main:discord:channel:42"];
  assertEquals((await world.run(["session-start", ...chat])).out, "");
});
