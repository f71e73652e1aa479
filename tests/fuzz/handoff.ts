import { assert, assertEquals } from "@std/assert";
import fc from "fast-check";
import { summarise } from "../../lib/handoff/digest.ts";
import { withoutTasks } from "../../lib/handoff/history.ts";
import { gatherIncoming, parseIncoming } from "../../lib/handoff/incoming.ts";
import { mergeHandoff } from "../../lib/handoff/merge.ts";
import { identity, isOpen } from "../../lib/handoff/note.ts";
import { openItems } from "../../lib/handoff/open_items.ts";
import { parseHandoff } from "../../lib/handoff/parse_handoff.ts";
import { renderHandoff } from "../../lib/handoff/render_handoff.ts";

/** Each `@` becomes a word that appears nowhere else, so that its loss shows. */
const LINES = [
  ...["", "", "", "@", "@ @", "  @", "    @", "\t@", "> @", "| @ | @ |", "|---|---|", "---", "==="],
  ...["- @", "- @", "* @", "+ @", "1. @", "10) @", "- [ ] @", "- [ ] @", "- [x] @", "- [/] @"],
  ...["- [-] @", "- ~~@~~", "- ~~@~~ @", "  - @", "  - [x] @", "\t- @", " - @", "-", "- [ ]"],
  ...["- @ (since 2026-05-06)", "- @ 📅 2027-02-03", "- None", "- ## @", "- ``` @", "- - @"],
  ...["# @", "## @", "### @", "#### @", "**@**", "**@**:", "## 2026-03-04 @", "## Session 2 @"],
  ...[
    "## Next steps",
    "## Next actions",
    "### Deferred",
    "# Completed",
    "## ✅ Done",
    "## Blockers",
  ],
  ...["**Next Steps**:", "Next steps:", "Next: @", "**Done:** @", "## Next steps (@)", "Todo"],
  ...["## Previous session @", "## @ (from 2026-01-02)", "Date: 2026-03-04", "Date: @", "key: @"],
  ...["```", "```sh", "````", "  ```", "~~~", "%%", "%% @", "<!-- @", "-->", "@ -->", "#@"],
  ...["<<<<<<< HEAD", "=======", ">>>>>>> main"],
];

const markdown = (letter) =>
  fc.array(fc.constantFrom(...LINES), { maxLength: 30 }).map((lines) => {
    let words = 0;
    return lines.join("\n").replaceAll("@", () => `z${letter}${words++}z`);
  });

const anything = fc.array(fc.oneof(fc.constantFrom(...LINES), fc.string({ unit: "binary" })))
  .map((lines) => lines.join("\n"));

function save(storedText, incomingText, day) {
  const stored = parseHandoff(storedText, "2027-01-01");
  const { note } = mergeHandoff(stored, [], parseIncoming(gatherIncoming(incomingText, {}), day));
  note.properties.set("updated", `updated: ${day}`);
  return { note, text: renderHandoff({ ...note, title: note.title ?? "Handoff" }) };
}

const names = (entries) => entries.map((entry) => `${entry.kind} ${identity(entry)}`).sort();

export const property = fc.property(
  markdown("s"),
  markdown("i"),
  anything,
  fc.nat(600),
  (stored, incoming, junk, room) => {
    const { note, text } = save(stored, `${incoming}\n\n## Last\nwords`, "2027-01-02");
    for (const word of incoming.match(/zi\d+z/g) ?? []) {
      assert(text.includes(word), `${word} is missing from\n${text}`);
    }
    const open = openItems(parseHandoff(stored, "2027-01-01")).list();
    for (const word of JSON.stringify(open).match(/zs\d+z/g) ?? []) {
      assert(text.includes(word), `${word} was not carried into\n${text}`);
    }
    const again = openItems(parseHandoff(text, "2027-01-02")).list();
    assertEquals(names(again), names(note.entries.filter(isOpen)), text);

    save(junk, `x${junk}`, "2027-01-02");
    assertEquals(withoutTasks(junk).replaceAll("\\", ""), junk.replaceAll("\\", ""));
    assert(summarise(text, room).length <= room && summarise(junk, room).length <= room);
  },
);
