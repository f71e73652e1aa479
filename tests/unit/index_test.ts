import { assert, assertEquals, assertMatch, assertRejects, assertThrows } from "@std/assert";
import { join } from "@std/path";
import * as fc from "fast-check";
import { listNotes, MAX_NOTES, walk } from "../../lib/index/walk.ts";
import { NO_DEADLINE } from "../../lib/platform/deadline.ts";
import { listFolder, remove } from "../../lib/platform/files.ts";
import { formatBlock } from "../../lib/search/format.ts";
import { note, NOW, recallIn, settledTest, writeAt } from "../support/memories.ts";
import { test, WINDOWS } from "../support/world.ts";

const segments = ({ state }) =>
  listFolder(join(state, "index")).map(({ name }) => join(state, "index", name));
const found = async (world, query) => (await recallIn(world, query, { limit: 1000 })).paths.sort();
const many = (count, text) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`n${at}.md`, text(at)]));

test("after any edits, renames and deletions the index agrees with the disk", async (world) => {
  const word = fc.constantFrom("apple", "berry", "melon");
  const path = fc.nat(11).map((at) => `${at % 2 ? "sub/" : ""}n${at}.md`);
  const step = fc.tuple(fc.constantFrom("write", "write", "rename", "delete"), path, path, word);
  const disk = new Map();
  world.write({ "sub/keep.txt": "" });
  for (const [action, from, to, text] of await fc.sample(step, { seed: 1, numRuns: 150 })) {
    // The words are of one length and are saved at once, so neither size nor time need change.
    if (action === "write") world.write({ [from]: text }), disk.set(from, text);
    else if (action === "delete") remove(join(world.vault, from)), disk.delete(from);
    else if (disk.has(from) && from !== to) {
      Deno.renameSync(join(world.vault, from), join(world.vault, to));
      disk.set(to, disk.get(from)).delete(from);
    }
    const expected = [...disk].filter(([, each]) => each === text).map(([path]) => path).sort();
    assertEquals(await found(world, text), expected);
  }
  assert(segments(world).length <= 4);
});

test("an edit within one tick of a coarse clock shows", async (world) => {
  const time = Math.floor(Date.now() / 1000) * 1000;
  writeAt(world, { "a.md": "apple" }, time);
  await found(world, "apple");
  writeAt(world, { "a.md": "berry" }, time);
  assertEquals(await found(world, "berry"), ["a.md"]);
});

settledTest(
  "an unchanged vault writes nothing, and an edit leaves the large segment alone",
  async (world) => {
    writeAt(world, many(200, (at) => `apple ${at}`));
    await found(world, "apple");
    const first = segments(world);
    await found(world, "apple");
    assertEquals(segments(world), first);
    writeAt(world, { "n7.md": "berry" }, NOW);
    assertEquals(await found(world, "berry"), ["n7.md"]);
    assertEquals((await found(world, "apple")).length, 199);
    assertEquals(segments(world).length, 2);
    assert(segments(world).includes(first[0]));
  },
);

settledTest("the index shrinks when notes are deleted", async (world) => {
  writeAt(world, many(100, (at) => `apple ${at}`));
  await found(world, "apple");
  const size = () => segments(world).reduce((sum, file) => sum + Deno.statSync(file).size, 0);
  const before = size();
  for (let at = 10; at < 100; at++) remove(join(world.vault, `n${at}.md`));
  assertEquals((await found(world, "apple")).length, 10);
  assert(size() < before / 4);
});

settledTest("damage anywhere in a segment changes no answer", async (world) => {
  writeAt(world, { "a.md": "apple [[b]]", "b.md": "apple berry" });
  const answer = async () => formatBlock(await recallIn(world, "apple berry"));
  const expected = await answer();
  const size = Deno.statSync(segments(world)[0]).size;
  for (let at = 0; at < size; at += 5) {
    const [file] = segments(world);
    const bytes = Deno.readFileSync(file);
    bytes[at] ^= 0x81;
    Deno.writeFileSync(file, at % 3 ? bytes : bytes.subarray(0, at));
    assertEquals(await answer(), expected, `at byte ${at}`);
    remove(join(world.state, "index"));
    await answer();
  }
});

settledTest(
  "a build that the deadline cuts says so, has the inbox, and goes on next time",
  async (world) => {
    writeAt(world, many(60, () => "apple"));
    writeAt(world, { "z/Inbox/fire.md": "URGENT: the site is down" }, NOW - 1000);
    const hurried = () => {
      let read = 0;
      const progress = (done) => read = done;
      return recallIn(world, "", {
        ctx: { look: { progress, deadline: () => read < 25 ? 9999 : 0 } },
      });
    };
    const first = await hurried();
    assertEquals([first.profile, first.paths, first.unread], ["incident", ["z/Inbox/fire.md"], 36]);
    assertMatch(formatBlock(first), /Partial: 36 notes not indexed yet/);
    assertEquals((await hurried()).unread, 11);
    assertEquals((await hurried()).partial, false);
    assertEquals((await found(world, "apple")).length, 60);
  },
);

test("a state folder that cannot be written costs time and no answer", async (world) => {
  writeAt(world, { "a.md": "apple", "../state/index": "a file in the way" });
  assertEquals(await found(world, "apple"), ["a.md"]);
});

test("the index holds nothing that a private note says", async (world) => {
  writeAt(world, { "a.md": note({ private: true, title: "Diagnosis" }, "apple") });
  assertEquals([await found(world, "apple"), await found(world, "a")], [[], []]);
  assert(!/apple|Diagnosis/.test(Deno.readTextFileSync(segments(world)[0])));
});

test("templates, archives and excluded files are never picked", async (world) => {
  const hidden = [
    ...["Templates/a", "x/_templates/a", "4 - Archives/a", "ledger/archive/a"],
    ...[".trash/a", "Forms/a", "Secret stuff/a", "x/scan-12", "x/Journal/a", "x/a.draft", "y/z/b"],
    ...["README", "inbox/welcome", "Caf\u0065\u0301/a"],
  ];
  const shown = ["Archive formats/a.md", "x/Forms/a.md", "x/README.md", "x/y/z/b.md"];
  writeAt(world, {
    ...Object.fromEntries(
      [...hidden.map((path) => `${path}.md`), ...shown].map((p) => [p, "apple"]),
    ),
    ".clawvault.json": {},
    ".obsidian/templates.json": { folder: "Forms" },
    ".obsidian/app.json": { userIgnoreFilters: ["secret stuff/", "/SCAN-\\d+/", "/(/"] },
    "ctxhook.jsonc": { recall: { exclude: ["journal/", "*.draft.md", "./y/**/b", "Café"] } },
  });
  assertEquals(await found(world, "apple"), shown);
  world.write({ "ctxhook.jsonc": { recall: { exclude: ["x", "y", "Café"] } } });
  assertEquals(await found(world, "apple"), shown.slice(0, 1));
});

test("an exclusion that cannot be applied safely stops recall", async (world) => {
  world.write({ "a.md": "apple", ".obsidian/app.json": { userIgnoreFilters: ["/(?=(a+)+b)/"] } });
  assertEquals((await assertRejects(() => found(world, "apple"))).code, "slow-exclusion");
});

test("the walk follows no link, skips hidden folders, and keeps to its deadline", (world) => {
  world.write({
    "a.md": "",
    "b/c.MD": "",
    "b/d.txt": "",
    ".git/e.md": "",
    "node_modules/f.md": "",
  });
  world.write({ "../out/g.md": "" });
  Deno.symlinkSync(join(world.root, "out"), join(world.vault, "out"));
  Deno.symlinkSync(join(world.root, "out", "g.md"), join(world.vault, "g.md"));
  Deno.symlinkSync(world.vault, join(world.vault, "b", "loop"));
  const list = (left) => listNotes(world.vault, walk(world.vault), () => left);
  const { notes, links, complete } = list(1);
  assertEquals([notes.map(({ path }) => path), complete], [["a.md", "b/c.MD"], true]);
  assertEquals(links.sort(), ["b/loop", "g.md", "out"]);
  assertEquals(list(0).complete, false);
}, { ignore: WINDOWS });

test("a vault with too many notes is refused", (world) => {
  world.write({ "a.md": "" });
  const entries = Array(MAX_NOTES + 1).fill(listFolder(world.vault)[0]);
  const list = () => listNotes(world.vault, [{ folder: "", entries }], NO_DEADLINE);
  assertThrows(list, Error, `over the limit of ${MAX_NOTES} notes`);
});
