import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { SegmentWriter } from "../../lib/index/segment_writer.ts";
import { parseNote } from "../../lib/notes/note.ts";

const PIECES = [
  ...["\n", "\n", "\n", "\n\n", " ", "\t", "---\n", "...\n", "```", "~~~", "`", "> ", "|", "\\"],
  ...["# ", "## Status\n", "#", "- ", "1. ", "- [ ] ", "- [x] ", "[!note] ", "**", "~~", "^id"],
  ...["[[", "]]", "![[", "[", "]", "](", ")", ".md", "../", "%20", "%", "<", ">", "{{", "<%"],
  ...[
    "title: ",
    "tags: ",
    "aliases: ",
    "type: project",
    "status: ",
    "due: ",
    "private: ",
    '"',
    "'",
  ],
  ...[
    "2027-01-02",
    "0000-13-45",
    "📅 ",
    "⏫",
    "URGENT",
    "é",
    "e\u0301",
    "한글",
    "日本語",
    "\ud83d",
    "\0",
  ],
];
const COMMENT_MARKS = ["%%", "<!--", "-->"];

const soup = (pieces) =>
  fc.array(
    fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...pieces) }, fc.string({ maxLength: 4 })),
    {
      size: "medium",
    },
  );

/**
 * Any text is read and indexed without a crash. A line of text in the body is never lost, unless
 * it may lie in a comment.
 */
export const property = fc.property(
  fc.oneof(soup(PIECES), soup([...PIECES, ...COMMENT_MARKS])),
  soup([...PIECES, ...COMMENT_MARKS]),
  fc.constantFrom("a.md", "Inbox/b.md", "tasks/.md", "P/_context.md", "Goals/2027-01-02.md"),
  (front, back, path) => {
    const [before, after] = [front.join(""), back.join("")];
    const text = `${before}\nwitness word\n${after}`;
    const note = parseNote(path, text);
    const writer = new SegmentWriter(1, 220);
    writer.add({ path, size: text.length, modified: 0, stamp: "1" }, text);
    assert(writer.finish().length > 0);
    assertEquals(new Set(note.links).size, note.links.length);

    const inComment = /%%|<!--|<%/.test(before) && /%%|-->|%>/.test(after);
    const inFrontmatter = before.trimStart().startsWith("---") &&
      /^(?:---|\.\.\.)\s*$/m.test(after);
    if (inComment || inFrontmatter || note.title.includes("witness") && /^\s*=/.test(after)) return;
    assert(note.lines.some(({ text }) => text === "witness word"), "a line was lost");
  },
);
