import { assert, assertEquals, assertMatch, assertStringIncludes, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import { HandoffEditor } from "../../lib/handoff/editor.ts";
import { gatherIncoming } from "../../lib/handoff/incoming.ts";
import { isConflictCopy, namesConflict } from "../../lib/notes/conflicts.ts";
import { digest } from "../../lib/notes/digest.ts";
import { readHeading } from "../../lib/notes/vocabulary.ts";
import { readHandoff } from "../../lib/notes/work/read.ts";
import { statedTime } from "../../lib/notes/written_at.ts";
import { localDay } from "../../lib/text/dates.ts";
import { property } from "../fuzz/handoff.ts";

const items = (text) => readHandoff(text).open;
const open = (text) => items(text).map(({ text }) => text);

function save(
  stored,
  text,
  { flags = {}, resolve = [], was = "2027-01-01", day = "2027-01-02" } = {},
) {
  const { markdown, flagged } = gatherIncoming(text, flags);
  const editor = new HandoffEditor(stored, was);
  editor.resolve(resolve);
  editor.beginDay(day);
  if (markdown) editor.add(markdown);
  if (flagged) editor.add(flagged, true);
  return editor.finish({ updated: day }).text;
}

Deno.test("a heading is judged by its words, and look-alikes are not taken", () => {
  const titles = {
    done: [
      "What was done",
      "Completed",
      "What's Done",
      "✅ Key Accomplishments",
      "完了",
      "Terminé",
    ],
    next: [
      ...["Next steps", "NEXT", "Next Steps to Try", "Open threads", "Incomplete Work", "TODOs"],
      ...[
        "🚀 Next Steps (2027-01-02)",
        "3. What's next?",
        "Próximos pasos",
        "À faire",
        "次のステップ",
      ],
      ...[
        "Hosting to-do",
        "进行中",
        "Deployment (not done yet)",
        "**Next steps:**",
        "To-do",
        "Next steps for tomorrow",
        "Next - Jan 3, 2027",
      ],
    ],
    review: ["Needs review", "Known rough edges", "Blockers / Open Questions"],
    defer: ["Deferred", "Deliberately not built", "Parking lot"],
    decisions: ["Key Decisions", "決定事項"],
    none: [
      ...["Next.js migration", "Current Focus", "Status", "Gotchas Discovered"],
      ...[
        "Review: the auth design",
        "Questions and answers",
        "Definition of done",
        "Things not to do",
        "Status: in progress",
      ],
    ],
  };
  for (const [kind, names] of Object.entries(titles)) {
    for (const name of names) assertEquals(readHeading(name)?.kind ?? "none", kind, name);
  }
});

Deno.test("open items are found in each form that people write", () => {
  const forms = {
    "bold labels": "**Done**:\n- x\n\n**Next Steps**:\n- a\n- b\n\n**Gotchas**:\n- y",
    "plain labels": "Done:\n- x\nNext steps:\n- a\n- b",
    "subheadings": "## Blockers\n### a\nText.\n- x\n### b\nText.",
    "a noun that is open unless mended":
      "## Security gaps\n- a\n## Fixed bugs\n- x\n## 待修复\n- b",
    "a diary entry after the list": "## 2026-03-01\n### Next\n- a\n- b\n## 2026-03-02\n- x",
    "table rows": "## Deferred\n| x |\n|---|\n| a |\n| ~~y~~ |\n| b |",
    "boxes anywhere": "## Launch\n- x\n  - [ ] a\n> [!note]\n> - [ ] b",
    "underlined headings": "Next steps\n----------\n- a\n- b\n\nNotes\n-----\n- y",
    "numbers and stars": "## Next\n1. a\n* b",
    "no-break spaces": "#\u00a0Next\u00a0steps\n-\u00a0[\u00a0]\u00a0a\n–\u00a0b",
    "a longer title": "## Completed this week\n- x\n## Next Steps For The Launch\n- a\n- b",
    "an indented list": "## Next\n  - a\n  - b",
    "checkboxes alone": "- [ ] a\n- [x] x\n- [/] b\n- [-] y",
    "struck items": "## Next\n- a\n- ~~x~~\n- ~~y~~ done in #12\n- ✅ z\n- b",
    "code": "## Next\n- a\n  ```sh\n# Done\n- x\n  ```\n- b\n\n## How\n```\n## Next\n- y\n```",
    "comments": "## Next\n- a\n- b\n\n## Aside\n%%\n## Next\n- x\n%%",
    "a fence left open": "## Next\n```\n\n- a\n- b",
    "doubled headings": "## Next\n- a\n## Next\n- A.\n- b",
    "a git conflict": "## Next\n<<<<<<< HEAD\n- a\n=======\n- b\n>>>>>>> phone",
    "placeholders": "## Deferred\n- None\n## Needs review\n_Nothing._\n## Next\n- a\n- b",
    "newest first": "## 2026-03-02\n### Next\n- a\n- b\n## 2026-03-01\n### Next\n- x",
    "newest last": "# Log\n## Session 1\n### Next\n- x\n## Session 2\n### Next\n- a\n- b",
    "flat sessions": "## March 1, 2026\n## Next\n- x\n## March 2, 2026\n## Next\n- a\n- b",
    "dates below titles":
      "# Handoff\nDate: 2026-03-02\n## Next\n- a\n- b\n# Handoff\nDate: 2026-03-01\n## Next\n- x",
    "an archive": "## Next\n- a\n- b\n## Previous sessions\n### Next\n- x",
    "a session after ours":
      "---\nupdated: 2026-03-01\n---\n## Next\n- a (since 2026-02-01)\n## 2026-03-02\n### Next\n- b",
  };
  for (const [name, text] of Object.entries(forms)) {
    assertEquals(open(text).sort(), ["a", "b"], name);
  }
});

Deno.test("a progress table and a subheading that names a task give open items", () => {
  assertEquals(open("| Part | State |\n|-|-|\n| Login | ✅ |\n| Search | Not started |"), [
    "Search | Not started",
  ]);
  assertEquals(open("## Next\n### Mend the login page\n- It hangs\n### API\n- a"), [
    "Mend the login page",
    "a",
  ]);
});

Deno.test("a plain list under a title that names no open work is not open, but a digest shows it", () => {
  const notes = Array.from({ length: 30 }, (_, n) => `## Part ${n}\n${"It works. ".repeat(30)}`);
  for (
    const list of ["## Sprint B\n- Add paging\n- Fix the export", "## How to resume\n1. a\n2. b"]
  ) {
    assertEquals(open(list), []);
    assertStringIncludes(digest([...notes, list].join("\n"), 1000), list);
  }
});

Deno.test("a digest has room for text that only sounds like open work", () => {
  const notes = Array.from({ length: 30 }, (_, n) => `## Part ${n}\n${"It works. ".repeat(30)}`);
  const text = `${notes.join("\n")}\n## Mail\n- It uses SMTP\n- Bounces are not yet handled`;
  assertEquals(open(text), []);
  assertStringIncludes(digest(text, 1000), "## Mail\n- Bounces are not yet handled");
});

Deno.test("closing an item leaves the others as they were, with no blank line between blocks", () => {
  const texts = [
    "### Deferred\n**API**\nOn staging\n* a\n- [ ] gone",
    "## Next\n- a\nOn staging only:\n- gone\n\n| x |\n|---|\n| b |",
    "## Next\n- gone\nOn staging only:\nand at night\n- a",
    "## Status\n- [ ] gone\nDate: 2026-03-04\n> [!todo] Launch\n> - [ ] a",
    "> [!todo] Launch\n> - a\n> - gone\nsoon\n> - b",
    "## Next\n- a\n\ngone (since 2026-01-01)\n\n  b (since 2026-01-01)",
  ];
  const places = (text) => items(text).map(({ text, group, day }) => [text, group, day]);
  for (const text of texts) {
    const stored = save(text, "");
    const others = places(stored).filter(([text]) => !text.startsWith("gone"));
    assertEquals(places(save(stored, "", { resolve: ["gone"], day: "2027-01-09" })), others, text);
  }
});

Deno.test("an item keeps its text when a save escapes an unclosed comment in it", () => {
  const stored = "## Next\n- ## a\n  - b\n%% c";
  assertEquals(open(save(stored, "%% d")), open(stored));
});

Deno.test("--resolve takes an id, the words or a part of them, and refuses to guess", () => {
  const stored = "## Next\n- Write the report\n- Send the report\n- Fix issue 112";
  const left = (name) => open(save(stored, "x", { resolve: [name] }));
  assertEquals(left(items(stored)[0].id), ["Send the report", "Fix issue 112"]);
  assertEquals(left("send"), ["Write the report", "Fix issue 112"]);
  assertThrows(() => left("the report"), Error, "ambiguous");
  for (const name of ["12", "port"]) assertThrows(() => left(name), Error, "no open item");
});

Deno.test("each sync tool's conflict copy is known, and other notes are not", () => {
  const copies = [
    ".sync-conflict-20270102-101500-ABC",
    " (Ana's conflicted copy 2027-01-02)",
    " 2",
    " (1)",
  ];
  for (
    const end of [
      ...copies,
      "-DESKTOP-4F2K",
      "-ANNAS-PC",
      " (Kopie mit Konflikt von Ana 2027-01-02)",
      " (Ana の競合コピー 2027-01-02)",
    ]
  ) assert(isConflictCopy("a.md", `a${end}.md`), end);
  for (const end of ["", "-template", "-2026", " old", "-API", "-TEMPLATE"]) {
    assert(!isConflictCopy("a.md", `a${end}.md`), end);
  }
  assert(
    namesConflict("a (copia en conflicto 2027-01-02).md") && !namesConflict("Conflict (book).md"),
  );
});

Deno.test("a digest gives the next actions first and counts the rest", () => {
  const list = (name) => Array.from({ length: 40 }, (_, n) => `- ${name} ${n}`).join("\n");
  const text = digest(
    `## Done\n- x\n## Deferred\n${list("later")}\n## Next\n${list("now")}`,
    300,
  );
  const shown = text.match(/now \d+/g).length;
  assert(text.length <= 300 && !text.includes("later"));
  assertStringIncludes(text, `(${80 - shown} more open items in the file)`);
});

Deno.test("a digest never shows an item without the line that introduces it", () => {
  const text = `## Next\n${"- filler\n".repeat(5)}\nOn staging only:\n- Drop the table\n## Log\n${
    "x ".repeat(500)
  }`;
  for (let chars = 40; chars < 300; chars += 10) {
    const shortened = digest(text, chars);
    assertEquals(
      shortened.includes("Drop the"),
      shortened.includes("On staging only:\n- Drop"),
      shortened,
    );
  }
});

Deno.test("the stated date is found in its usual places, and a deadline is not taken for it", () => {
  const dated = [
    ...["---\nupdated: 2026-03-04\n---", "# Handoff - 2026-03-04", "# X\n**Date**: March 4, 2026"],
    ...[
      "# X\n> Last updated on 4 March 2026 by Ana",
      "# X\n最后更新：2026-03-04",
      "| Date | 2026/03/04 |",
    ],
  ];
  for (const text of dated) assertEquals(localDay(statedTime(text)), "2026-03-04", text);
  for (
    const text of ["# X\nDue date: 2026-03-04", "## Next (by 2026-03-04)", "- a (since 2026-03-04)"]
  ) {
    assertEquals(statedTime(text), undefined, text);
  }
});

Deno.test("new text goes in as written, and a label keeps older items out of its list", () => {
  const saved = save(
    "## Next steps\n- old",
    "## Next steps\nOn staging only:\n1. Drop it\n2. Run:\n   npm ci\n   npm test",
  );
  assertStringIncludes(
    saved,
    "## Next steps\nOn staging only:\n1. [ ] Drop it (since 2027-01-02)\n2. [ ] Run:\n   npm ci\n   npm test\n\nEarlier:\n\n- old",
  );
  assertEquals(items(saved).map(({ group, day }) => [group, day]).at(-1), ["", "2027-01-01"]);
});

Deno.test("only the same text, in the same group and with no children, closes an item", () => {
  const stored = "## Next\n- Ship v1.2\n- x > 5\n- Backend\n  - migrate\n### API\n- Write tests";
  const unclear = [
    ...[
      "- Ship v12",
      "- x < 5",
      "- ❌ Ship v1.2",
      "- ~~Ship v1.2~~",
      "- [-] Ship v1.2",
      "- Backend",
    ],
    ...["- Ship v1.2\n  - but it failed", "### UI\n- Write tests", "Tried in vain:\n- Ship v1.2"],
    "**Not finished:**\n- Ship v1.2",
  ];
  for (const done of unclear) assertEquals(open(save(stored, `## Done\n${done}`)).length, 4, done);
  assertEquals(open(save(stored, "## Done\n- ship v1.2!\n### API\n- write tests")), [
    "x > 5",
    "Backend",
  ]);
});

Deno.test("an item that is typed back in is open, whatever was done before", () => {
  const stored = "## What was done\n- Post\n## Next\n- Post";
  assertEquals(open(save(stored, "## Done\n- x", { was: "2027-01-02" })), ["Post"]);
});

Deno.test("an item that is listed again moves, keeps its date, and adds nothing to the history", () => {
  const editor = new HandoffEditor("## Deferred\n- [ ] RSS (since 2026-01-01)", "2027-01-01");
  editor.add("## Next\n- RSS");
  assertEquals([editor.text.trim(), editor.left], ["## Next\n- [ ] RSS (since 2026-01-01)", []]);
});

Deno.test("a section written again replaces the old one but for its boxes, and decisions add up", () => {
  const stored =
    "## Status (from 2026-12-01)\nRed\n\nFor Ana:\n- [ ] box\n## Status (from 2026-11-01)\nBlack\n## Decisions\n- Postgres";
  const saved = save(stored, "## Status\nGreen\n## Decisions\n- Redis");
  assertMatch(
    saved,
    /## Status \(from 2027-01-02\)\n+Green\n\nEarlier:\n\nFor Ana:\n- \[ \] box\n+## Decisions/,
  );
  assertEquals(readHandoff(saved).decisions.map(({ text, day }) => `${text} ${day}`), [
    "Redis 2027-01-02",
    "Postgres 2027-01-01",
  ]);
  assertEquals(items(saved)[0].day, "2026-12-01");
});

Deno.test("a dated status replaces an older one, but a dated topic does not", () => {
  const twice = (a, b) => save(`## ${a}\nRed`, `## ${b}\nGreen`).includes("Red");
  assert(!twice("Status (2027-01-01)", "Status (2027-01-02)"));
  assert(twice("Release 2027-03-01", "Release 2027-04-01"));
});

Deno.test("the date goes before the Tasks plugin's fields", () => {
  assertStringIncludes(
    save("", "## Next\n- [!] Pay 📅 2027-02-01"),
    "- [!] Pay (since 2027-01-02) 📅",
  );
});

Deno.test("frontmatter that one more line would break, or hide, is left alone", () => {
  for (
    const top of [
      '---\n{"private": true}\n---\n',
      "---\n  private: true\n---\n",
      "---\nprivate: true\n\n",
    ]
  ) {
    assert(save(`${top}## Next\n- a`, "## Next\n- b").startsWith(top), top);
  }
});

Deno.test("over any Markdown and any saves, no line changes or is lost and no item closes unasked", async () => {
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
