// Today's build opens what releases 0.1 and 0.2 left behind: tests/support/record_release.ts made it.

import {
  assert,
  assertEquals,
  assertMatch,
  assertNotMatch,
  assertStringIncludes,
} from "@std/assert";
import { join } from "@std/path";
import { restoreRelease } from "../support/released.ts";
import { snapshot } from "../support/snapshot.ts";
import { test, WINDOWS } from "../support/world.ts";

const HISTORY = "Studio/Kiln/_sessions";
const WHOLE_VAULT_RULE = /Read\([^"]*my vault\/\*\*\/\*\.md/;

/** A test of one recorded world. Its paths are those of a Unix system. */
function upgradeTest(fixture, name, body) {
  test(`from ${fixture}: ${name}`, (world) => {
    const said = restoreRelease(world, fixture);
    world.env.CTXHOOK_NOW = said.now;
    return body(world, said);
  }, { ignore: WINDOWS });
}

async function json(world, args, options) {
  const { code, out, err } = await world.run([...args, "--json"], options);
  assertEquals(code, 0, out + err);
  return JSON.parse(out);
}

async function openItems(world, id) {
  const { items } = await json(world, ["handoff", id, "--show"]);
  return summarise(items);
}

function summarise(items) {
  return items.map(({ text, details, since }) => [since, text, ...details].join(" ")).sort();
}

/** The settings, skills and plugins of every host, by their paths from the scratch folder. */
function wiredFiles(world) {
  const isWiring = /^(?:home|code|my vault)\/\.(?:claude|codex|gemini|openclaw)\/.*[^/]$/;
  return Object.entries(snapshot(world.root)).filter(([path]) => isWiring.test(path));
}

for (const fixture of ["drafted-0.1", "hand-written-0.1", "drafted-0.2", "hand-written-0.2"]) {
  upgradeTest(
    fixture,
    "the projects are the same, and load the same notes",
    async (world, said) => {
      const facts = ({ projects }) => projects.map(({ id, name, handoff }) => [id, name, handoff]);
      assertEquals(facts(await json(world, ["ctx"])), facts(said.projects));
      const { context, notice } = await world.prompt("how is the furnace doing?");
      for (const part of ["cone six", "Quay Street", "crème glaze"]) {
        assertStringIncludes(context, part);
      }
      assert(!notice.includes("ctxhook.jsonc"), notice);
      assert(!(await world.prompt("my health", { session: "s2" })).context.includes("Physio"));
    },
  );

  upgradeTest(fixture, "handoffs keep their items, dates and history", async (world, said) => {
    for (const [id, { items }] of Object.entries(said.open)) {
      assertEquals(await openItems(world, id), summarise(items));
    }
    const history = snapshot(join(world.vault, HISTORY));
    await json(world, ["handoff", "kiln", "--next", "Light the pilot"]);
    assertEquals(await openItems(world, "kiln"), [
      ...summarise(said.open.kiln.items),
      "2026-12-16 Light the pilot",
    ]);
    assertStringIncludes(world.read("Studio/Kiln/_last-session.md"), "Reduction firing stays");
    for (const [name, text] of Object.entries(history)) {
      assertEquals(world.read(`${HISTORY}/${name}`), text);
    }
    const found = await world.run(["recall", "platinum thermocouple"]);
    assertStringIncludes(found.out, `${HISTORY}/2026-12-01`);
    const logged = await world.run(["log", "kiln", "--since", "2026-11-01"]);
    for (const part of ["platinum", "mended the damper"]) assertStringIncludes(logged.out, part);
    const inCode = await world.start("startup", { cwd: world.folder("code") });
    assertStringIncludes(inCode.context, "Cache the price list");
  });

  upgradeTest(fixture, "corrections and imported examples still route", async (world, said) => {
    const check = async () => {
      for (const [prompt, { projects, files }] of Object.entries(said.routes)) {
        const routed = await json(world, ["route", prompt]);
        assertEquals([routed.projects, routed.files.sort()], [projects, files.sort()], prompt);
      }
    };
    await check();
    const { labelled } = await json(world, ["tune"]);
    assertEquals(labelled, Object.keys(said.routes).length);
    await check();
  });

  upgradeTest(fixture, "a session that was running goes on with its project", async (world) => {
    const live = { session: "live" };
    assertStringIncludes((await world.prompt("go on", live)).context, "cone six");
    assertStringIncludes((await world.start("compact", live)).context, "cone six");
    const saved = await json(world, ["handoff", "--session", "live", "--next", "Book Friday"]);
    assertEquals(saved.project, "kiln");
  });

  upgradeTest(
    fixture,
    "one init renews all wiring, and uninstall undoes it",
    async (world, said) => {
      const config = world.read("ctxhook.jsonc");
      if (fixture.endsWith("0.1")) {
        assertMatch(wiredFiles(world).join(), WHOLE_VAULT_RULE);
        const before = await world.run(["doctor"]);
        assertMatch(before.out, /Read\(.* in .*home\/.claude\/settings.json .*private note/);
      }

      const cwdOf = ({ inCode }) => inCode ? world.folder("code") : world.vault;
      assertMatch((await world.start()).notice, /earlier release.*ctxhook init/);
      assertNotMatch((await world.start("startup", { session: "s2" })).notice, /earlier release/);
      const { notes } = await json(world, ["init", ...said.wirings[0].args]);
      assertEquals(notes.filter((note) => note.startsWith("Kept your")), []);
      for (const [path, text] of wiredFiles(world)) {
        assert(!text.includes(join(world.root, "bin")), `${path} calls the old program`);
        assert(!WHOLE_VAULT_RULE.test(text), `${path} lets agents read the whole vault`);
      }
      const user = JSON.parse(world.read(join(world.home, ".claude/settings.json")));
      assertEquals(user.hooks.UserPromptSubmit.length, 1);
      assertEquals(user.hooks.PreToolUse.map(({ matcher }) => matcher), ["Bash", "Read"]);
      assertEquals((await json(world, ["doctor"])).ok, true);
      assertEquals(world.read("ctxhook.jsonc"), config);

      for (const wiring of said.wirings) await json(world, ["uninstall"], { cwd: cwdOf(wiring) });
      assertUnwired(world);
    },
  );

  upgradeTest(fixture, "uninstall undoes the old wiring as it stands", async (world) => {
    for (const cwd of [world.vault, world.folder("code")]) {
      await json(world, ["uninstall"], { cwd });
    }
    assertUnwired(world);
  });
}

function assertUnwired(world) {
  assertEquals(wiredFiles(world).map(([path, text]) => [path, JSON.parse(text)]), [
    ["home/.claude/settings.json", { model: "opus", permissions: { allow: ["Bash(ls *)"] } }],
  ]);
  assert(!world.read(".git/info/exclude").includes("ctxhook"));
}

upgradeTest("drafted-0.2", "unsaved work and ids are kept", async (world) => {
  const { projects } = await json(world, ["ctx"]);
  assertEquals(projects.find(({ id }) => id === "canoe").path, "Projects/Canoe.md");
  const { context } = await world.prompt("back to the allotment", { session: "new" });
  assertMatch(context, /Files changed: Allotment\/beds.md\n.*plan the allotment beds\n.*Half done/);
  const inCode = await world.start("startup", { session: "other", cwd: world.folder("code") });
  assertMatch(inCode.context, /Files changed: importer.ts\n.*add a retry/);
  assertNotMatch(Object.keys(snapshot(world.state)).join(), /\/(?:sessions|work|unfinished)\//);
});
