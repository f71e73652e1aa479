import { assert, assertEquals, assertMatch } from "@std/assert";
import fc from "fast-check";
import { addKeyword, addMapping, removeKeyword } from "../../lib/config/edit_config.ts";
import { parseConfig } from "../../lib/config/parse_config.ts";
import { lineDiff } from "../../lib/text/line_diff.ts";

const SEEDED = { seed: 1, numRuns: 300 };
const first = (mapping) => parseConfig(JSON.stringify([{ id: "a", ...mapping }]), "f").projects[0];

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
    parseConfig('[{"id":"a",\n"channels":[1234567890123456789]}]', "f").problems[0],
    /^f:2: skipped mapping "a".*quoted/,
  );
});

Deno.test("a budget over its ceiling is lowered and reported", () => {
  const { settings, problems } = parseConfig('{"limits":{"hookMs":60000}}', "f");
  assertEquals(settings.limits.hookMs, 4500);
  assertMatch(problems[0], /hookMs/);
});

Deno.test("no text or JSON value makes the parser throw", () => {
  const keyed = fc.dictionary(
    fc.constantFrom("id", "context", "folder", "patterns", "priority", "name", "__proto__"),
    fc.jsonValue(),
  );
  fc.assert(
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

Deno.test("edits keep every comment and change only what they should, in any layout", () => {
  const gap = fc.constantFrom("", " ", "\n  ", "\r\n\t", " /* c */ ", " // c\n  ");
  const layout = fc.tuple(
    fc.infiniteStream(gap),
    fc.uniqueArray(fc.string({ unit: fc.constantFrom("x", '"', ",", "]"), minLength: 1 }), {
      maxLength: 3,
    }),
    fc.boolean(),
  );
  fc.assert(
    fc.property(layout, fc.nat(2), ([gaps, keywords, trailing], pick) => {
      const items = keywords.flatMap((
        keyword,
        at,
      ) => [JSON.stringify(keyword), trailing || at < keywords.length - 1 ? "," : ""]);
      const before = ["[", "{", '"id":"a"', ",", '"keywords":', "[", ...items, "]", "}", "]"].map((
        token,
      ) => token + gaps.next().value).join("");
      const gone = keywords[pick];
      let text = addMapping(addKeyword(before, "a", "new $& one"), { id: "b", context: ["b.md"] });
      if (gone) text = removeKeyword(text, "a", gone);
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

Deno.test("a diff shows the changed lines and no others", () => {
  assertEquals(lineDiff("a\nb\nc\nd", "a\nB\nc\nnew\nd"), [
    "@@ line 2",
    "-b",
    "+B",
    "@@ line 4",
    "+new",
  ]);
});
