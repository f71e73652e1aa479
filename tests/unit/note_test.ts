import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { SegmentWriter } from "../../lib/index/segment_writer.ts";
import { factsOf } from "../../lib/notes/facts.ts";
import { splitFrontmatter } from "../../lib/notes/frontmatter.ts";
import { CLOSED, HIDDEN, URGENT } from "../../lib/notes/kinds.ts";
import { parseNote } from "../../lib/notes/note.ts";
import { summaryOf } from "../../lib/notes/standing.ts";
import { property } from "../fuzz/note.ts";

const facts = (path, text) => factsOf(parseNote(path, text));

Deno.test("any text is read without a crash or a lost line", async () => {
  await fc.assert(property, { seed: 1, numRuns: 400 });
});

Deno.test("every spelling of a link leads to its note, and code and comments hold none", () => {
  const { links } = parseNote(
    "x/y/from.md",
    "---\nproject: Atlas\nup: '[[Home]]'\n---\n[[A|alias]] [[b#h]] [[c#^block]] ![[d]] [[f/e]] [[g.md]] " +
      "[[#same]] | [[h\\|i]] | [t](j%20k.md) [t](../l.md#h) [t](https://x.org/m.md) [[Cafe\u0301]]\n" +
      "`[[no]]` %% [[no]]\n[[no]] %% <!-- [[no]] -->\n````\n```\n[[no]]\n````\n[[n]] [[A]]",
  );
  assertEquals(links, [
    "atlas",
    "home",
    "a",
    "b",
    "c",
    "d",
    "f/e",
    "g",
    "h",
    "j k",
    "x/l",
    "café",
    "n",
  ]);
});

Deno.test("tags and aliases may be lists, strings, numbers or null, beside broken YAML", () => {
  const note = parseNote(
    "a.md",
    "---\ncreated: {{date}}\n- @handle\nTags: One, #two\naliases:\n  - \n  - 2024\n  - null\n  - Big, bad\n---\n" +
      "#three/sub text #4 a#no `#no`\n# Heading",
  );
  assertEquals(note.tags, ["one", "two", "three/sub"]);
  assertEquals(note.aliases, ["2024", "Big, bad"]);
});

Deno.test("the title is the stated one, else an opening heading, else the file's name", () => {
  const titles = [
    ["a.md", "---\ntitle: Stated\n---\n# Heading"],
    ["a.md", "\n# **Heading**\ntext"],
    ["a.md", "text\n# Later"],
    ["a.md", "# {{title}}"],
    ["Atlas/_context.md", "text"],
  ].map(([path, text]) => parseNote(path, text).title);
  assertEquals(titles, ["Stated", "Heading", "a", "a", "Atlas"]);
});

Deno.test("tasks have a state, a priority and a due date in the usual notations", () => {
  const { tasks } = parseNote(
    "a.md",
    "- [ ] a 🔺 📅 2027-01-05\n* [/] b [priority:: high] [due:: 2027-01-06]\n1. [X] c\n- [-] d\n" +
      '> - [!] e, blocked by f\n- ["] a quote\n- [ ] ~~g~~\n- [ ] h (due Jan 7, 2027)\n```\n- [ ] code\n```',
  );
  assertEquals(
    tasks.map((
      { open, priority, due, blocked },
    ) => [open, priority, due && new Date(due).getDate(), blocked]),
    [
      [true, 3, 5, false],
      [true, 2, 6, false],
      [false, 0, undefined, false],
      [false, 0, undefined, false],
      [true, 2, undefined, true],
      [false, 0, undefined, false],
      [true, 0, 7, false],
    ],
  );
});

Deno.test("the kind comes from frontmatter, then tags, then the folder", () => {
  for (
    const [path, text, kind] of [
      ["people/a.md", "---\nmemoryType: lesson\ntype: decision\n---", "lesson"],
      ["a.md", '---\ncategories:\n  - "[[People]]"\n---', "person"],
      ["Decisions/a.md", "#runbook", "runbook"],
      ["a.md", "#type/goal", "goal"],
      ["a.md", "#project/atlas", "note"],
      ["a.md", "- [ ] #task Call Dana", "note"],
      ["03 - Post-mortems/2026/a.md", "", "incident"],
      ["Projects/Atlas/Atlas.md", "---\ntype: project\n---", "note"],
      ["ops/restore-runbook.md", "", "runbook"],
      ["goals.md", "", "goal"],
    ]
  ) assertEquals(facts(path, text).kind, kind, path);
});

Deno.test("an inbox note is urgent by what it says, until that is done", () => {
  for (
    const [text, urgent] of [
      ["URGENT: renew the certificate", true],
      ["Call the bank asap", true],
      ["-\xa0[\xa0]\xa0\x1b[31mURGENT\x1b[0m: renew ✅", true],
      ["---\npriority: Critical\n---\nx", true],
      ["---\ntags: [urgent]\n---\nx", true],
      ["Not urgent: tidy the wiki", false],
      ["An essay\non\ncritical thinking,\nand urgent matters", false],
      ["- [x] Renew #urgent\n- [ ] Tidy the wiki", false],
      ["---\nstatus: done\n---\nURGENT: renew", false],
      ["# URGENT\n- [x] Renew", false],
    ]
  ) assertEquals(!!(facts("00 Inbox/a.md", text).flags & URGENT), urgent, text);
  assert(facts("a.md", '---\nstatus: "[[Done]]"\n---').flags & CLOSED);
});

Deno.test("private notes, archived notes and stray templates are hidden", () => {
  assert(facts("a.md", "---\nx: [\nPrivate: True\n---").flags & HIDDEN);
  assert(facts("a.md", "---\nstatus: archived\n---").flags & HIDDEN);
  assert(facts("Book Template.md", "---\ncreated: {{date}}\n---").flags & HIDDEN);
  assert(!(facts("Choosing a template engine.md", "Use `Eta`.").flags & HIDDEN));
});

Deno.test("a summary prefers the section that gives the gist, and skips placeholders", () => {
  const summary = (text) => summaryOf(parseNote("a.md", text), 220);
  assertEquals(
    summary("# T\n## Context\nLong ago.\n## Decision\nUse **one** [queue](x)."),
    "Use one queue.",
  );
  assertEquals(summary("Date: 2027-01-02\n%%no%%\n![[x.png]]\n- a\n- b"), "a; b");
  assertEquals(
    summary("| Host | Owner |\n|:--|--|\n| api | [[a\\|b]] |"),
    "Host, Owner; api, [[a\\|b]]",
  );
  assertEquals(
    summary("A sentence that is\nwrapped over\nlines.\n\nNext."),
    "A sentence that is wrapped over lines. Next.",
  );
  assertEquals(
    summary("---\ntype: project\n---\n## Status\n- [ ] Planning\n- [ ] Blocked\n- "),
    "",
  );
});

// Any of these would take minutes, or overflow the stack, if its cost were not linear.
Deno.test("long runs of each marker are read to the end", () => {
  const runs = [
    "[",
    "[[a",
    "](",
    "`a",
    "%% ",
    "<!--",
    "<a ",
    " ",
    "#",
    "- [ ] due ",
    "![",
    "> ",
    "日",
  ];
  for (const run of runs) {
    const text = `${run.repeat(200_000 / run.length)}x`;
    const writer = new SegmentWriter(1, 220);
    writer.add({ path: "inbox/a.md", size: 1, modified: 0, stamp: "1" }, text);
    assert(writer.finish().length > 0);
  }
  const list = splitFrontmatter(
    `---\na:\n- [${"x,".repeat(300_000)}]\nb:\n${" y\n".repeat(200_000)}---\n`,
  );
  assertEquals([list.fields.get("a").length, list.fields.get("b")[0].length], [300_000, 399_999]);
});

Deno.test("a summary is the status or the first real sentence, and never navigation", () => {
  const summary = (text) => summaryOf(parseNote("a.md", text), 220);
  const navigation = "up:: [[Home]]\n<< [[a|Yesterday]] | [[b|Tomorrow]] >>\n#tag #more\n\n";
  assertEquals(summary(`${navigation}The roof leaks.`), "The roof leaks.");
  assertEquals(
    summary("An old house.\n\n**Status:** waiting for the roofer"),
    "waiting for the roofer",
  );
  assertEquals(summary("---\nstatus: active\n---\nAn old house."), "An old house.");
});

Deno.test("underlined headings, fences in lists and indented tasks are read as Markdown has them", () => {
  const note = parseNote(
    "a.md",
    "Title\n===\n\n\t- [ ] indented\n\nPart\n---\n- item\n  ```\n  - [ ] code\n  ```",
  );
  assertEquals(note.title, "Title");
  assertEquals(note.lines.map(({ type }) => type), ["text", "heading", "text", "code"]);
  assertEquals(note.tasks.map(({ text }) => text), ["indented"]);
});
