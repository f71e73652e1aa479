import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { PROGRAM, ROOT, test, WINDOWS } from "../support/world.ts";

const CONFIG = '// mine\n{\n  "discover": true // keep\n}\n';
const discovering = (world, notes) => world.write({ "ctxhook.jsonc": CONFIG, ...notes });
const list = async (world) => JSON.parse((await world.run(["ctx", "--json"])).out).projects;
const ids = async (world) => (await list(world)).map(({ id }) => id);
const notes = async (world, id) => (await world.run(["ctx", id, "--print"])).out;
const move = (world, from, to) => {
  Deno.mkdirSync(join(world.vault, to, ".."), { recursive: true });
  Deno.renameSync(join(world.vault, from), join(world.vault, to));
};

async function succeeds(world, args, options) {
  const { code, out, err } = await world.run(args, options);
  assertEquals(code, 0, err);
  return out + err;
}

test("a new project loads in the next session, and an archived one is gone", async (world) => {
  const loads = async (session) => {
    await world.start("startup", { session });
    return (await world.prompt("let's work on Zorvik", { session })).context.includes(
      "Matched: Zorvik",
    );
  };
  discovering(world, { "Projects/Kiln.md": "clay", "Zorvik.md": "Cone six." });
  assert(!await loads("a"));
  world.write({ "Zorvik.md": "---\ntype: project\n---\nCone six." });
  assert(!(await world.prompt("work on Zorvik", { session: "a" })).context.includes("Matched"));
  assert(await loads("b"));
  move(world, "Zorvik.md", "Archive/Zorvik.md");
  assert(!await loads("c"));
});

test(
  "a session start in an unchanged vault does not load the code for discovery",
  async (world) => {
    discovering(world, { "Projects/Kiln.md": "clay" });
    // A file that has only just changed is not yet trusted to stay as it is.
    await new Promise((resolve) => setTimeout(resolve, 2100));
    await world.start();
    const dist = world.folder("dist");
    for (const { name } of Deno.readDirSync(join(ROOT, "dist"))) {
      if (!name.endsWith(".js") || name === "build_catalog.js") continue;
      Deno.copyFileSync(join(ROOT, "dist", name), join(dist, name));
    }
    const start = async () => {
      const { stdout, stderr } = await new Deno.Command(PROGRAM[0], {
        args: [...PROGRAM.slice(1, -1), join(dist, "ctxhook.js"), "session-start"],
        cwd: world.vault,
        env: world.env,
        clearEnv: true,
        stdin: "null",
      }).output();
      return new TextDecoder().decode(new Uint8Array([...stdout, ...stderr]));
    };
    const unchanged = await start();
    assert(unchanged.includes("Kiln") && !unchanged.includes("build_catalog"), unchanged);
    world.write({ "Projects/Shed.md": "wood" });
    assertStringIncludes(await start(), "build_catalog");
  },
  { ignore: PROGRAM.length === 1 },
);

test("a prompt finds the projects if no session start has", async (world) => {
  discovering(world, { "Projects/Zorvik.md": "Cone six." });
  assertStringIncludes((await world.prompt("let's work on Zorvik")).context, "Cone six.");
});

test("an id stays when a project of the same name comes", async (world) => {
  discovering(world, { "Work/Projects/Site/README.md": "a" });
  assertEquals((await list(world)).map(({ id, path, note }) => [id, path, note]), [
    ["site", "Work/Projects/Site", "Work/Projects/Site/README.md"],
  ]);
  world.write({ "Home/Projects/Site.md": "b" });
  assertEquals(await ids(world), ["home-site", "site"]);
  Deno.removeSync(join(world.vault, "Work"), { recursive: true });
  assertEquals(await ids(world), ["home-site"]);
});

test("without discover only the mappings count, but a private main note holds", async (world) => {
  world.write({
    "ctxhook.jsonc": [{ id: "Kiln", context: ["Projects/Kiln/README.md"] }],
    "Projects/Kiln/README.md": "clay",
    "Projects/Will/README.md": "---\nprivate: true\n---\n",
    "Projects/Will/heirs.md": "The quokka goes to Ana.",
    "open.md": "A quokka is a marsupial.",
  });
  assertEquals((await list(world)).map(({ id, path }) => [id, path]), [["Kiln", null]]);
  const { out } = await world.run(["recall", "quokka"]);
  assertEquals([out.includes("open.md"), out.includes("heirs")], [true, false]);
});

test("each single note has its own handoff", async (world) => {
  discovering(world, { "Projects/Kiln.md": "clay", "Projects/Shed.md": "wood" });
  await succeeds(world, ["handoff", "kiln", "--next", "Order bricks"]);
  assertStringIncludes(world.read("Projects/_sessions/Kiln/_last-session.md"), "Order bricks");
  assertStringIncludes(await notes(world, "kiln"), "Order bricks");
  assert(!(await notes(world, "shed")).includes("Order bricks"));
  assertEquals(await ids(world), ["kiln", "shed"]);
});

test("a handoff that two share by accident stays with the one in its title", async (world) => {
  const mappings = (...more) =>
    ["acme", "beta"].map((id) => ({
      id,
      context: ["Clients/_context.md", `Clients/${id}.md`, ...more],
    }));
  const holders = async (text) =>
    (await Promise.all(["acme", "beta"].map((id) => notes(world, id)))).map((out) =>
      out.includes(text)
    );
  world.write({
    "ctxhook.jsonc": mappings(),
    "Clients/_context.md": "rates",
    "Clients/acme.md": "a",
    "Clients/beta.md": "b",
    "Clients/_last-session.md": "# Last session: beta\n\n## Next actions\n- [ ] Bill Beta\n",
  });
  await succeeds(world, ["handoff", "acme", "--next", "Bill Acme"]);
  assertEquals([await holders("Bill Acme"), await holders("Bill Beta")], [[true, false], [
    false,
    true,
  ]]);
  world.write({ "ctxhook.jsonc": mappings().slice(0, 1) });
  assertStringIncludes(await notes(world, "acme"), "Bill Acme");
  world.write({ "ctxhook.jsonc": mappings("Clients/_last-session.md") });
  assertEquals(await holders("Bill Beta"), [true, true]);
});

test("a folder in another letter case or Unicode form keeps its handoff", async (world) => {
  world.write({
    "ctxhook.jsonc": [{ id: "cafe", context: ["caf\u00e9/_context.md"] }],
    "Cafe\u0301/_context.md": "beans",
    "Cafe\u0301/_last-session.md": "## Next actions\n- [ ] Grind\n",
  });
  await succeeds(world, ["handoff", "cafe", "--next", "Brew"]);
  assertStringIncludes(world.read("Cafe\u0301/_last-session.md"), "Brew");
  assertStringIncludes(await notes(world, "cafe"), "Grind");
});

test("a project whose note iCloud has evicted stays, and says so", async (world) => {
  discovering(world, { "Kiln.md": "---\ntype: project\n---\n" });
  assertEquals(await ids(world), ["kiln"]);
  move(world, "Kiln.md", ".Kiln.md.icloud");
  assertStringIncludes(await succeeds(world, ["ctx", "kiln", "--print"]), "iCloud");
});

test(
  "a project that links out of the vault is named, and neither read nor written",
  async (world) => {
    const outside = world.folder("outside");
    discovering(world, { "Projects/Kiln.md": "clay", [join(outside, "README.md")]: "Cone six." });
    Deno.symlinkSync(outside, join(world.vault, "Projects", "Zorvik"));
    const { context, notice } = await world.prompt("let's work on Zorvik");
    assertStringIncludes(notice, "leads out of the vault");
    assert(!context.includes("Cone six."));
    assertEquals((await world.run(["handoff", "zorvik", "--next", "x"])).code, 1);
    assertEquals([...Deno.readDirSync(outside)].length, 1);
  },
  { ignore: WINDOWS },
);

test("a miss names what could be added, and --add and --ignore keep comments", async (world) => {
  discovering(world, {
    "Areas/02 Bob's Boat.md": "Caulk it.",
    "Areas/Will/Bob's boat.md": "heirs",
    "Areas/Will/_context.md": "---\nprivate: true\n---\n",
  });
  const miss = await world.run(["ctx", "bob's", "boat"]);
  assertEquals(miss.code, 1);
  assertEquals(miss.err.match(/--add .Areas\/(?:02|Will)/g).map((line) => line.slice(7)), [
    "Areas/02",
  ]);
  await succeeds(world, ["ctx", "--add", "areas/02 bob's boat"]);
  assertStringIncludes(await notes(world, "bob-s-boat"), "Caulk it.");
  await succeeds(world, ["ctx", "--ignore", "bob-s-boat"]);
  await succeeds(world, ["ctx", "--stdin"], { stdin: "--ignore will" });
  assertEquals(await ids(world), []);
  await succeeds(world, ["ctx", "--add", "Will/_context.md"], { cwd: join(world.vault, "Areas") });
  assertEquals(await ids(world), ["will"]);
  assert(["// mine", "// keep"].every((comment) => world.read("ctxhook.jsonc").includes(comment)));
});

test("--add works without discover, and refuses what cannot be a project", async (world) => {
  world.write({
    "ctxhook.jsonc": "[]",
    "Archive/Kiln/README.md": "clay",
    "a.pdf": "",
    ".hidden/a.md": "",
  });
  if (!WINDOWS) Deno.symlinkSync(world.folder("elsewhere"), join(world.vault, "link"));
  for (const path of ["nothing", "..", ".", "a.pdf", ".hidden", "link"]) {
    assertEquals((await world.run(["ctx", "--add", path])).code, 1, path);
  }
  assertEquals(world.read("ctxhook.jsonc"), "[]");
  await succeeds(world, ["ctx", "--add", "Archive/Kiln"]);
  assertStringIncludes(await notes(world, "kiln"), "clay");
});

test("a repository is linked by its note or by --link, and never to two at once", async (world) => {
  const cwd = world.folder("home/code/kiln");
  const env = { CTXHOOK_VAULT: world.vault };
  let sessions = 0;
  const start = () => world.start("startup", { cwd, env, session: `s${sessions++}` });
  const loaded = async () => (await start()).context.match(/Matched: (.*)/)?.[1];
  world.git(cwd, "init");
  world.git(cwd, "remote", "add", "origin", "git@github.com:wren/kiln.git");
  discovering(world, { "Projects/Kiln.md": "Code: ~/code", "Projects/Shed.md": "wood" });
  assertEquals(await loaded(), undefined);
  assertStringIncludes(
    await succeeds(world, ["handoff", "kiln", "--next", "x"], { cwd, env }),
    "ctx kiln --link",
  );
  world.write({ "Projects/Kiln.md": "Code: ~/code/kiln" });
  assertEquals(await loaded(), "Kiln");
  world.write({ "Projects/Shed.md": "**Repo:** https://github.com/wren/kiln" });
  const { context, notice } = await start();
  assert(!context.includes("Matched") && /kiln/i.test(notice) && /shed/i.test(notice), notice);
  await succeeds(world, ["ctx", "shed", "--link"], { cwd, env });
  assertStringIncludes(world.read("ctxhook.jsonc"), '"~/code/kiln"');
  assertEquals(await loaded(), "Shed");
  move(world, "Projects/Shed.md", "Archive/Shed.md");
  assertEquals([await loaded(), await ids(world)], ["Kiln", ["kiln"]]);
  assertEquals((await world.run(["ctx", "kiln", "--link"], { cwd: world.home, env })).code, 1);
});
