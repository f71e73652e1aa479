import {
  assertEquals,
  assertMatch,
  assertNotMatch,
  assertStringIncludes,
  assertThrows,
} from "@std/assert";
import { join } from "@std/path";
import { rewriteFile } from "../../lib/platform/write.ts";
import { snapshot } from "../support/snapshot.ts";
import { copyFolder, test } from "../support/world.ts";

const on = (day, more = {}) => ({ env: { CTXHOOK_NOW: `2027-01-0${day}T10:00:00Z`, ...more } });

function save(world, args, stdin, options) {
  return world.run(["handoff", ...args], { stdin, ...options });
}

const side = (name) =>
  `## What was done\n- Did ${name}\n## Decisions\n- Chose ${name}\n## Status\nStands at ${name}.\n` +
  `## On ${name}\nA word of ${name}.\n## Next actions\n- Go on with ${name}\n`;

async function assertMerged(world, project, file) {
  const { items } = JSON.parse((await world.run(["handoff", ...project, "--show", "--json"])).out);
  assertEquals(items.map(({ text }) => text).sort(), ["Go on with one", "Go on with two", "Stay"]);
  const text = world.read(file);
  assertNotMatch(text, /^(?:<{7}|={7}|>{7}|\|{7})/m);
  for (
    const part of ["Chose one", "Chose two", "A word of one", "A word of two", "Stands at two"]
  ) assertStringIncludes(text, part);
  const kept = Object.values(snapshot(world.root)).join();
  for (const part of ["Did one", "Did two", "Stands at one", "Pay the vendor", "Call the mason"]) {
    assertStringIncludes(kept, part);
  }
}

for (const style of ["merge", "diff3"]) {
  test(`two branches that both saved are merged with no hand work (${style})`, async (world) => {
    const git = (...args) => world.git(world.vault, ...args);
    const commit = () => [git("add", "."), git("commit", "-m", "Save")];
    git("init");
    await save(world, [], "## Next actions\n- Pay the vendor\n- Stay\n- Call the mason", on(1));
    commit();
    for (const [name, day, closed] of [["one", 2, "vendor"], ["two", 3, "mason"]]) {
      git("checkout", "-b", name, "main");
      // Each is another machine, which has no history of the other's saves.
      await save(
        world,
        ["--resolve", closed],
        side(name),
        on(day, { CTXHOOK_STATE_DIR: world.folder(name) }),
      );
      commit();
    }
    git("checkout", "one");
    assertThrows(() => git("-c", `merge.conflictStyle=${style}`, "merge", "two"));
    const { context, notice } = await world.start("startup", on(4));
    assertNotMatch(context, /<{7}|>{7}/);
    assertMatch(notice, /git conflict.*--merge/);
    assertMatch((await save(world, ["--merge"], "", on(4))).out, /Merged 1 other version/);
    await assertMerged(world, [], "HANDOFF.md");
    assertMatch((await save(world, ["--merge"], "", on(4))).out, /nothing to merge/);
  });
}

test("a conflict copy can be deleted once it is merged", async (world) => {
  const file = "Projects/Kiln/_last-session.md";
  world.write({ "ctxhook.jsonc": { discover: true }, "Projects/Kiln/README.md": "# Kiln" });
  await save(world, ["kiln"], "## Next actions\n- Pay the vendor\n- Stay\n- Call the mason", on(1));
  const other = world.folder("laptop");
  copyFolder(world.vault, other);
  await save(world, ["kiln", "--resolve", "vendor"], side("one"), on(2));
  await save(world, ["kiln", "--resolve", "mason"], side("two"), { ...on(3), cwd: other });
  const copy = file.replace(".md", " (conflicted copy 2027-01-03).md");
  world.write({ [copy]: world.read(join(other, file)) });
  copyFolder(join(other, "Projects/Kiln/_sessions"), join(world.vault, "Projects/Kiln/_sessions"));
  Deno.removeSync(other, { recursive: true });
  assertMatch((await world.prompt("open Projects/Kiln", on(4))).notice, /conflict copy.*--merge/);
  await save(world, ["kiln", "--merge"], "", on(4));
  assertNotMatch(
    (await world.prompt("open Projects/Kiln", { ...on(4), session: "b" })).out,
    /conflict/,
  );
  Deno.removeSync(join(world.vault, copy));
  await assertMerged(world, ["kiln"], file);
});

test("parallel edits of the config are all kept", async (world) => {
  const names = Array.from({ length: 8 }, (_, n) => `Topic${n}.md`);
  world.write({
    "ctxhook.jsonc": "{}",
    ...Object.fromEntries(names.map((name) => [name, "Text"])),
  });
  await Promise.all(names.map((name) => world.run(["ctx", "--add", name])));
  const { projects } = JSON.parse((await world.run(["ctx", "--json"])).out);
  assertEquals(projects.map(({ path }) => path).sort(), names);
});

test("a file that another program writes during an edit is read again", async (world) => {
  const file = join(world.write({ "a.md": "one\n" }).vault, "a.md");
  let tries = 0;
  await rewriteFile(file, world.state, () => {
    const text = world.read(file);
    if (!tries++) world.write({ [file]: `${text}two\n` });
    return `${text}three\n`;
  });
  assertEquals(world.read(file), "one\ntwo\nthree\n");
});

test("a numbered note of the user's is no conflict copy, and a mapped handoff must exist", async (world) => {
  world.write({
    "ctxhook.jsonc": [{ id: "kiln", path: "Kiln", handoff: "Kiln/Phase.md" }],
    "Kiln/Phase.md": "# Phase one\n## Next\n- Dig",
    "Kiln/Phase 2.md": "# Phase two\n## Next\n- Roof",
  });
  await save(world, ["kiln", "--next", "Pour"], "");
  assertNotMatch(world.read("Kiln/Phase.md"), /Roof/);
  Deno.renameSync(join(world.vault, "Kiln/Phase.md"), join(world.vault, "Kiln/Now.md"));
  assertMatch((await save(world, ["kiln", "--next", "Cure"], "")).err, /Phase.md: it is missing/);
});

test("what another machine resolved in a repository's handoff stays closed", async (world) => {
  const other = {
    ...on(2, { CTXHOOK_STATE_DIR: world.folder("state two") }),
    cwd: world.folder("laptop"),
  };
  await save(world, ["--next", "One", "--next", "Two"], "", on(1));
  copyFolder(world.vault, other.cwd);
  await save(world, ["--resolve", "One"], "", other);
  world.write({
    "HANDOFF (conflicted copy 2027-01-02).md": world.read(join(other.cwd, "HANDOFF.md")),
  });
  assertMatch((await save(world, ["--merge"], "", on(3))).out, /Closed \w+: One/);
});

test("what a worktree saves to a tracked handoff outlives its removal", async (world) => {
  const git = (...args) => world.git(world.vault, ...args);
  const cwd = join(world.root, "tree");
  git("init");
  await save(world, ["--next", "Begin"], "");
  for (const args of [["add", "."], ["commit", "-m", "Save"], ["worktree", "add", cwd]]) {
    git(...args);
  }
  await save(world, ["--next", "Rotate the signing key"], "", { cwd });
  git("worktree", "remove", "--force", cwd);
  assertStringIncludes(Object.values(snapshot(world.state)).join(), "Rotate the signing key");
});
