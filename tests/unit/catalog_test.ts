import { assert, assertEquals } from "@std/assert";
import { join } from "@std/path";
import * as fc from "fast-check";
import { readConfigText } from "../../lib/config/read_config.ts";
import { NO_DEADLINE } from "../../lib/platform/deadline.ts";
import { assembleProjects } from "../../lib/projects/assemble.ts";
import { test } from "../support/world.ts";

const mappings = [{ id: "x", path: "Home/Shed" }, { id: "y", context: ["inbox/MAPPED.md"] }];
const config = readConfigText(JSON.stringify({ discover: true, mappings }), "f");

/** The projects now, and a function that tells later whether they are taken to hold. */
function look(vault) {
  const list = () => listForDiscovery(new VaultFiles(vault), NO_DEADLINE);
  const scan = updateScan(vault, EMPTY_SCAN, list(), NO_DEADLINE);
  const { projects, scopes, dependencies } = assembleProjects(vault, config, scan, []);
  return {
    found: { projects, scopes },
    holds: () => stillHolds(vault, scan, dependencies, list()),
  };
}

test("everyday changes do not make discovery run again", (world) => {
  const kiln = "---\ntype: project\n---\n# Kiln\n";
  world.write({ "Projects/Kiln/Kiln.md": kiln, "Inbox/a.md": "a", "Inbox/b.md": "b" });
  const { holds } = look(world.vault);
  world.write({ "Inbox/c.md": "c", "Projects/Kiln/glaze.md": "g" });
  world.write({ "Projects/Kiln/Kiln.md": `${kiln}More bricks.\n` });
  Deno.removeSync(join(world.vault, "Inbox/a.md"));
  Deno.renameSync(join(world.vault, "Inbox/b.md"), join(world.vault, "Inbox/d.md"));
  assert(holds());
  world.write({ "Projects/Boat.md": "b" });
  assert(!holds());
});

test("a folder that shrinks below the size of a collection is weighed again", (world) => {
  world.write(Object.fromEntries(Array.from({ length: 100 }, (_, at) => [`Kiln/n${at}.md`, "n"])));
  world.write({ "Kiln/Project Overview.md": "text" });
  const { holds } = look(world.vault);
  Deno.removeSync(join(world.vault, "Kiln/n0.md"));
  assert(!holds());
});

test("no change that alters the projects is passed over", async (world) => {
  const folder = fc.constantFrom(
    ...["Inbox", "Home", "Home/Shed", "Projects", "Projects/Kiln"],
    ...["Projects/Kiln/A", "Projects/Kiln/B"],
  );
  const name = fc.constantFrom(
    ...["a", "b", "c", "d", "Kiln", "Kiln log", "Shed", "README", "Big index", "_context"],
    ...["Signals", "_last-session", "roadmap", "decisions", "mapped"],
  );
  const text = fc.constantFrom(
    ...["text", "more text", "Status: done\n", "---\nprivate: true\n---\n"],
    ...["---\ntype: project\nstatus: open\n---\n", "---\nproject: a\n---\n"],
  );
  const note = fc.tuple(folder, name, text).map(([at, name, text]) => [`${at}/${name}.md`, text]);
  let [run, passedOver] = [0, 0];
  await fc.assert(
    fc.property(fc.array(note, { minLength: 8, maxLength: 16 }), note, (notes, [path, text]) => {
      const root = `run${run++}`;
      const vault = join(world.vault, root);
      const write = ([path, text]) => world.write({ [`${root}/${path}`]: text });
      notes.forEach(write);
      const remove = () => Deno.removeSync(join(vault, notes[0][0]));
      let before = look(vault);
      for (const change of [() => write([path, text]), remove]) {
        change();
        const after = look(vault);
        if (before.holds()) {
          passedOver++;
          assertEquals(before.found, after.found);
        }
        before = after;
      }
    }),
    { seed: 1, numRuns: 100 },
  );
  assert(passedOver > 10);
});
