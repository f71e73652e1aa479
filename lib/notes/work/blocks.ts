import { escapeUnclosed, findLiterals } from "../literals.ts";
import { type Block, readMarkdown } from "../markdown.ts";
import { labelKind, readHeading } from "../vocabulary.ts";

/** The depth of a label such as `**Next steps**:`, below all real headings. */
export const BOLD = 7;
/** The depth of a line that introduces a list or a table. */
export const INTRO = 8;

export const BULLET = /^([ \t>]*)(?:(?:[-*+•–]|\d{1,3}[.)])(?:\s+|$)|・)/;
const ENDS_IN_COLON = /[:：]\**$/;
/** A line that is all bold, perhaps after an emoji. */
const BOLD_LINE = /^(?:[^\w\s*]{1,4} )?(?:\*\*([^*]+)\*\*|__([^_]+)__)[:：]?$/;
const RULE = /^ {0,3}([-*_])(?: *\1){2,} *$/;

function isItem(line: string): boolean {
  return BULLET.test(line) ||
    !ENDS_IN_COLON.test(line) && !!labelKind(line);
}

/** Code and comments become empty code blocks, so that nothing in them reads as an item. */
function blankLiterals(given: string[]): string[] {
  const lines = escapeUnclosed(given);
  for (const { first, last, prefix } of findLiterals(lines)) {
    const indent = prefix.replace(/[^\s>]/g, " ");
    lines.fill(indent, first, last).fill(`${indent}~~~`, last, last + 1);
    lines[first] = `${prefix}~~~`;
  }
  return lines;
}

function isLoose(line: string): boolean {
  return !/^[\s>|#]/.test(line) && !BULLET.test(line);
}

/** Whether the line stands for a heading: it is all bold, or is like `Next steps:`. */
function isLabel(line: string): boolean {
  return isLoose(line) &&
    (BOLD_LINE.test(line) || ENDS_IN_COLON.test(line) && !!readHeading(line)?.plain);
}

/** Markdown would take an introducing line right below a list item as more of that item. */
function endsList(line: string, above = ""): boolean {
  return ENDS_IN_COLON.test(line) && isLoose(line) && (/^\s/.test(above) || isItem(above));
}

function standardLine(line: string): string {
  if (RULE.test(line)) return line;
  if (BULLET.test(line)) {
    // A bare "-" would make a heading of the line above it.
    return line.replace(BULLET, "$1- ").replace(/^ -/, "-").replace(/^([\s>]*)- $/, "$1- -");
  }
  if (/^(?:<!--.*-->|%%.*%%)$/.test(line)) return "***";
  if (/^[\s>|#]/.test(line)) return line.replace(/^(#{2,6})(?=[^\s#])/, "$1 ");
  return isItem(line) ? `- ${line}` : line;
}

/**
 * The blocks of a text as people mean them. They write labels for headings, other bullets and
 * loose indentation, and leave the marks of a git conflict. A label's level is `BOLD`.
 */
export function readBlocks(given: string[]): Block[] {
  const lines = blankLiterals(given.map((line) => line.replaceAll("\xa0", " ").trimEnd()));
  const conflicted = lines.some((line) => line.startsWith("<<<<<<< "));
  const standard = lines.map((line) => {
    if (conflicted && /^(?:[<>|]{7} |={7}$)/.test(line)) return "***";
    return isLabel(line) ? `###### ${line.replace(BOLD_LINE, "$1$2")}` : standardLine(line);
  });
  const starts = [...lines.keys()].filter((at) => !at || endsList(lines[at]!, lines[at - 1]));
  return starts
    .flatMap((start, at) => readMarkdown(standard.slice(start, starts[at + 1]).join("\n"), start))
    .map((block) =>
      block.level && isLabel(lines[block.start]!) ? { ...block, level: BOLD } : block
    );
}
