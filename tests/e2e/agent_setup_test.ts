import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { test } from "../support/world.ts";

const CONFIG = '// Mine.\n{\n  "discover": true\n}\n';
const AGENT = { env: { CLAUDE_CODE_SESSION_ID: "s1" } };
const KILN = { id: "kiln", name: "Wood Kiln", path: "Making/Kiln", keywords: ["anagama"] };

function fill(world) {
  world.write({
    "ctxhook.jsonc": CONFIG,
    "CLAUDE.md": "I am building a kiln.\n",
    "Projects/Anvil.md": "# Anvil\n",
    "Projects/Bellows.md": "# Bellows\n",
    "Making/Kiln/README.md": "# Old sketch\nA gas burner.\n",
    "Making/Kiln/Plan.md": "Lay the arch with firebrick.\n",
    "Making/Kiln/State.md": "# State\n\nMy own words.\n\n## Next\n- [ ] Buy mortar\n",
    "Projects/Zqdivorce/README.md": "---\nprivate: true\n---\n# Zqdivorce\n",
    "Projects/Zqdivorce/Zqlawyer/fees.md": "Steep.\n",
    "Making/Tools.md": "A trowel.\n",
    "Making/zqdiary.md": "---\nprivate: true\n---\nDear diary.\n",
  });
}

const apply = (world, stdin, ...flags) =>
  world.run(["ctx", "--apply", ...flags], { stdin, ...AGENT });

async function listed(world) {
  const { projects } = JSON.parse((await world.run(["ctx", "--json"], AGENT)).out);
  return projects.map(({ id }) => id).sort();
}

async function routed(world, prompt) {
  const { projects, offered } = JSON.parse((await world.run(["route", "--json", prompt])).out);
  return { projects, offered };
}

test("map outlines the vault and its projects, and shows nothing private", async (world) => {
  fill(world);
  for (const options of [{}, AGENT]) {
    const { out } = await world.run(["map"], options);
    assertMatch(out, /Its instructions: CLAUDE\.md/);
    assertMatch(out, /^ Making\/ \(4, \d{4}-\d\d-\d\d\): Tools\n {2}Kiln\/ \(3, .*: README; /m);
    assertStringIncludes(out, "Anvil [=anvil]");
    assert(!/zq/i.test(out), out);
  }
  assertMatch((await world.run(["map", "making/kiln"])).out, /^Making\/Kiln\/ \(3/m);
  const [closed, missing] = await Promise.all(
    ["Projects/Zqdivorce", "Projects/Nothing"].map((path) => world.run(["map", path], AGENT)),
  );
  assertEquals([closed.code, closed.err.replace("Zqdivorce", "Nothing")], [1, missing.err]);
});

test("a large map keeps each top folder, and a flat folder's most linked notes", async (world) => {
  fill(world);
  for (let n = 0; n < 400; n++) {
    world.write({
      [`Deep/a/b/a folder with a long name ${n}/note.md`]: "Text.\n",
      [`pages/a page with a long name ${n}.md`]: n % 2 ? "See [[zebra hub]].\n" : "Text.\n",
    });
  }
  world.write({ "pages/zebra hub.md": "Hub.\n", "Zoo/last.md": "Text.\n" });
  Deno.utimeSync(`${world.vault}/pages/zebra hub.md`, 1e9, 1e9);
  const { out } = await world.run(["map"]);
  assert(out.length <= 8000 && out.length > 6000, `${out.length}`);
  for (const part of ["\n Zoo/ (1", "zebra hub <200", " folders"]) assertStringIncludes(out, part);
});

test("--apply merges in one edit, and a dry run shows it and changes nothing", async (world) => {
  fill(world);
  const proposal = { mappings: [KILN], ignore: ["Projects/Anvil.md", "Making"] };
  const dry = await apply(world, proposal, "--dry-run");
  assertStringIncludes(dry.out, '+ kiln.keywords: ["anagama"]');
  assertStringIncludes(dry.out, "bellows: Projects/Bellows.md");
  assert(!/zq/i.test(dry.out), dry.out);
  assertEquals(world.read("ctxhook.jsonc"), CONFIG);

  assertEquals((await apply(world, proposal)).code, 0);
  assertEquals(await listed(world), ["bellows", "kiln"]);
  assertStringIncludes((await world.prompt("fire the anagama")).context, "Matched: Wood Kiln");
  assertStringIncludes((await apply(world, proposal)).out, "Nothing to change.");

  const again = [
    { id: "kiln", keywords: ["house", "bellows"] },
    { id: "anvil", path: "Projects/Anvil.md" },
  ];
  const { out } = await apply(world, again);
  assertMatch(out, /- kiln.keywords: \["anagama"\]\n\+ kiln.keywords/);
  assertMatch(out, /everyday word: "house"[^]*"bellows" belongs to kiln and bellows/);
  assertEquals(await listed(world), ["anvil", "bellows", "kiln"]);
  assertMatch(world.read("ctxhook.jsonc"), /^\/\/ Mine\.[^]*"Wood Kiln"/);
});

test("a project keeps its id when it is mapped under another", async (world) => {
  fill(world);
  await apply(world, [{ id: "forge", path: "projects/anvil.md", keywords: ["zorvik"] }]);
  assertEquals((await routed(world, "ask zorvik")).projects, ["anvil"]);
});

test("--apply names every mistake and leaves the config as it was", async (world) => {
  fill(world);
  const lost = Array.from({ length: 25 }, (_, n) => ({ id: `p${n}`, path: `Lost${n}`, nmae: "" }));
  const mappings = [
    KILN,
    { id: "a", path: "Projects/Anvil", keywords: {}, note: "../out.md" },
    { id: "bellows", path: "Making" },
    { id: "nowhere" },
    { id: "peek", path: "CLAUDE.md", context: ["Making/zqdiary.md"] },
    { id: "twin", path: "Making/Kiln", keywords: [`ghp_${"a1B2c3D4e5F6".repeat(3)}`] },
    ...lost,
  ];
  const { code, err } = await apply(world, { mappings, ignore: ["Nope"], learn: false });
  const named = [
    ...['Did you mean "Projects/Anvil.md"', '"keywords" must be', "../out.md", "id is taken"],
    ...['"nowhere": it is no project', "Making/zqdiary.md", "same path", "credential"],
    ...['"Nope"', '"learn" cannot', '"Lost24"', '"p24": unknown key'],
  ];
  assertEquals([code, named.filter((part) => !err.includes(part))], [1, []]);
  for (const text of ["", "{", "7", "null", '{"mappings": 1}', '{"ignore": [""]}']) {
    assertMatch((await apply(world, text)).err, /the config is as it was/);
  }
  assertEquals(world.read("ctxhook.jsonc"), CONFIG);
});

test("a mapping's note, handoff and remotes take effect", async (world) => {
  fill(world);
  const keys = { note: "Making/Kiln/Plan.md", handoff: "Making/Kiln/State.md" };
  await apply(world, [{ ...KILN, ...keys, remotes: ["https://example.com/me/kiln.git"] }]);
  const { context } = await world.prompt("fire the anagama");
  for (const part of ["Lay the arch", "Buy mortar"]) assertStringIncludes(context, part);
  assert(!context.includes("gas burner"), context);

  await world.run(["handoff", "kiln", "--next", "Cut the key brick"]);
  assertMatch(world.read(keys.handoff), /My own words\.[^]*Cut the key brick[^]*Buy mortar/);

  const cwd = world.folder("clone");
  world.git(cwd, "init");
  world.git(cwd, "remote", "add", "origin", "git@example.com:me/kiln.git");
  const options = { cwd, session: "s2", env: { CTXHOOK_VAULT: world.vault } };
  assertStringIncludes((await world.start("startup", options)).context, "Cut the key brick");
});

test("--add and --ignore can be repeated, take folders, and do all or nothing", async (world) => {
  fill(world);
  for (const flag of ["--add", "--ignore"]) {
    assertEquals((await world.run(["ctx", flag, "Making", flag, "Nothing"])).code, 1);
  }
  assertEquals(world.read("ctxhook.jsonc"), CONFIG);
  await world.run(["ctx", "--ignore", "Projects"]);
  assertEquals(await listed(world), []);
  await world.run(["ctx", "--add", "Making/Kiln", "--add", "Projects/Anvil"]);
  assertEquals(await listed(world), ["anvil", "kiln"]);
  await world.run(["ctx", "--stdin"], { stdin: "--ignore anvil --ignore Making/Kiln" });
  assertEquals(await listed(world), []);
});

test("looking and checking need no approval in the vault, and applying does", async (world) => {
  fill(world);
  await world.run(["ctx"]);
  const isAllowed = async (rest, cwd) => {
    const tool_input = { command: `ctxhook ${rest}` };
    const fields = { hook_event_name: "PermissionRequest", tool_name: "Bash", tool_input };
    const env = { CTXHOOK_VAULT: world.vault };
    return (await world.hook("approve", fields, { cwd, env })).out.includes('"allow"');
  };
  const input = " <<'END'\n[]\nEND";
  for (const rest of ["map Making", "route 'a kiln'", "tune", `ctx --apply --dry-run${input}`]) {
    assertEquals([await isAllowed(rest), await isAllowed(rest, world.folder("code"))], [
      true,
      false,
    ]);
  }
  const asked = [`ctx --apply${input}`, `ctx --apply --dry-run=false${input}`, "route --file x"];
  for (const rest of [...asked, "ctx --dry-run --add Making", "ctx --apply -- --dry-run"]) {
    assertEquals(await isAllowed(rest), false, rest);
  }
});

test("init installs the set-up skill in each host, and offers it", async (world) => {
  fill(world);
  for (const host of ["claude", "codex", "gemini", "openclaw"]) {
    const { changes, steps } = JSON.parse(
      (await world.run(["init", "--json", "--host", host])).out,
    );
    const { path } = changes.find(({ path }) => path.includes("ctx-setup"));
    assertStringIncludes(world.read(path), "ctx --apply --dry-run");
    assertStringIncludes(steps.at(-1), host === "codex" ? "$ctx-setup" : "/ctx-setup");
  }
});

test("the first guess takes no log for a project, and no section for a name", async (world) => {
  world.write({
    "ctxhook.jsonc": CONFIG,
    "Projects/log.md": "# Log\n",
    "Projects/Shop/Shop.md": "# Last tweaks\n- Footer\n\n# Prices\n- Mugs\n",
    "Projects/Pier/Network overview.md": "# Network overview\n",
    "Projects/Pier/Dates.md": "March.\n",
  });
  const { projects } = JSON.parse((await world.run(["ctx", "--json"])).out);
  assertEquals(projects.map(({ name }) => name), ["Pier", "Shop"]);
});

test("a part of a name needs words from the notes, in any language", async (world) => {
  world.write({
    "ctxhook.jsonc": {
      discover: true,
      mappings: [{ id: "gym", path: "Club", name: "The Gym Club", keywords: ["zorvik"] }],
    },
    "Club/README.md": "The treadmill lease ends in May.\n",
    "Projects/仓储机器人平台/方案.md": "调度服务拆成三个模块。\n",
    "Projects/Huerto.md": "Queremos plantar tomates en el huerto cuando llegue la primavera.\n",
  });
  const cases = [
    ["gym", "my gym shoes smell, any tips", "renew the treadmill lease for my gym"],
    ["仓储机器人平台", "扫地机器人哪个牌子好", "机器人的调度服务怎么拆"],
    ["huerto", "traduce huerto al francés", "hay que plantar los tomates del huerto"],
  ];
  for (const [id, alike, about] of cases) {
    assertEquals(await routed(world, alike), { projects: [], offered: [id] });
    assertEquals((await routed(world, about)).projects, [id]);
  }
});

test("the pages of a large folder's map name all of its notes", async (world) => {
  const names = Array.from({ length: 400 }, (_, n) => `A page about subject number ${n}x`);
  world.write({
    "ctxhook.jsonc": "{}",
    ...Object.fromEntries(names.map((name) => [`pages/${name}.md`, "Text"])),
  });
  let all = "";
  for (const page of "123") all += (await world.run(["map", "pages", "--page", page])).out;
  assertEquals(names.filter((name) => !all.includes(name)), []);
});

test("a Russian keyword loads its project in another case", async (world) => {
  const mappings = [{ id: "wine", path: "a.md", keywords: ["винное приложение"] }];
  world.write({ "ctxhook.jsonc": { mappings }, "a.md": "Квиз о сортах." });
  assertStringIncludes((await world.prompt("переделай экран в винном приложении")).context, "Квиз");
});
