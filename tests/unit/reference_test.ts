import { assert, assertEquals } from "@std/assert";
import { dirname, join } from "@std/path";
import { readConfigText } from "../../lib/config/read_config.ts";
import { configSchema } from "../../lib/config/schema.ts";
import { listFolder, stat } from "../../lib/platform/files.ts";
import { toProject } from "../../lib/projects/mappings.ts";
import { REFERENCE } from "../../scripts/reference_tables.ts";
import { ROOT } from "../support/world.ts";

const read = (path) => Deno.readTextFileSync(join(ROOT, path));
const PAGES = [
  "README.md",
  ...listFolder(join(ROOT, "docs")).map(({ name }) => `docs/${name}`).filter((path) =>
    path.endsWith(".md")
  ),
];

Deno.test("the reference tables say what the code says", () => {
  for (const [page, tables] of Object.entries(REFERENCE)) {
    for (const [heading, expected] of Object.entries(tables)) {
      const section = read(`docs/${page}`).split(`\n## ${heading}\n`)[1].split("\n## ")[0];
      const rows = section.match(/^(?:\|.*\n)+/m)[0].trimEnd().split("\n").slice(2);
      assertEquals(
        rows.map((row) => row.split("|").slice(1, -1).map((cell) => cell.trim())),
        expected,
      );
    }
  }
});

Deno.test("the published schema is the code's, and has the keys and defaults that the parser gives", () => {
  const schema = JSON.parse(read("docs/ctxhook.schema.json"));
  assertEquals(schema, JSON.parse(JSON.stringify(configSchema())));
  const defaults = ({ properties, default: value }) =>
    properties
      ? Object.fromEntries(
        Object.entries(properties).filter(([key]) => key !== "mappings").map((
          [key, inner],
        ) => [key, defaults(inner)]),
      )
      : value;
  assertEquals(defaults(schema.oneOf[0]), readConfigText("", "f").settings);
  const { id: _id, name: _name, label: _label, ...unset } = defaults(
    schema.definitions.mappings.items,
  );
  const project = toProject({ id: "a" });
  for (const [key, value] of Object.entries(unset)) assertEquals(project[key], value, key);
});

Deno.test("the configs in the docs and the example vault have no problems", () => {
  const shown = PAGES.flatMap((page) =>
    [...read(page).matchAll(/```jsonc\n([^]*?)```/g)].map((found) => found[1])
  );
  assert(shown.length);
  for (const text of [...shown, read("examples/vault/ctxhook.jsonc")]) {
    assertEquals(readConfigText(text, "f").problems, []);
  }
});

Deno.test("every link in the docs leads to a file, and to a heading if it names one", () => {
  const prose = (page) => read(page).replace(/```[^]*?```/g, "");
  const anchors = (page) =>
    [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
      heading.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-")
    );
  for (const page of PAGES) {
    const links = prose(page).replace(/`.*?`/g, "").matchAll(/\]\((?!http)([^)#]*)#?([^)]*)\)/g);
    for (const [link, path, anchor] of links) {
      const target = path ? join(dirname(page), path) : page;
      assert(stat(join(ROOT, target)), `${page} links to ${link}`);
      assert(!anchor || anchors(target).includes(anchor), `${page} links to ${link}`);
    }
  }
});

Deno.test("the architecture's table names every bundle and no other", () => {
  const built = Object.keys(JSON.parse(read("deno.json")).imports)
    .filter((key) => key.startsWith("./lib/")).map((key) => key.split("/").at(-1));
  const section = read("docs/architecture.md").split("\n## The bundles\n")[1].split("\n## ")[0];
  const listed = section.match(/^\|.*?\|/gm).join().match(/\w+\.js/g);
  assertEquals(listed.sort(), ["ctxhook.js", ...built].sort());
});
