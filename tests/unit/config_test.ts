import { assert, assertEquals, assertMatch } from "@std/assert";
import * as fc from "fast-check";
import {
  addMapping,
  addToMapping,
  addToSetting,
  removeFromMapping,
  removeFromSetting,
} from "../../lib/config/edit_config.ts";
import { removeMember } from "../../lib/config/edit_json.ts";
import { readConfigText } from "../../lib/config/read_config.ts";
import { toProject } from "../../lib/projects/mappings.ts";
import { lineDiff } from "../../lib/text/line_diff.ts";

const SEEDED = { seed: 1, numRuns: 300 };

function parseConfig(text, file) {
  const config = readConfigText(text, file);
  return { ...config, projects: config.mappings.map((mapping) => toProject(mapping)) };
}

const first = (mapping) => parseConfig(JSON.stringify([{ id: "a", ...mapping }]), "f").projects[0];
const addKeyword = (text, id, keyword) => addToMapping(text, id, "keywords", keyword);

Deno.test("a project's folder is its own, else its deepest handoff's, else its deepest context's", () => {
  const context = ["A/_context.md", "A/B/C/_context.md", ".\\A\\B\\_Last-Session.md"];
  assertEquals(first({ context, folder: "Z/" }).folder, "Z");
  assertEquals(first({ context }).folder, "A/B");
  assertEquals(first({ context: context.slice(0, 2) }).folder, "A/B/C");
  assertEquals(first({ context: ["notes.md"] }).folder, null);
});

Deno.test("values as people type them mean the same as clean ones", () => {
  assertEquals(
    first({ keywords: "one", priority: "2", auto: "False", channels: [123] }),
    first({ keywords: ["one"], priority: 2, auto: false, channels: ["123"] }),
  );
  assertEquals(parseConfig('[{"id":"a","patterns":["\\bx"],},]', "f").projects[0].patterns, [
    "\\bx",
  ]);
});

Deno.test("a channel id that lost digits as a number is refused", () => {
  assertMatch(
    parseConfig('[{"id":"a",\n"channels":[1234567890123456789]}]', "f").problems[0].message,
    /^f:2: skipped mapping "a".*quoted/,
  );
});

Deno.test("a budget over its ceiling is lowered and reported", () => {
  const { settings, problems } = parseConfig('{"limits":{"hookMs":60000}}', "f");
  assertEquals(settings.limits.hookMs, 4500);
  assertMatch(problems[0].message, /hookMs/);
});

Deno.test("no text or JSON value makes the parser throw", async () => {
  const keyed = fc.dictionary(
    fc.constantFrom("id", "context", "folder", "patterns", "priority", "name", "__proto__"),
    fc.jsonValue(),
  );
  await fc.assert(
    fc.property(
      fc.oneof(
        fc.string(),
        fc.json(),
        fc.array(keyed).map((value) => JSON.stringify(value)),
      ),
      (text) => {
        for (const { id, name } of parseConfig(text, "f").projects) assert(id && name);
      },
    ),
    SEEDED,
  );
});

Deno.test("edits keep every comment and change only what they should, in any layout", async () => {
  const gap = fc.constantFrom("", " ", "\n  ", "\r\n\t", " /* c */ ", " // c\n  ");
  const layout = fc.tuple(
    fc.array(gap, { minLength: 16, maxLength: 16 }),
    fc.uniqueArray(fc.string({ unit: fc.constantFrom("x", '"', ",", "]"), minLength: 1 }), {
      maxLength: 3,
    }),
    fc.boolean(),
  );
  await fc.assert(
    fc.property(layout, fc.nat(2), ([gaps, keywords, trailing], pick) => {
      const items = keywords.flatMap((
        keyword,
        at,
      ) => [JSON.stringify(keyword), trailing || at < keywords.length - 1 ? "," : ""]);
      const before = ["[", "{", '"id":"a"', ",", '"keywords":', "[", ...items, "]", "}", "]"].map((
        token,
        at,
      ) => token + gaps[at]).join("");
      const gone = keywords[pick];
      let text = addMapping(addKeyword(before, "a", "new $& one"), { id: "b", context: ["b.md"] });
      if (gone) text = removeFromMapping(text, "a", "keywords", gone);
      const { projects, problems } = parseConfig(addKeyword(text, "b", "first"), "f");
      assertEquals(problems, []);
      assertEquals(projects.map(({ keywords }) => keywords), [[
        ...keywords.filter((keyword) => keyword !== gone),
        "new $& one",
      ], ["first"]]);
      assertEquals(text.match(/\/[*/] c/g), before.match(/\/[*/] c/g));
    }),
    SEEDED,
  );
});

Deno.test("each mistake has a code, its line and a fix", () => {
  const cases = [
    ['{\n"learn": true\n"inject": "paths"}', "config-syntax", 3, /Add it/],
    ["[\n<<<<<<< HEAD\n]", "config-syntax", 2, /Resolve/],
    ["[".repeat(100_000), "config-syntax", 1, /brackets/],
    ['\ufeff{\r\n"lern": true}', "config-unknown-key", 2, /"learn"/],
    ['{"learn": true,\n"learn": 3}', "config-wrong-value", 2, /Change/],
    ['[{"id": "a",\n"name": "Caf\ufffd"}]', "config-encoding", 2, /UTF-8/],
    ['{"ignore":\n["../x"]}', "config-path-refused", 2, /relative/],
    ['[{"id": "a"},\n{"id": "A"}]', "config-duplicate-id", 2, /Rename/],
    ['[{"id": "a",\n"patterns": ["("]}]', "config-bad-pattern", 2, /Mend/],
  ];
  for (const [text, code, line, fix] of cases) {
    const { problems } = readConfigText(text, "f");
    assertEquals(problems.map((each) => [each.code, each.message.split(":")[1]]), [[
      code,
      `${line}`,
    ]]);
    assertMatch(problems[0].fix, fix);
  }
});

Deno.test("a mapping keeps only the keys that it gives", () => {
  const { mappings } = readConfigText(
    '[{"id": " a ", "name": "", "dirs": "~/a", "auto": null}]',
    "f",
  );
  assertEquals(mappings, [{ id: "a", dirs: ["~/a"] }]);
});

Deno.test("every edit works on a config of any shape, and keeps its comments, BOM and line ends", () => {
  const shapes = [
    "",
    "// Mine.",
    "{}",
    "[]",
    "// Mine.\n[\n  // Mine.\n]\n",
    '[\n  { "id": "A", "dirs": "~/old" }, // Mine.\n]\n',
    '{\n\t"learn": false // Mine.\n}\n',
    '{ "mappings": [], "ignore": "Old" /* Mine. */ }',
  ];
  for (const shape of shapes) {
    for (const before of [shape, `\ufeff${shape.replaceAll("\n", "\r\n")}`]) {
      let text = addToMapping(addToSetting(before, "ignore", "Drafts"), "a", "dirs", "~/new");
      text = addToSetting(addMapping(text, { id: "b", path: 'B "$&".md' }), "ignore", "Drafts");
      const { settings, mappings, problems } = readConfigText(text, "f");
      assertEquals(problems, [], text);
      assertEquals(settings.ignore, [...shape.includes("Old") ? ["Old"] : [], "Drafts"]);
      assertEquals(mappings[0].dirs, [...shape.includes("~/old") ? ["~/old"] : [], "~/new"]);
      assertEquals(mappings[1], { id: "b", path: 'B "$&".md' });
      text = removeFromSetting(text, "ignore", "Drafts");
      assertEquals(readConfigText(text, "f").problems, [], text);
      assertEquals(text.match(/Drafts|Mine|^\ufeff/g), before.match(/Mine|^\ufeff/g));
      assert(!before.includes("\r\n") || !/[^\r]\n/.test(text), text);
    }
  }
});

Deno.test("a new member is laid out as its neighbours are", () => {
  const lines = (...mappings) => `{\n\t"mappings": [\n${mappings.join(",\n")}\n\t]\n}\n`;
  const tall = (id) => `\t\t{\n\t\t\t"id": "${id}",\n\t\t\t"dirs": ["x", "y"]\n\t\t}`;
  const flat = (id) => `\t\t{ "id": "${id}", "dirs": ["x", "y"] }`;
  for (const style of [tall, flat]) {
    const added = addMapping(lines(style("a")), { id: "b", dirs: ["x", "y"] });
    assertEquals(added, lines(style("a"), style("b")));
    assertEquals(removeMember(added, ["mappings", 0]), lines(style("b")));
  }
});

Deno.test("a diff shows the changed lines and no others", () => {
  assertEquals(lineDiff("a\nb\nc\nd", "a\nB\nc\nnew\nd"), [
    "@@ line 2",
    "-b",
    "+B",
    "@@ line 4",
    "+new",
  ]);
});
