import { type Block, isClosed, joinBlocks, readBlocks } from "../../handoff/blocks.ts";
import { readTitle } from "../../handoff/headings.ts";
import { wordsOf } from "../../handoff/note.ts";
import { clip, count } from "../../text/phrases.ts";
import { head } from "./part.ts";

/** What is under a heading, whatever its case, emoji or trailing remark; undefined without one. */
export function sectionOf(markdown: string, title: string): string | undefined {
  const blocks = readBlocks(markdown);
  const wanted = wordsOf(title);
  const find = (name: (title: string) => string): number =>
    blocks.findIndex((block) => block.type === "heading" && wordsOf(name(block.title)) === wanted);
  let start = find((name) => name);
  if (start < 0) start = find((name) => name.split(/[(:—–]| - /, 1)[0]!);
  const heading = blocks[start];
  if (heading?.type !== "heading") return undefined;
  const rest = blocks.slice(start + 1);
  const end = rest.findIndex((block) => block.type === "heading" && block.level <= heading.level);
  return joinBlocks(end < 0 ? rest : rest.slice(0, end));
}

/** An item's lines, without the children that are ticked. */
function openLines({ lines }: Block): string[] {
  let closedAt = Infinity;
  return lines.filter((line) => {
    const indent = line.length - line.trimStart().length;
    if (line && indent <= closedAt) closedAt = /^\s*\S+ \[[xX-]\]/.test(line) ? indent : Infinity;
    return line && closedAt === Infinity;
  });
}

/** The open items of a list that is too long, from the top and under their headings. */
export function openTodos(markdown: string, chars: number): string {
  const blocks = readBlocks(markdown);
  const room = chars - 70;
  if (!blocks.some(({ type }) => type === "item")) {
    return `${head(markdown, room)}\n(The rest is in the file.)`;
  }
  let [text, left] = ["", 0];
  let headings: { level: number; line: string; done: boolean }[] = [];
  for (const block of blocks) {
    if (block.type === "heading") {
      const { level, lines, title } = block;
      const done = readTitle(title)?.kind === "done";
      headings = [...headings.filter((outer) => outer.level < level), {
        level,
        line: `${lines[0]}\n`,
        done,
      }];
    }
    if (block.type !== "item" || isClosed(block)) continue;
    if (!block.mark && headings.some(({ done }) => done)) continue;
    const item = clip(openLines(block).join("\n"), Math.max(200, room >> 2));
    const next = `${headings.map(({ line }) => line).join("")}${item}\n`;
    if (left || text.length + next.length > room) left++;
    else {
      text += next;
      for (const heading of headings) heading.line = "";
    }
  }
  const more = left ? `, and ${count(left, "more open item")}` : "";
  return `${text}(${
    text || left ? "Open items only" : "No open items"
  }. The file has the rest${more}.)`;
}
