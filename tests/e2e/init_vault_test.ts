// Which folder `init` takes for the vault, what it writes there, and what it tells the user.

import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { join, relative } from "@std/path";
import { readConfigText } from "../../lib/config/read_config.ts";
import { init } from "../support/client.ts";
import { snapshot } from "../support/snapshot.ts";
import { test, WINDOWS } from "../support/world.ts";

const PROJECTS = {
  "1 Projects/Skiff Restoration/README.md": "# Skiff Restoration\nStatus: steaming the ribs\n",
  "1 Projects/Pottery Fair.md": "Status: the stall is booked\n",
  "Daily/2026-12-01.md": "Rain.\n",
};
const REFERENCE = { "Ferns.md": "Not [[Mosses]].\n", "Mosses.md": "Not [[Ferns]].\n" };
const PROGRAM = { "package.json": {}, "README.md": "# App\n", "src/app.ts": "", "src/db.ts": "" };

function below(folder, files) {
  return Object.fromEntries(
    Object.entries(files).map(([path, text]) => [join(folder, path), text]),
  );
}

function notesOf(folder) {
  return Object.keys(snapshot(folder)).filter((path) => /^[^.].*\.md$/.test(path)).sort();
}

test("init needs no mapping, and ends with the projects and a prompt that loads one", async (world) => {
  const before = notesOf(world.write(PROJECTS).vault);
  const { out } = await world.run(["init"]);
  const { settings, mappings, problems } = readConfigText(world.read("ctxhook.jsonc"), "f");
  assertEquals([settings.discover, mappings, problems], [true, [], []]);
  assertEquals(notesOf(world.vault), before);
  assertStringIncludes(out, "has 3 notes to search and 2 projects:");
  assertMatch(out, /^ {2}pottery-fair +1 Projects\/Pottery Fair.md$/m);
  assert(!Object.keys(snapshot(world.state)).some((path) => path.includes("routing-log")));
  const prompt = out.match(/and type:\n +(.+)/)[1];
  assertMatch((await world.prompt(prompt)).context, /steaming the ribs|the stall is booked/);
});

test("a vault of reference notes gets no project, and is told what still works", async (world) => {
  const { out } = await world.write(REFERENCE).run(["init"]);
  assertEquals(notesOf(world.vault), ["Ferns.md", "Mosses.md"]);
  assertMatch(
    out,
    /No project was found.*recall.*\n {2}ctxhook ctx --add PATH\n\nNext: .*\/ctx-setup.*\n$/,
  );
});

test("a new Obsidian vault gets no starter note", async (world) => {
  assertEquals((await init(world.write({ ".obsidian/app.json": {} }))).projects, []);
  assertEquals(notesOf(world.vault), []);
});

test("a code project with no vault is wired, and gets no file of its own", async (world) => {
  world.write(PROGRAM).git(world.vault, "init");
  const before = world.git(world.vault, "status", "--porcelain");
  const { vault, notes } = await init(world);
  assertEquals([vault, world.git(world.vault, "status", "--porcelain")], [null, before]);
  assertStringIncludes(notes[0], "no vault yet");
  assertStringIncludes(world.read(".claude/settings.local.json"), "checkpoint");
  assertEquals((await world.run(["init", "--host", "openclaw"])).code, 1);
});

test("init tells a vault from code, and finds one that lies below", async (world) => {
  const cases = [
    // The files, whether they are in git, the vault, and the vault if there is a default.
    [PROJECTS, true, "", ""],
    [REFERENCE, true, "", ""],
    [{ ...REFERENCE, Makefile: "", "src/export.py": "" }, true, "", ""],
    [
      { ...PROGRAM, "projects/api/README.md": "", "projects/api/main.ts": "" },
      true,
      null,
      "default",
    ],
    [{ ...PROGRAM, "tests/fixtures/Blog/_context.md": "" }, true, null, "default"],
    [{ ...PROGRAM, "Billing/_context.md": "" }, true, "", "default"],
    [{ "README.md": "", "deploy.sh": "" }, true, null, "default"],
    [{ "README.md": "", "data.csv": "" }, true, null, "default"],
    [{ ...PROGRAM, "src/ui.ts": "", ...below("content", REFERENCE) }, true, "content", "default"],
    [{ ...PROGRAM, ...below("vault", REFERENCE) }, true, "vault", "vault"],
    [below("Brain", { ...PROJECTS, ".obsidian/app.json": {} }), false, "Brain", "Brain"],
  ];
  const folders = cases.map(([files, inGit], index) => {
    const folder = world.folder(`case ${index}`);
    world.write(below(folder, files));
    if (inGit) world.git(folder, "init");
    return folder;
  });
  const chosen = async (cwd) => {
    const { vault } = JSON.parse((await world.run(["init", "--dry-run", "--json"], { cwd })).out);
    return vault === world.vault ? "default" : vault && relative(cwd, vault);
  };
  assertEquals(await Promise.all(folders.map(chosen)), cases.map((each) => each[2]));
  await init(world.write(PROJECTS));
  assertEquals(await Promise.all(folders.map(chosen)), cases.map((each) => each[3]));
});

test("a vault below a repository does not take the default from global wiring", async (world) => {
  await init(world.write(PROJECTS), "--global");
  const cwd = world.folder("second");
  world.write(below(join(cwd, "Brain"), { ...REFERENCE, ".obsidian/app.json": {} })).git(
    cwd,
    "init",
  );
  await world.run(["init"], { cwd });
  assertStringIncludes(world.read(join(cwd, "Brain/ctxhook.jsonc")), "discover");
  assertStringIncludes((await world.run(["ctx"], { cwd: world.folder("code") })).out, "pottery");
});

test("init does not guess between two vaults", async (world) => {
  const vault = { ...REFERENCE, ".obsidian/app.json": {} };
  const before = snapshot(world.write({ ...below("Home", vault), ...below("Work", vault) }).vault);
  const { code, err } = await world.run(["init"]);
  assertEquals([code, snapshot(world.vault)], [1, before]);
  assertStringIncludes(err, "Home, Work");
});

test("nothing takes the place of a vault that moved, until init runs in it", async (world) => {
  await init(world.write(PROJECTS), "--global");
  const moved = join(world.root, "moved");
  Deno.renameSync(world.vault, moved);
  const code = world.folder("code");
  world.write(below(code, PROGRAM));
  for (const cwd of [code, world.folder("my vault")]) {
    const before = snapshot(cwd);
    const { code, err } = await world.run(["init"], { cwd });
    assertEquals([code, snapshot(cwd)], [1, before]);
    assertStringIncludes(err, world.vault);
  }
  await world.run(["init", "--global"], { cwd: moved });
  assertStringIncludes((await world.run(["ctx"], { cwd: code })).out, "pottery-fair");
});

test("init writes no config over one that iCloud has evicted", async (world) => {
  const before = snapshot(world.write({ ...PROJECTS, ".ctxhook.jsonc.icloud": "bplist00" }).vault);
  const { code, err } = await world.run(["init"]);
  assertEquals([code, snapshot(world.vault)], [1, before]);
  assertStringIncludes(err, "iCloud");
});

test("init names a project folder that links out of the vault", async (world) => {
  Deno.symlinkSync(world.folder("Weaving"), join(world.write(PROJECTS).vault, "1 Projects/Loom"));
  assertMatch((await init(world)).notes.join(), /1 Projects\/Loom: it is a link/);
}, { ignore: WINDOWS });

test("an existing config stays, and init says what discovery would add", async (world) => {
  const mappings = [{ id: "skiff", folder: "1 Projects/Skiff Restoration" }];
  const advice = async (config) => {
    const { projects, notes } = await init(world.write({ ...PROJECTS, "ctxhook.jsonc": config }));
    assertEquals([projects, JSON.parse(world.read("ctxhook.jsonc"))], [["skiff"], config]);
    return notes.find((note) => note.includes("discover"));
  };
  assertMatch(
    await advice({ mappings }),
    /add 1 project: 1 Projects\/Pottery Fair.md.*\n"discover"/,
  );
  assertMatch(await advice(mappings), /\n\{ "discover": true, "mappings"/);
  assertEquals(await advice({ mappings, discover: false }), undefined);
});
