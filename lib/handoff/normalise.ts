import { readHeading } from "./heading_words.ts";

/** The depth of a label such as `**Next steps**:`, below all real headings. */
export const BOLD = 7;
/** The depth of a line that introduces a list or a table. */
export const INTRO = 8;

export const BULLET = /^([ \t>]*)(?:(?:[-*+•–]|\d{1,3}[.)])(?:\s+|$)|・)/;
const RULE = /^ {0,3}([-*_])(?: *\1){2,} *$/;
const OPENER =
  /^([ \t>]*(?:(?:[-*+]|\d{1,3}[.)]) +)?)(`{3,}(?!.*`)|~{3,}|%%(?!.*%%)|<!--(?!.*-->))/;

function closes(opener: string, line: string): boolean {
  if (opener === "%%" || opener === "<!--") return line.includes(opener === "%%" ? "%%" : "-->");
  return /^[\s>]*(`+|~+)\s*$/.exec(line)?.[1]?.startsWith(opener) ?? false;
}

/** The code blocks and comments. `last` is -1 for one that is never closed. */
function findLiterals(lines: string[]): { first: number; last: number; prefix: string }[] {
  const found = [];
  const unclosed = new Set<string>();
  for (let first = 0; first < lines.length; first++) {
    const [, prefix = "", opener] = OPENER.exec(lines[first]!) ?? [];
    if (!opener) continue;
    let last = unclosed.has(opener) ? lines.length : first + 1;
    while (last < lines.length && !closes(opener, lines[last]!)) last++;
    if (last === lines.length) unclosed.add(opener);
    found.push({ first, last: last < lines.length ? last : -1, prefix });
    if (last < lines.length) first = last;
  }
  return found;
}

/** Puts a backslash before a fence or comment that never ends, or it would swallow later text. */
export function escapeUnclosed(lines: string[]): string[] {
  const escaped = [...lines];
  for (const { first, last, prefix } of findLiterals(lines)) {
    if (last < 0) escaped[first] = `${prefix}\\${lines[first]!.slice(prefix.length)}`;
  }
  return escaped;
}

/** The name in a line such as `Next: call the bank`, which says what kind of entry it is. */
export function inlineLabel(text: string): string | undefined {
  return /^(?:\*\*)?([^\s*:：][^*:：]{1,24})(?:[:：]\*\*|\*\*[:：]|:(?=\s|$)|：)/.exec(text)?.[1];
}

function isItem(line: string): boolean {
  return BULLET.test(line) ||
    !/[:：]\**$/.test(line) && !!readHeading(inlineLabel(line) ?? "")?.plain;
}

/**
 * The same lines in standard Markdown, for the parser alone. People write labels for headings,
 * other bullets and loose indentation, and leave the marks of a git conflict. `labels` gives the
 * depth of each line that was made a heading.
 */
export function normalise(given: string[]): { markdown: string; labels: Map<number, number> } {
  const lines = escapeUnclosed(given.map((line) => line.replaceAll("\xa0", " ").trimEnd()));
  for (const { first, last, prefix } of findLiterals(lines)) {
    const indent = prefix.replace(/[^\s>]/g, " ");
    lines.fill(indent, first, last).fill(`${indent}~~~`, last, last + 1);
    lines[first] = `${prefix}~~~`;
  }
  const conflicted = lines.some((line) => line.startsWith("<<<<<<< "));
  const labels = new Map<number, number>();
  const markdown = lines.map((line, at) => {
    if (conflicted && /^(?:[<>|]{7} |={7}$)/.test(line)) return "***";
    if (RULE.test(line)) return line;
    // A bare "-" would make a heading of the line above it.
    if (BULLET.test(line)) {
      return line.replace(BULLET, "$1- ").replace(/^ -/, "-").replace(/^([\s>]*)- $/, "$1- -");
    }
    if (/^(?:<!--.*-->|%%.*%%)$/.test(line)) return "***";
    if (/^[\s>|#]|^$/.test(line)) return line.replace(/^(#{2,6})(?=[^\s#])/, "$1 ");
    const bold = /^(?:[^\w\s*]{1,4} )?(?:\*\*([^*]+)\*\*|__([^_]+)__)[:：]?$/.exec(line);
    const colon = /[:：]\**$/.test(line);
    const below = lines[at + 1] || (lines[at + 2] ?? "");
    // Markdown would take a line right below a list item as more of that item.
    const afterItem = /^\s/.test(lines[at - 1] ?? "") || isItem(lines[at - 1] ?? "");
    if (bold || colon && readHeading(line)?.plain) labels.set(at, BOLD);
    else if (colon && afterItem && (isItem(below) || below === "~~~")) {
      labels.set(at, INTRO);
    }
    if (labels.has(at)) return `###### ${(bold?.[1] ?? bold?.[2] ?? line)}`;
    return isItem(line) ? `- ${line}` : line;
  }).join("\n");
  return { markdown, labels };
}
