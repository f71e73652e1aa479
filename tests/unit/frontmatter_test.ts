import { assert, assertEquals } from "@std/assert";
import { splitFrontmatter } from "../../lib/notes/frontmatter.ts";

const note = (yaml) => `---\n${yaml}\n---\nBody\n`;
const fieldsOf = (yaml) => Object.fromEntries(splitFrontmatter(note(yaml)).fields);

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
