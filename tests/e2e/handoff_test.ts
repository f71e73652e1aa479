import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { PROGRAM, test, WINDOWS } from "../support/world.ts";

const NOTE = "Blog/_last-session.md";
const UNIX = { ignore: WINDOWS };

function twoProjects(world) {
  const mappings = ["Blog", "Taxes"].map((name) => (
    { id: name.toLowerCase(), name, keywords: [name], context: [`${name}/_context.md`] }
  ));
  return world.write({
    "ctxhook.json": { mappings, ownerChats: [] },
    "Blog/_context.md": "The blog.",
    "Taxes/_context.md": "The taxes.",
  });
}

async function handoff(world, args, options) {
  const result = await world.run(["handoff", ...args], options);
  assertEquals(result.code, 0, result.err);
  return result;
}

async function openItems(world, ...args) {
  return JSON.parse((await handoff(world, [...args, "--show", "--json"])).out).items;
}

const texts = (items) => items.map(({ text }) => text);
const names = (folder) => [...Deno.readDirSync(folder)].map(({ name }) => name).sort();

/** The text of a failed handoff, from wherever its error says that it is. */
function rescued({ code, out, err }) {
  assertEquals([code, err.trimEnd().split("\n").length], [1, 1], err);
  const kept = err.match(/kept in (.+\.md);/)?.[1];
  return kept ? Deno.readTextFileSync(kept) : out;
}

test("a handoff has the text as it was written, its time, branch and commit, and prints its path", async (world) => {
  twoProjects(world).git(world.vault, "init");
  world.git(world.vault, "commit", "--allow-empty", "-m", "First");
  world.git(world.vault, "pack-refs", "--all");
  const { out, err } = await handoff(world, ["blog", "--next", "Verify totals (1,200 rows)"], {
    stdin: "  ## Completed\r\n  - Drafted\r\n",
    env: { CTXHOOK_NOW: "2031-05-06T07:08:09Z" },
  });
  assertEquals([out.trim(), err], [join(world.vault, NOTE), ""]);
  assertEquals(world.read(NOTE).replaceAll('"', "").split("\n").filter(Boolean), [
    ...["---", "updated: 2031-05-06T07:08:09Z", "branch: main"],
    ...[
      `commit: ${world.git(world.vault, "rev-parse", "HEAD")}`,
      "project: [[Blog/_context]]",
      "---",
      "# Last session: Blog",
    ],
    ...["## Completed", "- Drafted", "## Next actions"],
    "- [ ] Verify totals (1,200 rows) (since 2031-05-06)",
  ]);
});

test("open items outlast the days, are flagged when old, and close by id", async (world) => {
  const at = (day) => ({ env: { CTXHOOK_NOW: `2031-${day}T12:00:00Z` } });
  await handoff(
    twoProjects(world),
    ["blog", "--done", "Monday's work", "--defer", "RSS"],
    at("01-06"),
  );
  await handoff(world, ["blog", "--done", "More of it", "--next", "Post"], at("01-06"));
  assertMatch(world.read(NOTE), /More of it\n- Monday's work/);
  await handoff(world, ["blog", "--done", "post", "--review", "Draft"], at("03-01"));
  assert(!world.read(NOTE).includes("Monday"));
  const { out } = await handoff(world, ["blog", "--show"], at("03-01"));
  assertMatch(out, /Draft \(since 2031-03-01\)\n/);
  const [, id] = out.match(/(\w+) +RSS \(since 2031-01-06\) \[old: 54 days\]/);
  await handoff(world, ["blog", "--resolve", id], at("03-09"));
  assertEquals(texts(await openItems(world, "blog")), ["Draft"]);
  assertMatch(world.read(NOTE), /updated: 2031-03-01[^]*- post/);
});

test("a note with CRLF, a BOM and two sessions keeps every line, and its history has no tasks", async (world) => {
  const lines = [
    ...["---", "tags:", "  - blog", "created: {{date}}", "---", "## 2026-03-01", "### Next"],
    ...["- Superseded", "## 2026-03-02", "**Gotchas Discovered**:", "Cache is stale"],
    ...["### 🚀 Next Steps to Try", "1. Purge it", "   - [ ] by tag", "* ~~Restart~~"],
  ];
  await handoff(twoProjects(world).write({ [NOTE]: `\ufeff${lines.join("\r\n")}` }), [
    "blog",
    "--done",
    "x",
  ]);
  assertEquals(texts(await openItems(world, "blog")), ["Purge it"]);
  const saved = Deno.readFileSync(join(world.vault, NOTE));
  assertEquals([...saved.slice(0, 3)], [0xef, 0xbb, 0xbf]);
  const savedLines = new TextDecoder().decode(saved).split("\r\n");
  assertEquals(savedLines.filter((line) => lines.includes(line)), lines);
  assert(!savedLines.join().includes("\n"));

  await handoff(world, ["blog", "--resolve", "purge it"]);
  const [old] = names(join(world.vault, "Blog/_sessions"));
  assertStringIncludes(world.read(`Blog/_sessions/${old}`), "1. Purge it\n   - \\[ ] by tag");
});

test("a section that has gone stale is removed by its id", async (world) => {
  twoProjects(world).write({ [NOTE]: "## Status\nBlocked\n## Gotchas\nCache" });
  const [, id] = (await handoff(world, ["blog", "--show"])).out.match(/(\w+) +Status \(from/);
  await handoff(world, ["blog", "--resolve", id]);
  assert(!world.read(NOTE).includes("Blocked") && world.read(NOTE).includes("Cache"));
});

test("a conflict copy's items are picked up once", async (world) => {
  twoProjects(world).write({
    [NOTE]: "## Next\n- Shared\n- Ticked on the phone",
    "Blog/_last-session (conflicted copy 2027-01-01).md":
      "## Next\n- shared\n- [x] Ticked on the phone\n- From the phone",
  });
  await handoff(world, ["blog", "--done", "x"]);
  assertEquals(texts(await openItems(world, "blog")), ["From the phone", "Shared"]);
  await handoff(world, ["blog", "--resolve", "from the phone"]);
  await handoff(world, ["blog", "--done", "y"]);
  assertEquals(texts(await openItems(world, "blog")), ["Shared"]);
});

test("with no project, or several, it refuses and keeps the text", async (world) => {
  const save = (...args) => world.run(["handoff", "--session", "s1", "--next", "Keep me", ...args]);
  twoProjects(world);
  assertStringIncludes(rescued(await save()), "Keep me");
  await world.prompt("the blog");
  await world.prompt("the taxes");
  const refused = await save("--clear");
  assertStringIncludes(rescued(refused), "Keep me");
  assertStringIncludes(refused.err, "blog, taxes");
  assertStringIncludes(rescued(await save("nowhere")), "Keep me");
  await handoff(world, ["blog", "--session", "s1"], { stdin: rescued(refused) });
  assertEquals((await world.prompt("go on")).context, "");
  assertEquals((await save("--clear")).code, 0);
  assertEquals(texts(await openItems(world, "blog")), ["Keep me"]);
  assertStringIncludes((await save()).err, "no project is active");
});

test("--clear with no content only unsets, and nothing at all is an error", async (world) => {
  await twoProjects(world).prompt("the blog");
  assertStringIncludes((await world.run(["handoff", "--session", "s1"])).err, "it is empty");
  await handoff(world, ["--session", "s1", "--clear"]);
  assertEquals(names(join(world.vault, "Blog")), ["_context.md"]);
  assertEquals((await world.run(["handoff", "--session", "s1", "--show"])).code, 1);
});

test("it does not recreate a folder, rewrite what is not UTF-8, or save past a wrong --resolve", async (world) => {
  const latin1 = new Uint8Array([0x63, 0x61, 0x66, 0xe9]);
  Deno.removeSync(join(twoProjects(world).write({ [NOTE]: latin1 }).vault, "Taxes"), {
    recursive: true,
  });
  const cases = [[["taxes"], "folder is gone"], [["blog"], "not UTF-8"], [[
    "--repo",
    "--resolve",
    "x",
  ], "no open item"]];
  for (const [args, why] of cases) {
    const result = await world.run(["handoff", ...args, "--done", "Keep me"]);
    assertStringIncludes(result.err, why);
    assertStringIncludes(rescued(result), "Keep me");
  }
  assertEquals(names(world.vault), ["Blog", "ctxhook.json"]);
  assertEquals(Deno.readFileSync(join(world.vault, NOTE)), latin1);
});

test("no link and no handoffFile leads a write out of its folder", async (world) => {
  const [outside, cwd] = [world.folder("outside"), world.folder("repo")];
  twoProjects(world).write({
    [NOTE]: "## Next\n- a",
    [join(cwd, ".claude/dotclaude.json")]: { sessionContext: { handoffFile: "../outside/h.md" } },
  });
  Deno.symlinkSync(outside, join(world.vault, "Blog/_sessions"));
  Deno.symlinkSync(join(outside, "new.md"), join(world.vault, "Taxes/_last-session.md"));
  for (const [args, options] of [[["blog"]], [["taxes"]], [[], { cwd }]]) {
    assertStringIncludes(
      rescued(await world.run(["handoff", ...args, "--next", "b"], options)),
      "- b",
    );
  }
  assertEquals([names(outside), names(cwd)], [[], [".claude"]]);
}, UNIX);

test("with no mappings it writes HANDOFF.md, and git sees nothing else, even with no state folder", async (world) => {
  world.git(world.vault, "init");
  world.write({ [join(world.root, "file")]: "" });
  const env = { CTXHOOK_STATE_DIR: join(world.root, "file", "state"), CODEX_SESSION_ID: "c1" };
  for (const item of ["a", "b"]) await handoff(world, ["--next", item]);
  assertEquals(names(world.vault), [".git", "HANDOFF.md"]);
  assertStringIncludes((await handoff(world, ["--next", "c"], { env })).err, "--add-dir");
  assertEquals(texts(await openItems(world)), ["c", "b", "a"]);
  assertEquals(world.git(world.vault, "status", "--porcelain"), "?? HANDOFF.md");
  assertStringIncludes(
    (await world.run(["handoff", "nope", "--next", "Keep me"], { env })).out,
    "Keep me",
  );
});

test("a read-only vault is named with what to allow", async (world) => {
  const folder = join(twoProjects(world).vault, "Blog");
  Deno.chmodSync(folder, 0o555);
  const result = await world.run(["handoff", "blog", "--next", "Keep me"], {
    env: { CODEX_SESSION_ID: "c1" },
  });
  Deno.chmodSync(folder, 0o755);
  assertStringIncludes(result.err, `--add-dir "${folder}"`);
  assertStringIncludes(rescued(result), "Keep me");
}, { ignore: WINDOWS || Deno.uid() === 0 });

test("when the disk takes no more, the old note stays and the text comes back", async (world) => {
  twoProjects(world).write({ [NOTE]: "## Next\n- Old" });
  await openItems(world, "blog");
  const long = "Keep me. ".repeat(2000);
  const { code, stdout, stderr } = await new Deno.Command("sh", {
    args: [
      "-c",
      'trap "" XFSZ; ulimit -f 8; exec "$@"',
      "sh",
      ...PROGRAM,
      "handoff",
      "blog",
      "--next",
      long,
    ],
    cwd: world.vault,
    env: world.env,
    clearEnv: true,
  }).output();
  const [out, err] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
  assertStringIncludes(rescued({ code, out, err }), long.trim());
  assertStringIncludes(err, "Free some space");
  assertEquals(world.read(NOTE), "## Next\n- Old");
}, UNIX);

test("incoming secrets are redacted and vague words named; the note's own text is left alone", async (world) => {
  twoProjects(world).write({ [NOTE]: "## Access\npassword: theirs123" });
  const { err } = await handoff(world, [
    "blog",
    "--next",
    "Log in as we discussed, password: mine456",
  ]);
  assertMatch(err, /Redacted[^]*"as we discussed"/);
  assertMatch(world.read(NOTE), /password: \[redacted\][^]*theirs123/);
});

test("a shared chat can write its own project, and learns of no other", async (world) => {
  const mappings = [{ id: "blog", folder: "Blog", channels: ["42"] }, {
    id: "taxes",
    folder: "Taxes",
  }];
  twoProjects(world).write({ "ctxhook.json": mappings });
  const chat = ["--host", "openclaw", "--session", "agent:main:discord:channel:42", "--next", "a"];
  assertEquals((await handoff(world, chat)).out, `${NOTE}\n`);
  for (const other of ["tax", "--repo"]) {
    const { code, err } = await world.run(["handoff", other, ...chat]);
    assert(code === 1 && !err.includes("taxes") && !err.includes(world.root), err);
  }
});

test("flags do not wait for a stdin that stays open", async (world) => {
  await handoff(twoProjects(world), ["blog", "--next", "a"], { keepOpen: true });
});

test("twenty handoffs at once lose no item", async (world) => {
  twoProjects(world);
  const all = Array.from({ length: 20 }, (_, n) => `Item ${n}`);
  await Promise.all(
    all.map((item, n) =>
      handoff(world, ["blog", "--next", item, "--done", `Work ${n}`], {
        env: WINDOWS ? {} : { CTXHOOK_STATE_DIR: join(world.root, `state-${n % 3}`) },
      })
    ),
  );
  assertEquals(texts(await openItems(world, "blog")).sort(), all.sort());
  assertEquals(world.read(NOTE).match(/- Work/g).length, 20);
});

test(
  "200 kills in mid-write each leave the old file or the new one, and no lock",
  async (world) => {
    const old = `## Next\n- Old\n- Stale\n\n## Log\n${"A line of the log.\n".repeat(3000)}The end.`;
    const folder = join(twoProjects(world).write({ "Blog/_sessions/a.md": "" }).vault, "Blog");
    const seen = new Set();
    for (let round = 0; round < 200; round++) {
      world.write({ [NOTE]: old });
      const child = world.spawn(["handoff", "blog", "--next", "New", "--resolve", "Stale"]);
      // The write has begun when the history changes; the kill follows after 0 to 4 ms.
      const watcher = Deno.watchFs(join(folder, "_sessions"));
      await child.stdin.close();
      await Promise.race([watcher[Symbol.asyncIterator]().next(), child.status]);
      for (const until = performance.now() + (round % 40) ** 2 / 400; performance.now() < until;);
      try {
        child.kill("SIGKILL");
      } catch { /* It has finished. */ }
      watcher.close();
      seen.add((await child.output()).signal);
      const text = world.read(NOTE);
      assert(text === old || /New[^]*Old[^]*The end\.$/.test(text), `round ${round}`);
    }
    assert(seen.has("SIGKILL"));
    await handoff(world, ["blog", "--next", "Last"]);
    assertEquals(names(folder), ["_context.md", "_last-session.md", "_sessions"]);
  },
  UNIX,
);
