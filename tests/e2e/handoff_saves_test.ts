import {
  assert,
  assertEquals,
  assertMatch,
  assertNotMatch,
  assertStringIncludes,
} from "@std/assert";
import { join } from "@std/path";
import { HandoffEditor } from "../../lib/handoff/editor.ts";
import { HandoffHistory } from "../../lib/handoff/history.ts";
import { test, WINDOWS } from "../support/world.ts";

const NOTE = "Blog/_last-session.md";
const UNIX = { ignore: WINDOWS };

const blog = (world, files) =>
  world.write({
    "ctxhook.json": [{ id: "blog", folder: "Blog", keywords: ["buttondown"] }],
    "Blog/a.md": "",
    ...files,
  });
const on = (day) => ({ env: { CTXHOOK_NOW: `2031-01-${day}T12:00:00Z` } });
const names = (folder) => [...Deno.readDirSync(folder)].map(({ name }) => name).sort();

async function handoff(world, args, options) {
  const result = await world.run(["handoff", ...args], options);
  assertEquals(result.code, 0, result.err);
  return result;
}

async function refused(world, args, options) {
  const { code, err } = await world.run(["handoff", ...args], options);
  assertEquals(code, 1);
  return err;
}

async function open(world) {
  const { items } = JSON.parse((await handoff(world, ["blog", "--show", "--json"])).out);
  return items.map(({ text }) => text);
}

function repository(world, files) {
  const root = world.folder("repo");
  world.git(root, "init");
  world.write(
    Object.fromEntries(Object.entries(files).map(([path, text]) => [join(root, path), text])),
  );
  return root;
}

test("a save prints what it closed, and keeps an item that is only much like a new one", async (world) => {
  await handoff(blog(world), [
    "blog",
    "--next",
    "Ship it",
    "--next",
    "Write the feed tests for Atom",
  ]);
  const { out, err } = await handoff(world, [
    "blog",
    "--done",
    "ship it.",
    "--next",
    "Write feed tests for Atom",
  ]);
  assertMatch(out, /\nClosed \w{6}: Ship it\n$/);
  assertMatch(err, /much like the open item "Write the feed tests for Atom"/);
  assertEquals((await open(world)).length, 2);
});

test("a conflict copy reopens neither a resolved item nor a deleted one", async (world) => {
  await handoff(
    blog(world),
    ["blog", "--next", "Pay", "--next", "Deleted", "--next", "Other"],
    on("06"),
  );
  const copy = world.read(NOTE).replace("01-06T", "01-08T").replace(
    "- [ ] Pay",
    "- [ ] New (since 2031-01-08)\n$&",
  );
  world.write({ [NOTE]: world.read(NOTE).replace(/.*Deleted.*\n/, "") });
  await handoff(world, ["blog", "--done", "x", "--resolve", "Pay"], on("07"));
  world.write({ "Blog/_last-session-WORK-PC.md": copy });
  Deno.utimeSync(join(world.vault, "Blog/_last-session-WORK-PC.md"), 2e9, 2e9);
  await handoff(world, ["blog", "--done", "y"], on("09"));
  assertEquals(await open(world), ["New", "Other"]);
});

test("a save keeps a mode that the umask would narrow", async (world) => {
  const file = join(blog(world, { [NOTE]: "## Next\n- a" }).vault, NOTE);
  Deno.chmodSync(file, 0o666);
  await handoff(world, ["blog", "--next", "b"]);
  assertEquals(Deno.statSync(file).mode & 0o777, 0o666);
}, UNIX);

test("stdin that is not UTF-8 is refused with the cause, and a BOM is accepted", async (world) => {
  blog(world);
  for (
    const [bytes, cause] of [[[77, 0xfc, 108], "Windows-1252"], [[45, 0, 32, 0, 97, 0], "UTF-16"]]
  ) {
    const child = world.spawn(["handoff", "blog"]);
    await ReadableStream.from([new Uint8Array(bytes)]).pipeTo(child.stdin);
    const { code, stderr } = await child.output();
    assertEquals([code, new TextDecoder().decode(stderr).includes(cause)], [1, true]);
  }
  assertEquals(names(join(world.vault, "Blog")), ["a.md"]);
  await handoff(world, ["blog"], { stdin: "\ufeff## Next\r\n- Müller\r\n" });
  assertEquals(await open(world), ["Müller"]);
});

test("nothing is saved in the place of an evicted handoff or behind a link out", async (world) => {
  blog(world, { "Blog/._last-session.md.icloud": "bplist00" });
  assertMatch(await refused(world, ["blog", "--next", "a"]), /iCloud[^]*text is kept/);
  Deno.removeSync(join(world.vault, "Blog"), { recursive: true });
  Deno.symlinkSync(world.folder("elsewhere"), join(world.vault, "Blog"));
  assertMatch(await refused(world, ["blog", "--next", "a"]), /out of the vault/);
  assertEquals(names(join(world.root, "elsewhere")), []);
}, UNIX);

test("nothing is saved in a repository in the place of a vault that moved", async (world) => {
  assertEquals((await blog(world).run(["init", "--global"])).code, 0);
  const cwd = repository(world, {});
  Deno.renameSync(world.vault, join(world.root, "moved"));
  assertStringIncludes(await refused(world, ["--next", "a"], { cwd }), world.vault);
  assertEquals(names(cwd), [".git"]);
});

test("a single note's handoff has a folder of its own, with its history", async (world) => {
  world.write({
    "ctxhook.json": { discover: true },
    "Projects/Kiln.md": "# Kiln\nBuild a kiln.",
    "Projects/Loom.md": "# Loom\nMend the loom.",
  });
  await handoff(world, ["kiln", "--show"]);
  assertEquals(names(join(world.vault, "Projects")), ["Kiln.md", "Loom.md"]);
  await handoff(world, ["kiln", "--done", "Laid bricks"], on("06"));
  await handoff(world, ["kiln", "--done", "Fired it"], on("07"));
  const [history, note] = names(join(world.vault, "Projects/_sessions/Kiln"));
  assertEquals(note, "_last-session.md");
  assertMatch(world.read(`Projects/_sessions/Kiln/${history}`), /date: 2031-01-06[^]*Laid bricks/);
});

test("a save from an unlinked repository suggests the link", async (world) => {
  const cwd = repository(blog(world), {});
  const { err } = await handoff(world, ["blog", "--vault", world.vault, "--next", "a"], { cwd });
  assertStringIncludes(err, "ctxhook ctx blog --link");
});

test("a repository's handoff is the nearest, in any case, or else its session context", async (world) => {
  const root = repository(world, {
    "maps/handoff.md": "## Next\n- Coast",
    "maps/src/a": "",
    ".claude/session-context.md": "## Next\n- Old",
  });
  const cwd = join(root, "maps/src");
  assertStringIncludes((await world.start("startup", { cwd })).context, "Coast");
  const path = async (cwd) => (await handoff(world, ["--next", "a"], { cwd })).out.trim();
  assertEquals(await path(cwd), join(root, "maps/handoff.md"));
  assertEquals(await path(root), join(root, ".claude/session-context.md"));
});

test("a repository cannot point the save at a file that is no handoff", async (world) => {
  const cwd = repository(world, { "README.md": "# Lib" });
  const point = (handoffFile) =>
    world.write({ [join(cwd, ".claude/dotclaude.json")]: { sessionContext: { handoffFile } } });
  for (const name of ["README.md", "AGENTS.md"]) {
    assertStringIncludes(await refused(point(name), ["--next", "a"], { cwd }), "not a handoff");
  }
  Deno.symlinkSync("README.md", join(cwd, "HANDOFF.md"));
  assertStringIncludes(
    await refused(point("HANDOFF.md"), ["--next", "a"], { cwd }),
    "not a handoff",
  );
  await handoff(point("team-handoff.md"), ["--next", "a"], { cwd });
  assertEquals(world.read(join(cwd, "README.md")), "# Lib");
}, UNIX);

test("an undated handoff is as old as its commit until it is edited", async (world) => {
  const cwd = repository(world, { "HANDOFF.md": "## Next\n- Oil the winch" });
  world.env.GIT_COMMITTER_DATE = "2020-01-01T12:00:00Z";
  world.git(cwd, "add", ".");
  world.git(cwd, "commit", "-m", "x");
  assertMatch((await world.start("startup", { cwd })).context, /WARNING/);
  assertMatch((await handoff(world, ["--show"], { cwd })).out, /winch \(since 2020-01-01\)/);
  world.write({ [join(cwd, "HANDOFF.md")]: "## Next\n- Buy rope" });
  assertNotMatch((await world.start("startup", { cwd, session: "s2" })).context, /WARNING/);
});

test("an agent can save a private handoff, but is told nothing of what it holds", async (world) => {
  blog(world, { [NOTE]: "---\nprivate: true\n---\n## Next\n- Call the hush clinic" });
  const agent = { env: { CLAUDE_CODE_SESSION_ID: "s1" } };
  assertMatch(await refused(world, ["blog", "--show"], agent), /private/);
  const { out, err } = await handoff(world, ["blog", "--resolve", "clinic"], agent);
  assertNotMatch(out + err, /hush/);
  const [history] = names(join(world.vault, "Blog/_sessions"));
  assertMatch(world.read(`Blog/_sessions/${history}`), /private: true[^]*hush/);
});

test("after 90 daily saves the newest comes first, and the rest is bounded and found", async (world) => {
  const file = join(blog(world).vault, NOTE);
  const dayOf = (n) => new Date(Date.UTC(2026, 0, 1 + n, 12));
  const textOf = (n) =>
    `## What was done\n- Reworked importer part ${n} so that it streams its rows\n## Decisions\n` +
    `- ${
      n ? `Keep layout ${n}` : "Use quokka bindings"
    }, because the editor handles nothing else\n` +
    `## Next actions\n${
      [..."abcd"].map((x) => `- Verify feed ${n}${x} against the validator and mail the result`)
        .join("\n")
    }`;
  const size = () =>
    [file, ...names(join(file, "../_sessions")).map((name) => join(file, "../_sessions", name))]
      .reduce((sum, path) => sum + Deno.statSync(path).size, 0);
  // The first 89 saves skip the process around the editor, to keep this test quick.
  let [text, halfway] = ["# Blog\n", 0];
  for (let n = 0; n < 89; n++) {
    const [was, day] = [n - 1, n].map((n) => dayOf(n).toISOString().slice(0, 10));
    const editor = new HandoffEditor(text, was);
    editor.beginDay(day);
    editor.add(textOf(n));
    const saved = editor.finish({ updated: dayOf(n).toISOString() });
    new HandoffHistory(file).keep({
      at: +dayOf(n - 1),
      pieces: editor.left,
      properties: saved.replaced,
    });
    world.write({ [NOTE]: text = saved.text });
    if (n === 44) halfway = size();
  }
  world.env.CTXHOOK_NOW = dayOf(89).toISOString();
  await handoff(world, ["blog"], { stdin: textOf(89) });
  assert(size() < 2.1 * halfway, `${halfway} grew to ${size()}`);
  const { context } = await world.prompt("buttondown");
  assertMatch(context, /feed 89a[^]*importer part 89[^]*feed 88a[^]*\d+ more open items/);
  const { out } = await handoff(world, ["blog", "--show"]);
  assert(out.length < 6000 && out.includes("89d") && /\d+ more open items/.test(out));
  assertStringIncludes((await handoff(world, ["blog", "--show", "--all"])).out, "feed 0a");
  assertEquals((await open(world)).length, 360);
  assertMatch((await world.run(["recall", "quokka"])).out, /Use quokka bindings/);
});
