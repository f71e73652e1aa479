import { firstLines, head } from "../text/budget.ts";
import { clip, count } from "../text/format.ts";
import { words } from "../text/words.ts";
import { allBlocks, type Block, readMarkdown } from "./markdown.ts";
import { isStruckOut, parseTask } from "./tasks.ts";
import { readHeading } from "./vocabulary.ts";

/** What is under a heading, whatever its case, emoji or trailing remark; undefined without one. */
export function sectionOf(markdown: string, title: string): string | undefined {
  const headings = readMarkdown(markdown).filter(({ type }) => type === "heading");
  const isWanted = (text: string): boolean => words(text).join() === words(title).join();
  const heading = headings.find(({ text }) => isWanted(text)) ??
    headings.find(({ text }) => isWanted(text.split(/[(:—–]| - /, 1)[0]!));
  if (!heading) return undefined;
  const next = headings.find(({ start, level }) => start > heading.start && level <= heading.level);
  return markdown.split("\n").slice(heading.end, next?.start).join("\n").trim();
}

function isClosed({ start, children }: Block, lines: string[]): boolean {
  return parseTask(lines[start]!)?.open === false || isStruckOut(children[0]?.text ?? "");
}

/** An item's lines, without its children that are closed. */
function openLines(item: Block, lines: string[]): string[] {
  const closed = allBlocks(item.children)
    .filter((child) => child.type === "item" && isClosed(child, lines));
  return lines.slice(item.start, item.end).filter((line, at) =>
    line && !closed.some(({ start, end }) => start <= item.start + at && item.start + at < end)
  );
}

/** The open items of a list that is too long, from the top and under their headings. */
export function openTodos(markdown: string, chars: number): string {
  const blocks = readMarkdown(markdown);
  if (!blocks.some(({ type }) => type === "list")) {
    return `${head(markdown, chars - 30)}\n(The rest is in the file.)`;
  }
  const lines = markdown.split("\n");
  const items: string[] = [];
  const printed = new Set<Block>();
  let headings: Block[] = [];
  for (const block of blocks) {
    if (block.type === "heading") {
      headings = [...headings.filter(({ level }) => level < block.level), block];
    }
    const underDone = headings.some(({ text }) => readHeading(text)?.kind === "done");
    for (const item of block.type === "list" ? block.children : []) {
      if (isClosed(item, lines) || underDone && !parseTask(lines[item.start]!)) continue;
      const above = headings.filter((heading) => !printed.has(heading) && printed.add(heading));
      const text = clip(openLines(item, lines).join("\n"), Math.max(200, chars >> 2));
      items.push([...above.map(({ start }) => lines[start]), text].join("\n"));
    }
  }
  if (!items.length) return "(No open items. The file has the rest.)";
  const last = "(Open items only. The file has the rest.)";
  const more = (left: number): string => `… and ${count(left, "more open item")}`;
  return [...firstLines(items, chars - last.length, more), last].join("\n");
}
