import { assert, assertEquals } from "@std/assert";
import { dirname, join } from "@std/path";
import { ROOT } from "../support/world.ts";

/** A folder may import from those after it, and from none before. */
const ORDER = [
  "commands",
  "setup",
  "hosts",
  "inject",
  "routing",
  "memory",
  "handoff",
  "session",
  "privacy",
  "projects",
  "config",
  "vault",
  "platform",
  "text",
];

function modules(folder) {
  return [...Deno.readDirSync(join(ROOT, "lib", folder))].flatMap(({ name, isDirectory }) =>
    isDirectory ? modules(`${folder}/${name}`) : name.endsWith(".ts") ? [`${folder}/${name}`] : []
  );
}

Deno.test("imports run one way through lib/", () => {
  assertEquals(
    [...Deno.readDirSync(join(ROOT, "lib"))].map(({ name }) => name).sort(),
    [...ORDER].sort(),
  );
  const imports = ORDER.flatMap(modules).flatMap((module) =>
    [...Deno.readTextFileSync(join(ROOT, "lib", module)).matchAll(/(?:from |import\()"(\.[^"]+)"/g)]
      .map(([, path]) => [module, join(dirname(module), path).replaceAll("\\", "/")])
  );
  assert(imports.length > 100);
  const rank = (module) => ORDER.indexOf(module.split("/")[0]);
  assertEquals(imports.filter(([from, to]) => rank(to) < rank(from)), []);
});
