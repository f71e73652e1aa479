import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { splitFrontmatter } from "../../lib/notes/frontmatter.ts";
import { isPrivate } from "../../lib/notes/private_mark.ts";
import { PRIVATE_SPELLINGS } from "../support/private_marks.ts";

const note = (yaml) => `---\n${yaml}\n---\nBody\n`;
const fieldsOf = (yaml) => Object.fromEntries(splitFrontmatter(note(yaml)).fields);

Deno.test("every spelling of the mark is private, with the library and without it", () => {
  for (const [name, text] of Object.entries(PRIVATE_SPELLINGS)) {
    assert(isPrivate(splitFrontmatter(text).fields) && isPrivate(text), name);
  }
});

Deno.test("the word alone does not make valid frontmatter private", () => {
  for (
    const text of [
      note("private: false"),
      note('private: "No" # for now'),
      note("private:"),
      note(
        'title: Private equity\ntags: [private, work]\nup:\n  - "[[Private]]"\n\ndue: 2027-01-02',
      ),
      note('summary: "how private: true works"'),
      "# Notes\nprivate: true\n",
    ]
  ) assert(!isPrivate(splitFrontmatter(text).fields) && !isPrivate(text), text);
});

Deno.test("the quick test never passes a note that the library finds private", async () => {
  const piece = fc.constantFrom(
    ..."private|Private|true|false|a|é|1|: |:|: | |  |- |\n|\n|\n  - |\n- |#| #|,|, |[|]|{|}|'|\"|\\|@|&|*|!|>|?|\t|\u2028"
      .split("|"),
  );
  const line = fc.tuple(
    fc.constantFrom("private", "a", "b", "c d"),
    fc.array(piece, { maxLength: 5 }),
  )
    .map(([key, value]) => `${key}: ${value.join("")}`);
  await fc.assert(
    fc.property(fc.array(line, { maxLength: 2 }), (lines) => {
      const text = note(["title: private", ...lines].join("\n"));
      return isPrivate(text) || !isPrivate(splitFrontmatter(text).fields);
    }),
    { seed: 1, numRuns: 10_000 },
  );
});

Deno.test("dates, numbers and links come through as written", () => {
  assertEquals(
    fieldsOf("Due: 2027-01-02\nv: 1.10\ncommit: 0123e45\nup: [[A, b]]\nsee:\n- [[C]]\n- ~\nno:"),
    {
      due: ["2027-01-02"],
      v: ["1.10"],
      commit: ["0123e45"],
      up: ["[[A, b]]"],
      see: ["[[C]]"],
      no: [],
    },
  );
  assertEquals(fieldsOf('{"tags": ["a", "b"], "n": 7}'), { tags: ["a", "b"], n: ["7"] });
});

Deno.test("invalid frontmatter says so, and keeps its body and its properties", () => {
  const yaml = "by: @ana\nday: {{date}}\ntitle: Kiln: a log\ntags:\n  - clay\nto: [@bo, cy]";
  assertEquals(fieldsOf(yaml), {
    by: ["@ana"],
    day: ["{{date}}"],
    title: ["Kiln: a log"],
    tags: ["clay"],
    to: ["@bo", "cy"],
  });
  const { invalid, body } = splitFrontmatter(note(yaml));
  assertEquals([invalid, body], [true, "Body\n"]);
  assert(!splitFrontmatter(note("a: b")).invalid);
});

Deno.test("two rules around prose are no frontmatter", () => {
  const { body, invalid } = splitFrontmatter(note("Just a quotation"));
  assertEquals([body, !!invalid], [note("Just a quotation"), false]);
});

Deno.test("a mark is seen in a note that was saved as UTF-16", () => {
  const units = Uint16Array.from(`\ufeff${PRIVATE_SPELLINGS.plain}`, (sign) => sign.charCodeAt(0));
  assert(isPrivate(new TextDecoder().decode(units)));
});
