import { assert, assertEquals } from "@std/assert";
import { dirname, join } from "@std/path";
import * as fc from "fast-check";
import { NO_DEADLINE } from "../../lib/platform/deadline.ts";
import { remove } from "../../lib/platform/files.ts";
import { loadCatalog } from "../../lib/projects/catalog.ts";
import { identitiesFile } from "../../lib/projects/identity.ts";
import { settledTest, writeAt } from "../support/memories.ts";

const mappings = [{ id: "x", path: "Home/Shed" }, { id: "y", context: ["inbox/MAPPED.md"] }];
const CONFIG = { "ctxhook.jsonc": { discover: true, mappings } };

let saves = 0;
/** Each save has a time of its own, however fast they follow each other. */
const save = (world, files) => writeAt(world, files, 1e12 + 1000 * saves++);

/** The projects after a look at the vault, and whether the stored catalog was taken to hold. */
async function look(vault, state) {
  let stored;
  const { catalog, index } = await loadCatalog({ vault, state }, (before) => {
    stored = before;
    return { deadline: NO_DEADLINE };
  });
  const projects = catalog.all().map((each) => ({ ...each, notes: catalog.notesOf(each.id) }));
  catalog.close();
  index.close();
  return { projects, leftBehind: catalog.head.leftBehind, held: catalog === stored };
}

settledTest(
  "the catalog is made again for a new project or main note, but not for other edits",
  async (world) => {
    const kiln = "---\ntype: project\n---\n# Kiln\n";
    const holdsAfter = async (files) => (await look(save(world, files).vault, world.state)).held;
    await holdsAfter({
      ...CONFIG,
      "Projects/Kiln/Kiln.md": kiln,
      "Projects/Kiln/a.md": "a",
      "b.md": "b",
    });
    assert(await holdsAfter({}));
    assert(await holdsAfter({ "Projects/Kiln/a.md": "Glaze.", "b.md": "Call Bo." }));
    assert(!await holdsAfter({ "Projects/Kiln/Kiln.md": `${kiln}Repo: ~/code/kiln\n` }));
    assert(!await holdsAfter({ "b.md": kiln }));
  },
);

const path = fc.tuple(
  fc.constantFrom(
    ...["Inbox", "Home", "Home/Shed", "Projects", "Projects/Kiln"],
    ...["Projects/Kiln/A", "Projects/Done"],
  ),
  fc.constantFrom(
    "a",
    "Kiln",
    "Kiln log",
    "README",
    "_context",
    "Signals",
    "_last-session",
    "mapped",
  ),
).map(([folder, name]) => `${folder}/${name}.md`);
const text = fc.constantFrom(
  ...["text", "more text", "# Title\n", "Status: done\n", "---\nprivate: true\n---\n"],
  ...["---\ntype: project\nstatus: open\n---\n", "---\nproject: a\n---\n"],
);
const edit = fc.tuple(
  fc.constantFrom("add", "change", "change", "move", "delete"),
  fc.nat(),
  path,
  text,
);

/** Makes the edit, and keeps `notes` a list of the vault's notes. */
function apply(world, notes, [action, which, path, text]) {
  const old = [...notes][which % notes.size];
  const full = (path) => join(world.vault, path);
  if (action === "add" || !old) {
    notes.add(path);
    return void save(world, { [path]: text });
  }
  if (action === "change") return void save(world, { [old]: text });
  notes.delete(old);
  if (action === "delete") return Deno.removeSync(full(old));
  Deno.mkdirSync(dirname(full(path)), { recursive: true });
  Deno.renameSync(full(old), full(path));
  notes.add(path);
}

settledTest("a catalog that is kept up over any edits equals one built cold", async (world) => {
  const start = fc.array(fc.tuple(path, text), { minLength: 8, maxLength: 16 });
  const cold = join(world.root, "cold");
  let held = 0;
  await fc.assert(
    fc.property(start, fc.array(edit, { minLength: 4, maxLength: 8 }), async (files, edits) => {
      for (const folder of [world.vault, world.state]) remove(folder);
      save(world, { ...CONFIG, ...Object.fromEntries(files) });
      const notes = new Set(files.map(([path]) => path));
      let before = await look(world.vault, world.state);
      for (const edit of edits) {
        apply(world, notes, edit);
        // The identities are a record and no cache, so the cold build has them too.
        remove(cold);
        world.write({ [identitiesFile(cold)]: world.read(identitiesFile(world.state)) });
        const kept = await look(world.vault, world.state);
        assertEquals({ ...kept, held: false }, await look(world.vault, cold));
        assertEquals(new Set(kept.projects.map(({ id }) => id)).size, kept.projects.length);
        // An id stays with its place, unless a move takes it along.
        for (const { id, path } of edit[0] === "move" ? [] : before.projects) {
          assertEquals(kept.projects.find((each) => path && each.path === path)?.id ?? id, id);
        }
        held += kept.held;
        before = kept;
      }
    }),
    { seed: 1, numRuns: 25 },
  );
  assert(held > 10, `only ${held} edits left the catalog as it was`);
});
