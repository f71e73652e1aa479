// Which of a note's text is the newest. Versions and dates tell that in any language and layout.

import { localDay, parseDate } from "../text/dates.ts";
import { DAY } from "../text/format.ts";
import { FROM } from "./work/marks.ts";
import { descendants, isTitled, type Outline, type OutlineNode } from "./work/outline.ts";
import { newestFirst } from "./work/read.ts";

/** What is known of a note beside its text. */
export interface Provenance {
  /** When it last changed. A later date in it is a plan, and dates nothing. */
  modified: number;
  /** Its version before the last change, where git has one. */
  before?: string;
}

/** A longer block with new lines in it is taken line by line. */
const BLOCK_CHARS = 600;

/** The numbers of the lines that the earlier version lacks. */
function addedLines({ lines }: Outline, before: string): number[] {
  const old = Map.groupBy(before.split(/\r\n?|\n/), (line) => line.trim());
  return [...lines.keys()].filter((at) => old.get(lines[at]!.trim())?.pop() === undefined);
}

/** The numbers of the lines under the latest of several dated headings. */
function latestLines({ root, title, lines }: Outline, modified: number): number[] {
  const dated = descendants(root)
    .filter((node) => isTitled(node) && node !== title && !FROM.test(node.text))
    .map((node) => ({ node, time: parseDate(node.text.slice(0, 200)) ?? Infinity }))
    .filter(({ time }) => time < modified + DAY)
    .map(({ node, time }) => ({ node, day: localDay(time) }));
  const latest = newestFirst(dated)[0]?.day;
  if (dated.every(({ day }) => day === latest)) return [];
  const days: string[] = new Array(lines.length);
  for (const { node, day } of dated) days.fill(day, node.start, node.end);
  return [...lines.keys()].filter((at) => days[at] === latest);
}

function blocksWith({ lines, root }: Outline, numbers: number[]): OutlineNode[] {
  const wanted = new Set(numbers.filter((at) => /[^\s|:*_=`~-]/.test(lines[at]!)));
  const within = (start: number, end: number): number[] =>
    Array.from({ length: end - start }, (_, at) => start + at).filter((at) => wanted.has(at));
  const blocks = (node: OutlineNode): OutlineNode[] => {
    const { start, headEnd, end, level, type, children } = node;
    const own = within(start, end);
    if (!own.length) return [];
    if (level || type === "table") {
      const inner = children.flatMap(blocks);
      // A heading comes with whatever is below it.
      return inner.length ? inner : [{ ...node, level: 0, end: headEnd }];
    }
    const isWhole = own.length === end - start ||
      lines.slice(start, end).join().length <= BLOCK_CHARS;
    return isWhole ? [node] : own.map((at) => ({ ...node, start: at, end: at + 1 }));
  };
  return root.children.flatMap(blocks);
}

/** The blocks that the last change wrote, or else those of the latest date, in the file's order. */
export function newestBlocks(outline: Outline, { before, modified }: Provenance): OutlineNode[] {
  const added = before === undefined ? [] : blocksWith(outline, addedLines(outline, before));
  return added.length ? added : blocksWith(outline, latestLines(outline, modified));
}
