import { assert, assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import fc from "fast-check";
import { isConflictCopy } from "../../lib/handoff/conflict_copies.ts";
import { summarise } from "../../lib/handoff/digest.ts";
import { readTitle } from "../../lib/handoff/headings.ts";
import { gatherIncoming, parseIncoming } from "../../lib/handoff/incoming.ts";
import { mergeHandoff } from "../../lib/handoff/merge.ts";
import { itemId, wordsOf } from "../../lib/handoff/note.ts";
import { openItems } from "../../lib/handoff/open_items.ts";
import { parseHandoff } from "../../lib/handoff/parse_handoff.ts";
import { renderHandoff } from "../../lib/handoff/render_handoff.ts";
import { property } from "../fuzz/handoff.ts";

const items = (text) => openItems(parseHandoff(text, "2027-01-01")).list();
const open = (text) => items(text).map(({ text }) => text);

function save(
  stored,
  markdown,
  { flags = {}, resolve = [], was = "2027-01-01", day = "2027-01-02" } = {},
) {
  const incoming = parseIncoming(gatherIncoming(markdown, flags), day);
  const { note } = mergeHandoff(parseHandoff(stored, was), [], incoming, resolve);
  note.properties.set("updated", `updated: ${day}`);
  return renderHandoff({ ...note, title: note.title ?? "Handoff" });
}

Deno.test("the usual synonyms name our sections, and look-alikes do not", () => {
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
      ...["**Next steps:**", "To-do", "Next steps for tomorrow", "Next - Jan 3, 2027"],
    ],
    review: ["Needs review", "Known rough edges", "Blockers / Open Questions"],
    defer: ["Deferred", "Deliberately not built", "Parking lot"],
    none: [
      ...["Next.js migration", "Current Focus", "Status", "Key Decisions", "Gotchas Discovered"],
      ...["Review: the auth design", "Questions and answers", "Definition of done", "決定事項"],
    ],
  };
  for (const [kind, names] of Object.entries(titles)) {
    for (const name of names) assertEquals(readTitle(name)?.kind ?? "none", kind, name);
  }
});

Deno.test("open items are found in each form that people write", () => {
  const forms = {
    "bold labels": "**Done**:\n- x\n\n**Next Steps**:\n- a\n- b\n\n**Gotchas**:\n- y",
    "plain labels": "Done:\n- x\nNext steps:\n- a\n- b",
    "labels with their text": "Done: x\n**Next:** a\nTodo: b",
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
  for (const [name, text] of Object.entries(forms)) assertEquals(open(text), ["a", "b"], name);
});

Deno.test("an item keeps its wrapped lines, children and code, and is never split at a comma", () => {
  const stored =
    "## Next\n1. Verify totals\n   (1,200 rows)\n   - first\n\n   ```sh\n   # run\n   ```\n2. ~~Monday~~ Tuesday call";
  const saved = save(stored, "", { flags: { next: ["verify totals (1200 rows)\n- second"] } });
  assertEquals(open(saved), ["Verify totals (1,200 rows)", "~~Monday~~ Tuesday call"]);
  assertStringIncludes(saved, "   - first\n\n   ```sh\n   # run\n   ```\n  - second");
});

Deno.test("words are the same across case and punctuation, but not across numbers or C++", () => {
  assertEquals(wordsOf("✅ Re-run `Bob's` job #12!"), wordsOf("rerun bobs job 12"));
  for (
    const [a, b] of [["v1.2", "v12"], ["C++", "C#"], ["a > b", "a < b"], ["会議", "資料"], [
      "🎉",
      "🐛",
    ]]
  ) {
    assert(wordsOf(a) !== wordsOf(b), a);
  }
});

Deno.test("the same words under two subheadings are two items", () => {
  const stored = "## Next\n### API\n- write tests\n### UI\n- write tests\n- polish";
  const saved = save(stored, "## Next\n### API\n- [x] Write tests\n## Done\n- polish");
  assertEquals(items(saved).map(({ group, text }) => [group, text]), [["UI", "write tests"]]);
});

Deno.test("unknown sections keep their first date, however often they are carried or repeated", () => {
  const first = save("# Mine\nIntro\n## Key Decisions\n- Postgres\n### Why\nlocks", "## Done\n- x");
  const second = save(first, "## Key decisions\n- Postgres\n### Why\nlocks", {
    was: "2027-01-02",
    day: "2027-01-09",
  });
  assertStringIncludes(second, "## Key Decisions (from 2027-01-01)\n\n- Postgres\n### Why\nlocks");
  assertStringIncludes(second, "## Notes (from 2027-01-01)\n\nIntro");
  assertEquals(second.split("Postgres").length, 2);
  assert(!second.includes("- x"));
});

Deno.test("a table among the next steps outlives its day", () => {
  const saved = save("## Next steps\n| Who | What |\n|---|---|\n| Ana | invoice |", "## Done\n- x");
  assertStringIncludes(saved, "## Notes on next actions (from 2027-01-01)\n\n| Who | What |");
});

Deno.test("the date goes before the Tasks plugin's fields", () => {
  assertStringIncludes(
    save("## Next\n- [!] Pay 📅 2027-02-01", "x"),
    "- [!] Pay (since 2027-01-01) 📅",
  );
});

Deno.test("an item that holds a secret stays as it is, and closes by its redacted words", () => {
  const stored = "## Next\n- Rotate ghp_abcdefghijklmnopqrstuvwxyz0123456789";
  assertEquals(open(save(stored, stored)), open(stored));
  assertEquals(open(save(stored, stored.replace("Next", "Done"))), []);
});

Deno.test("--resolve takes an id, the words or a part of them, and refuses to guess", () => {
  const stored = "## Next\n- Write the report\n- Send the report\n- Fix issue 112";
  const left = (name) => open(save(stored, "x", { resolve: [name] }));
  assertEquals(left(itemId(items(stored)[0])), ["Send the report", "Fix issue 112"]);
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
  for (const end of [...copies, "-DESKTOP-4F2K"]) assert(isConflictCopy("a.md", `a${end}.md`), end);
  for (const end of ["", "-template", "-2026", " old"]) {
    assert(!isConflictCopy("a.md", `a${end}.md`), end);
  }
});

Deno.test("a digest gives the next actions first and counts the rest", () => {
  const list = (name) => Array.from({ length: 40 }, (_, n) => `- ${name} ${n}`).join("\n");
  const text = summarise(
    `## Done\n- x\n## Deferred\n${list("later")}\n## Next\n${list("now")}`,
    300,
  );
  const shown = text.match(/now \d+/g).length;
  assert(text.length <= 300 && !text.includes("later"));
  assertStringIncludes(text, `(${80 - shown} more open items in the file)`);
  assertEquals(summarise("## Done\n- x", 300), "");
});

Deno.test("over any sequence of handoffs, each open item is there once, with its first date", () => {
  const TASKS = [
    "Verify totals (1,200 rows)",
    "Ship v1.2",
    "Ship v12",
    "会議の準備",
    "Ask #ops: why?",
  ];
  const some = fc.subarray(TASKS, { maxLength: 2 });
  const step = fc.record({
    ...{ done: some, review: some, defer: some, next: some, resolve: some, tick: some, cut: some },
    shout: fc.boolean(),
    days: fc.nat(1),
  });
  const holds = (steps) => {
    const model = new Map();
    let [text, date] = ["", 10];
    for (const { resolve, tick, cut, shout, days, ...flags } of steps) {
      const was = `2027-01-${date}`;
      const day = `2027-01-${date += days}`;
      const isLine = (line, task) => line.toLowerCase().startsWith(`- [ ] ${task.toLowerCase()}`);
      text = text.split("\n").filter((line) => !cut.some((task) => isLine(line, task)))
        .map((line) => tick.some((task) => isLine(line, task)) ? line.replace("[ ]", "[x]") : line)
        .join("\n");
      for (const task of [...tick, ...cut]) model.delete(task);
      const resolved = resolve.filter((task) => model.has(task));
      for (const task of flags.done) model.delete(task);
      for (const task of [...flags.review, ...flags.defer, ...flags.next]) {
        model.set(task, model.get(task) ?? day);
      }
      for (const task of resolved) model.delete(task);
      if (shout) {
        for (const key in flags) flags[key] = flags[key].map((t) => `${t.toUpperCase()}!`);
      }
      text = save(text, "Worked.", { flags, resolve: resolved, was, day });
      const expected = [...model].map(([task, since]) => `${wordsOf(task)} ${since}`).sort();
      assertEquals(
        items(text).map(({ text, since }) => `${wordsOf(text)} ${since}`).sort(),
        expected,
      );
      assertEquals(text.split("- [ ]").length - 1, model.size);
    }
  };
  fc.assert(fc.property(fc.array(step, { maxLength: 12 }), holds), { seed: 1, numRuns: 300 });
});

Deno.test("no Markdown crashes the parser, loses a word, or changes when it is read back", () => {
  fc.assert(property, { seed: 1, numRuns: 500 });
});
