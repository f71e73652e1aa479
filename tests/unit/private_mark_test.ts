import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { isPrivate, privateMark } from "../../lib/notes/private_mark.ts";
import { property } from "../fuzz/private_mark.ts";
import { PRIVATE_SPELLINGS } from "../support/private_marks.ts";

const note = (yaml) => `---\n${yaml}\n---\nBody\n`;

Deno.test("every spelling of the mark is private", () => {
  for (const [name, text] of Object.entries(PRIVATE_SPELLINGS)) {
    assert(isPrivate(text), name);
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
  ) assert(!isPrivate(text), text);
});

Deno.test("a mark is seen in a note that was saved as UTF-16", () => {
  const units = Uint16Array.from(`\ufeff${PRIVATE_SPELLINGS.plain}`, (sign) => sign.charCodeAt(0));
  assert(isPrivate(new TextDecoder().decode(units)));
});

Deno.test("a value that only begins as false does is a mark", () => {
  for (const value of ["# why\n  true", "\n\n  true", "no, yes", "no\n  way", "no#1"]) {
    assert(isPrivate(note(`private: ${value}`)), value);
  }
  for (
    const yaml of ['{\n  "private": false,\n  "a": 1\n}', "private:\n  false\n# a remark\na: b"]
  ) {
    assert(!isPrivate(note(yaml)), yaml);
  }
});

// This would never end if each sign doubled the cost.
Deno.test("a banner of comment signs is read to its end", () => {
  assertEquals(privateMark(note(`${"#".repeat(80)} private\n  stray\na: b`)), "doubtful");
});

Deno.test("a mark in Dataview's form counts, unless it is code", () => {
  for (const text of ["private:: true", "- Private:: yes", "A day. [private:: true]"]) {
    assertEquals(privateMark(text), "marked", text);
  }
  for (const text of ["private:: false", "`private:: true`", "```\nprivate:: true\n```"]) {
    assertEquals(privateMark(text), undefined, text);
  }
});

Deno.test("no note is passed that the YAML library reads as marked", async () => {
  await fc.assert(property, { seed: 1, numRuns: 10_000 });
});
