import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { readConfigText } from "../../lib/config/read_config.ts";
import { isSetAside } from "../../lib/notes/names.ts";
import { parseNote } from "../../lib/notes/note.ts";
import { remoteKey } from "../../lib/notes/remote_key.ts";
import { traitsOf } from "../../lib/notes/traits.ts";
import { surveyVault } from "../../lib/projects/assemble.ts";
import { newIds } from "../../lib/projects/identity.ts";
import { contextOf } from "../support/memories.ts";
import { test } from "../support/world.ts";

const props = (...lines) => `---\n${lines.join("\n")}\n---\ntext\n`;
const plain = (...paths) => Object.fromEntries(paths.map((path) => [path, "text\n"]));
const survey = async (world, config = {}) =>
  (await surveyVault(world.vault, readConfigText(JSON.stringify(config), "f"))).projects;

/** For each kind of vault, its notes, and its projects as "path" or "path > main note". */
const VAULTS = {
  "folders and notes side by side in a projects folder": [{
    ...plain("1. 🚀 Projects/Kiln/README.md", "1. 🚀 Projects/Kiln/glazes.md"),
    ...plain("1. 🚀 Projects/Shed.md", "1. 🚀 Projects/Shed budget.md", "1. 🚀 Projects/_index.md"),
    ...plain("1. 🚀 Projects/Projects.md", "1. 🚀 Projects/attachments/a.md"),
    ...plain("1. 🚀 Projects/Boat/log.md", "1. 🚀 Projects/_last-session.md"),
  }, ["1. 🚀 Projects/Boat > log.md", "1. 🚀 Projects/Kiln > README.md", "1. 🚀 Projects/Shed.md"]],
  "other languages": [
    plain(
      "02 Projekte/Ofen.md",
      "Заметки/Проекты/Печь.md",
      "01_项目/窑/索引.md",
      "Projets perso/Four.md",
    ),
    [
      "01_项目/窑 > 索引.md",
      "02 Projekte/Ofen.md",
      "Projets perso/Four.md",
      "Заметки/Проекты/Печь.md",
    ],
  ],
  "groups, by name and by shape": [{
    ...plain("Efforts/🔥 On/Kiln.md", "Efforts/2026/Work/Audit/Audit.md", "Efforts/Done/Shed.md"),
    ...plain("Clients/Acme/Site/README.md", "Clients/Acme/App/Overview.md"),
    "Efforts/Paused/Sales Dashboard.md": props("type: project"),
  }, [
    "Clients/Acme/App > Overview.md",
    "Clients/Acme/Site > README.md",
    "Efforts/2026/Work/Audit > Audit.md",
    "Efforts/Paused/Sales Dashboard.md",
    "Efforts/🔥 On/Kiln.md",
  ]],
  "notes that say so, which an unrelated projects folder does not hide": [{
    "a.md": props("Type: Project"),
    "b.md": props('categories: "[[Projects]]"', 'type: "[[UI]]"'),
    "c.md": "\ufeff---\r\ntags:\r\n  - type/project\r\nbroken: [\r\n---\r\n",
    "d.md": "# D\n#project #home\n",
    "e.md": "type:: project\n",
    "prose.md": "I tag things with #project.\n```\n#project\n```\n",
    "member.md": props("tags: [project/kiln]"),
    "Tasks/Projects/Groceries.md": "text",
  }, ["a.md", "b.md", "c.md", "d.md", "e.md"]],
  "every note of a project has the mark": [{
    "Kiln.md": props("categories: [[Projects]]"),
    "Bricks.md": props("categories: [[Projects]]", 'project: "[[Kiln]]"'),
    "Flue.md": props("type: project", 'up: "[[Kiln]]"'),
    "Shed.md": props("tags: project", "project: shd"),
    "Roof.md": `${props("tags: project")}[[Shed]]`,
    "Door.md": `${props("tags: project")}[[Shed]]`,
  }, ["Kiln.md", "Shed.md"]],
  "templates, archives, finished projects and sub-notes": [{
    "Vorlagen/Projekt.md": props("type: project"),
    "Projects/4 - Archive/Old.md": props("type: project"),
    "Projects/Project Template.md": props("type: project"),
    "Projects/_new-client-template/Brief.md": props("type: project"),
    "Projects/Over.md": props("status: ✅ Done"),
    "Projects/Labelled.md": "# L\n**Status:** Completed 2026-01-02\n",
    "Projects/Tagged.md": props("tags: [status/done]"),
    "Projects/Resting.md": props("status: paused"),
    "Projects/Kiln/Kiln.md": props("type: project"),
    "Projects/Kiln/Phase 2.md": props("type: project", "status: active"),
    "Projects/Standup.md": props("type: meeting"),
  }, ["Projects/Kiln > Kiln.md", "Projects/Resting.md"]],
  "a _context.md, which hides no other sign": [{
    ...plain("_context.md", "Work/_context.md", "Work/Projects/Kiln.md"),
    "Shed.md": props("type: project"),
  }, [" > _context.md", "Shed.md", "Work > _context.md", "Work/Projects/Kiln.md"]],
  "plans that carry their project's mark and first word": [{
    "Projects/Kiln build.md": props("type: project"),
    "Projects/Kiln fuel plan.md": `${props("type: project")}[[Kiln build]]`,
    "Projects/Kiln flue design.md": `${props("type: project")}[[Kiln build]]`,
    "Projects/Kiln shed roof.md": props("type: project"),
    "Projects/Boat.md": `${props("type: project")}[[Kiln build]]`,
  }, ["Projects/Boat.md", "Projects/Kiln build.md", "Projects/Kiln shed roof.md"]],
  "lists far down, backups and dropped projects": [{
    ...plain("Projects/Kiln/README.md"),
    ...plain("Areas/Work/Projects/Audit.md", "Areas/Shop/wiki/Customers/Ana.md"),
    ...plain("Projects/Kiln.backup-2026/README.md", "Projects/zDone/Shed.md"),
    "Projects/Boat.md": props("status: verworfen"),
  }, ["Areas/Work/Projects/Audit.md", "Projects/Kiln > README.md"]],
  "reference notes": [{
    ...plain("Web/HTTP Clients/curl.md", "Java/Example Projects/Hello.md", "Maths/README.md"),
    ...plain("Resources/Course/Projects/One.md", "Project management.md"),
    ...plain("Project Management/Scrum.md"),
  }, []],
};

for (const [kind, [notes, expected]] of Object.entries(VAULTS)) {
  test(`discovery: ${kind}`, async (world) => {
    const found = (await survey(world.write(notes))).map(({ path, folder, note }) =>
      folder !== null && note ? `${path} > ${note.split("/").at(-1)}` : path
    );
    assertEquals(found, expected);
  });
}

test("names and keywords come from the file name, the title and the properties", async (world) => {
  world.write({
    "Projects/03 - wood-kiln.md":
      "---\naliases: [Anagama]\nkeywords: cone ten, ash\n---\n# 🔥 Big Kiln\n",
    "Projects/Shed/README.md": "# Overview\n",
    "Projects/Will.md": "---\nprivate: true\naliases: [Probate]\n---\n# For Ana\n",
  });
  assertEquals(
    (await survey(world)).map(({ id, name, keywords }) => [id, name, keywords]),
    [
      ["wood-kiln", "Big Kiln", ["wood kiln", "big kiln", "anagama", "cone ten", "ash"]],
      ["shed", "Shed", ["shed"]],
      ["will", "Will", ["will"]],
    ],
  );
});

test("a _context.md brings its parents, priority, children and Signals", async (world) => {
  world.write(plain("Pub/_context.md", "Pub/Stats/Signals.md", "Pub/Blog/_context.md"));
  const [parent, child] = await survey(world);
  assertEquals([parent.priority, parent.loadChildren], [1, true]);
  assertEquals([child.priority, child.signals, child.context], [2, "Pub/Stats/Signals.md", [
    "Pub/_context.md",
    "Pub/Blog/_context.md",
  ]]);
});

test("a mapping for the same id, folder or note adds to what was found", async (world) => {
  world.write(
    plain("Projects/Kiln/README.md", "Projects/Shed.md", "Projects/Boat/index.md", "x.md"),
  );
  const mappings = [
    { id: "a", folder: "projects/kiln", keywords: ["clay"] },
    { id: "b", context: ["x.md", "Projects/Shed.md"] },
    { id: "boat", name: "Dinghy", context: ["x.md"] },
  ];
  assertEquals(
    (await survey(world, { mappings })).map((p) => [p.id, p.name, p.keywords, p.context]),
    [
      ["a", "Kiln", ["clay"], ["Projects/Kiln/README.md"]],
      ["b", "Shed", ["shed"], ["x.md", "Projects/Shed.md"]],
      ["boat", "Dinghy", ["boat"], ["x.md", "Projects/Boat/index.md"]],
    ],
  );
});

Deno.test("each new project gets an id of its own, and none that is taken", async () => {
  const project = fc.tuple(
    fc.constantFrom("", "a", "b"),
    fc.constantFrom("x", "X", "a x", "x 2", "?"),
  )
    .map(([above, base]) => ({ path: `${above}/${base}`, base, qualified: `${above} ${base}` }));
  const vault = fc.uniqueArray(project, { selector: ({ path }) => path });
  await fc.assert(
    fc.property(vault, fc.subarray(["B-X", "x", "a-x-2"]), (projects, taken) => {
      const ids = [...newIds(projects, taken).values(), ...taken.map((id) => id.toLowerCase())];
      assertEquals(new Set(ids).size, projects.length + taken.length);
    }),
    { seed: 1 },
  );
});

Deno.test("a note names a repository in a property or on a labelled line, not in prose", () => {
  const cases = {
    "---\nrepo: git@github.com:Wren/Kiln.git\n---\n": ["github.com/wren/kiln"],
    "- **Repo:** [kiln](https://github.com/wren/kiln/tree/main).": ["github.com/wren/kiln"],
    "| GitHub | `wren/kiln` |": ["github.com/wren/kiln"],
    "Code: `~/my code/kiln` (Deno)": ["~/my code/kiln"],
    "Local path: C:\\code\\kiln": ["C:\\code\\kiln"],
    "We looked at https://github.com/other/thing and ~/code/x.": undefined,
    "```\nrepo: https://github.com/a/b\n```": undefined,
  };
  for (const [text, repos] of Object.entries(cases)) {
    assertEquals(traitsOf(parseNote("a.md", text), true).repos, repos, text);
  }
  for (const url of ["ssh://git@host.org:22/a/b.git/", "https://me:pw@host.org/A/b"]) {
    assertEquals(remoteKey(url), "host.org/a/b");
  }
});

Deno.test("templates and archives are known in the common languages", () => {
  const aside = [
    "_Templates",
    "x/4 - Archives",
    "zz_templates",
    "06 Archiv",
    "Plantillas",
    "4-Архив",
    "99_归档",
    "_Modèles",
  ];
  for (const name of aside) assert(isSetAside(name.normalize("NFD")), name);
  for (
    const name of ["Archive manager", "Modelos", "Архивация", "Archive/x", "C++ template tricks"]
  ) {
    assert(!isSetAside(name), name);
  }
});

test("a private project is found, but loads only by the user's choice", async (world) => {
  world.write({ "ctxhook.jsonc": { discover: true }, "Projects/Will.md": props("private: true") });
  const { catalog, reader } = await contextOf(world);
  const will = catalog.project("will");
  const reasons = () =>
    ["chosen", "linked", "named", "guessed"].filter((why) => reader.mayLoad(will, why));
  assertEquals(reasons(), []);
  reader.choose(["will"]);
  assertEquals(reasons(), ["chosen"]);
});
