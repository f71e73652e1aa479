// What was private stays so through changes that leave the mark out of sight.

import { assertEquals, assertMatch, assertNotMatch } from "@std/assert";
import { join } from "@std/path";
import { test } from "../support/world.ts";

const MARK = "---\nprivate: true\n---\n";
const agent = { env: { CLAUDE_CODE_SESSION_ID: "a" } };
const move = (world, from, to) => Deno.renameSync(join(world.vault, from), join(world.vault, to));

async function privateFolder(world) {
  world.write({
    "ctxhook.jsonc": { discover: true },
    "Projects/Zorvane/Zorvane.md": `${MARK}# Zorvane\nCustody.`,
    "Projects/Zorvane/Lawyer.md": "The settlement offer is 48000.",
    "Projects/Zorvane/Dates.md": "The hearing is in spring.",
  });
  await world.start();
}

const CHANGES = {
  "the folder is renamed": (world) => move(world, "Projects/Zorvane", "Projects/Family"),
  "the main note is renamed": (world) =>
    move(world, "Projects/Zorvane/Zorvane.md", "Projects/Zorvane/Case.md"),
  "the main note is deleted": (world) =>
    Deno.removeSync(join(world.vault, "Projects/Zorvane/Zorvane.md")),
};

for (const [name, change] of Object.entries(CHANGES)) {
  test(`a private project stays closed when ${name}`, async (world) => {
    await privateFolder(world);
    change(world);
    for (const edit of ["One", "Two"]) {
      world.write({ [`Projects/${edit}.md`]: edit });
      assertNotMatch((await world.run(["recall", "settlement offer"], agent)).out, /48000/);
    }
    assertMatch((await world.run(["doctor"])).out, /whole folder is withheld/);
  });
}

test("a project opens when its mark is taken off, and says that its handoff still has one", async (world) => {
  await privateFolder(world);
  await world.run(["handoff", "zorvane", "--next", "Sign it", "--clear"]);
  world.write({ "Projects/Zorvane/Zorvane.md": "# Zorvane\nCustody." });
  const { context, notice } = await world.prompt("work on zorvane");
  assertMatch(context, /Custody/);
  assertMatch(notice, /handoff of Zorvane is marked private/);
});

test("an older conflict copy is as private as its original", async (world) => {
  world.write({
    "ctxhook.jsonc": "{}",
    "Diary.md": `${MARK}The quokka diagnosis.`,
    "Diary (conflicted copy 2027-01-02).md": "The quokka diagnosis.",
  });
  assertEquals((await world.run(["recall", "quokka"], agent)).out, "");
});

test("a mistake in a private project's mapping is named only to the user", async (world) => {
  await privateFolder(world);
  world.write({ "ctxhook.jsonc": { discover: true, mappings: [{ id: "zorvane", keywordz: [] }] } });
  assertMatch((await world.run(["status"])).err, /zorvane/);
  const { out, err } = await world.run(["status"], agent);
  assertMatch(err, /has a mistake/);
  assertNotMatch(out + err, /zorvane/i);
});
