// A project keeps its handoff, history, unsaved work and link, wherever it goes.

import { assertEquals, assertMatch, assertNotMatch, assertStringIncludes } from "@std/assert";
import { dirname, join } from "@std/path";
import { copyFolder, test } from "../support/world.ts";

const agent = (id) => ({ env: { CLAUDE_CODE_SESSION_ID: id } });

function move(world, from, to) {
  Deno.mkdirSync(dirname(join(world.vault, to)), { recursive: true });
  Deno.renameSync(join(world.vault, from), join(world.vault, to));
}

/** As git and sync tools move a file: its bytes stay, and nothing else does. */
function copyAway(world, from, to) {
  if (from.endsWith(".md")) world.write({ [to]: world.read(from) });
  else copyFolder(join(world.vault, from), join(world.vault, to));
  Deno.removeSync(join(world.vault, from), { recursive: true });
}

async function workOn(world, note) {
  world.write({
    "ctxhook.jsonc": { discover: true },
    [note]: "# Kilnmoor\nThe kiln fires at cone six.\n",
    "Projects/Other.md": "# Other",
  });
  const code = world.folder("code");
  world.git(code, "init");
  const yesterday = { CTXHOOK_NOW: new Date(Date.now() - 86_400_000).toISOString() };
  await world.run(["handoff", "kilnmoor", "--done", "Poured the slab"], { env: yesterday });
  await world.run(["handoff", "kilnmoor", "--next", "Order firebricks", "--clear"]);
  await world.run(["ctx", "kilnmoor", "--link", "--vault", world.vault], { cwd: code });
  for (const text of ["plan kilnmoor", "size the flue", "price the arch"]) await world.prompt(text);
  await world.hook("checkpoint", { hook_event_name: "SessionEnd" });
  return code;
}

const NOTE = "Projects/Kilnmoor.md";
const README = "Projects/Kilnmoor/README.md";
const finish = (world, note) =>
  world.write({ [note]: `---\nstatus: done\n---\n${world.read(note)}` });

const CHANGES = {
  "its note is renamed": [NOTE, (world) => move(world, NOTE, "Projects/Pottery.md")],
  "its note is moved": [NOTE, (world) => move(world, NOTE, "Areas/Crafts/Kilnmoor.md")],
  "its note is moved by a sync": [NOTE, (world) => copyAway(world, NOTE, "Projects/Pottery.md")],
  "its note gets a folder": [NOTE, (world) => move(world, NOTE, "Projects/Kilnmoor/Kilnmoor.md")],
  "its note is archived": [NOTE, (world) => move(world, NOTE, "Archive/Kilnmoor.md"), "finished"],
  "its note is marked done": [NOTE, (world) => finish(world, NOTE), "finished"],
  "the folder above it is renamed": [NOTE, (world) => move(world, "Projects", "Quests")],
  "its folder is renamed": [
    README,
    (world) => move(world, "Projects/Kilnmoor", "Projects/Pottery"),
  ],
  "its folder is moved by a sync": [
    README,
    (world) => copyAway(world, "Projects/Kilnmoor", "Areas/Pottery"),
  ],
  "its folder is archived": [
    README,
    (world) => move(world, "Projects/Kilnmoor", "Archive/Kilnmoor"),
    "finished",
  ],
};

for (const [name, [note, change, finished]] of Object.entries(CHANGES)) {
  test(`a project keeps all that it had when ${name}`, async (world) => {
    const code = await workOn(world, note);
    change(world);
    const { out } = await world.run(["ctx", "kilnmoor", "--print"], agent("b"));
    for (const part of ["cone six", "Order firebricks", "size the flue"]) {
      assertStringIncludes(out, part);
    }
    assertStringIncludes((await world.run(["log"])).out, "Poured the slab");
    const { projects } = JSON.parse((await world.run(["ctx", "--json"])).out);
    assertEquals(projects.some(({ id }) => id === "kilnmoor"), !finished);
    const linked = await world.start("startup", {
      session: "c",
      cwd: code,
      env: { CTXHOOK_VAULT: world.vault },
    });
    assertEquals(linked.context.includes("Order firebricks"), !finished);
    await world.run(["handoff", "kilnmoor", "--next", "Light it"]);
    assertMatch(
      (await world.run(["handoff", "kilnmoor", "--show"])).out,
      /Order firebricks[^]*Light it|Light it[^]*Order firebricks/,
    );
  });
}

test("a new project with an old one's name inherits nothing", async (world) => {
  await workOn(world, NOTE);
  Deno.removeSync(join(world.vault, NOTE));
  await world.start("startup", { session: "b" });
  world.write({ [NOTE]: "# Kilnmoor\nA novel about a village.\n" });
  await world.start("startup", { session: "c" });
  const { context } = await world.prompt("work on kilnmoor", { session: "c" });
  assertStringIncludes(context, "A novel");
  assertNotMatch(context, /firebricks|flue/);
});

test("a handoff that cannot be followed is named once, and can be attached", async (world) => {
  await workOn(world, NOTE);
  Deno.removeSync(join(world.vault, NOTE));
  world.write({ "Projects/Pottery.md": "# Pottery\nWritten anew.\n" });
  const { notice } = await world.start("startup", { session: "b" });
  const [, path] = notice.match(/--attach "(.+?)"/);
  assertEquals((await world.start("startup", { session: "c" })).notice, "");
  assertEquals((await world.run(["ctx", "pottery", "--attach", path])).code, 0);
  assertMatch((await world.run(["ctx", "pottery", "--print"], agent("c"))).out, /firebricks/);
  assertNotMatch((await world.run(["doctor"])).out, /--attach/);
});
