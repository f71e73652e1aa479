import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { HandoffEditor } from "../../lib/handoff/editor.ts";
import { renderDeparture, withTasks } from "../../lib/handoff/history.ts";
import { gatherIncoming } from "../../lib/handoff/incoming.ts";
import { digest } from "../../lib/notes/digest.ts";
import { readHandoff } from "../../lib/notes/work/read.ts";

/** Each `@` becomes a word that appears nowhere else, so that any line can be followed. */
const BLOCKS = [
  ...["", "", "", "@", "@ 会議の準備", "@ @\n@", "  @", "\t@", "\n---", "On @ only:", "次の@："],
  ...["- @", "- @", "* @", "1. @\n2. @", "10) @", "• @", "- [ ] @", "- [ ] @", "- [ ] 確認する @"],
  ...[
    "- [x] @",
    "- [/] @",
    "- [-] @",
    "- ~~@~~",
    "- ~~@~~ @",
    "  - @",
    "  - [ ] @",
    "\t- @",
    " - @",
  ],
  ...["- @\n  - @\n    - [x] @", "- @\n  @", "- @\n\n  ```sh\n  # @\n  ```", "- None", "- ## @"],
  ...["- @ (since 2026-05-06)", "- @ 📅 2027-02-03", "Next: @", "**Done:** @", "Date: 2026-03-04"],
  ...["| @ | @ |\n|---|---|\n| @ | @ |\n| @ | @ |\n", "> [!todo] @\n> - [ ] @\n> - @", "> @"],
  ...["```\n## Next @\n- [ ] @\n\n<<<<<<< @\n```", "%%\n- [ ] @\n%%", "<!-- @ -->", "```", "%% @"],
  ...["# @", "## @", "### @", "#### @", "### 1. @", "**@**", "**@**:", "\n@\n---", "## Status"],
  ...[
    "## Next steps",
    "## Next steps",
    "## Next actions",
    "### Deferred",
    "# Completed",
    "## Done",
  ],
  ...["## Blockers", "## Decisions", "**Next Steps**:", "Next steps:", "**Not finished:**"],
  ...["## Next steps (@)", "## 2026-03-04 @", "## Session 2 @", "## Previous session @"],
];

const markdown = fc.array(fc.constantFrom(...BLOCKS), { maxLength: 14 }).map((all) =>
  all.join("\n")
);
const picks = fc.array(fc.nat(20), { maxLength: 2 });
const step = fc.record({
  text: markdown,
  days: fc.nat(1),
  ...{ next: fc.nat(2), resolve: picks, done: picks, again: picks },
});

const wordsIn = (text) => text.match(/z\d+z/g) ?? [];
const bodyLines = (text) => {
  const { lines, bodyStart } = readHandoff(text);
  return lines.slice(bodyStart).filter((line) => line.trim());
};
const unmarked = (line) => line.replace(/ \((?:since|from) [\d-]{10}\)|\[ \] |\\(?=```|%%)/g, "");

/** Saves once, and checks that nothing but the stated changes has happened. */
function checkSave(before, was, day, { text, next, resolve, done, again }, unique) {
  const editor = new HandoffEditor(before, was);
  const { open } = editor.handoff;
  const pick = (numbers) => [...new Set(numbers.flatMap((n) => open[n] ?? []))];
  const texts = (numbers) =>
    pick(numbers).map(({ text }) => text).filter((text) => /^z\d+z$/.test(text));
  const flags = {
    done: texts(done),
    next: [...Array(next).fill("@").map(unique), ...texts(again)],
  };
  const { markdown, flagged } = gatherIncoming(unique(text), flags);
  editor.resolve(pick(resolve).map(({ id }) => id));
  editor.beginDay(day);
  if (markdown) editor.add(markdown);
  if (flagged) editor.add(flagged, true);
  const { text: after, replaced } = editor.finish({ updated: day });
  const departure = { at: 0, pieces: editor.left, properties: replaced };
  const history = withTasks(renderDeparture(departure)).split("\n");
  const context =
    `\n=== before\n${before}\n=== incoming\n${markdown}\n${flagged}\n=== after\n${after}`;
  const [oldLines, newLines] = [bodyLines(before), bodyLines(after)];

  const written = new Set(after.split(/\r?\n/).map(unmarked));
  for (const line of markdown.split("\n").filter((line) => wordsIn(line).length)) {
    assert(written.has(unmarked(line)), `changed on the way in: ${line}${context}`);
  }

  const relisted = [...flags.next, ...flags.done];
  const isOld = (line) =>
    wordsIn(line).some((word) =>
      oldLines.join().split(word).length === 2 && !relisted.includes(word)
    );
  const plain = (line) => line.replace(/\\(?=```|%%)/, "");
  const stayed = newLines.filter(isOld).map(plain);
  const [kept, left] = [true, false].map((is) =>
    oldLines.filter(isOld).filter((line) => stayed.includes(plain(line)) === is)
  );
  assertEquals(stayed, kept.map(plain), `changed or reordered${context}`);
  for (const line of left) assert(history.includes(line), `not in the history: ${line}${context}`);
  if (before.includes("\r\n")) assert(!/(?<!\r)\n/.test(after), `line ends${context}`);

  const now = readHandoff(after, day).open;
  const resolved = pick(resolve);
  for (const item of open) {
    const found = now.filter(({ text }) => text === item.text);
    const isDone = flags.done.includes(item.text) && !item.group && !item.details.length;
    if (resolved.includes(item) || isDone || !wordsIn(item.text).length) continue;
    assert(found.length, `closed by nothing: ${item.text}${context}`);
    assert(found.some(({ day }) => day <= item.day), `redated: ${item.text}${context}`);
    const isInPlace = found.some(({ group, kind }) => group === item.group && kind === item.kind);
    assert(isInPlace || relisted.includes(item.text), `moved: ${item.text}${context}`);
  }
  for (const word of flags.next) {
    assert(now.some(({ text }) => text === word), `not open: ${word}${context}`);
  }
  return after;
}

const junk = fc.array(fc.oneof(fc.constantFrom(...BLOCKS), fc.string({ unit: "binary" })))
  .map((lines) => lines.join("\n"));

export const property = fc.property(
  markdown,
  fc.boolean(),
  fc.array(step, { minLength: 1, maxLength: 4 }),
  junk,
  fc.nat(600),
  (stored, crlf, steps, junk, room) => {
    let words = 0;
    const unique = (text) => text.replaceAll("@", () => `z${words++}z`);
    let [text, date] = [unique(`# Handoff\n${stored}`).replaceAll("\n", crlf ? "\r\n" : "\n"), 10];
    for (const step of steps) {
      text = checkSave(text, `2027-01-${date}`, `2027-01-${date += step.days}`, step, unique);
    }
    new HandoffEditor(junk, "2027-01-01").add(gatherIncoming(junk, {}).markdown);
    assert(digest(text, room).length <= room && digest(junk, room).length <= room);
  },
);
