import { escapeUnclosed } from "../notes/literals.ts";
import { isOpenKind, titleWords } from "../notes/vocabulary.ts";
import { BOLD, INTRO } from "../notes/work/blocks.ts";
import { comparable, EARLIER, FROM, withCheckbox, withDate } from "../notes/work/marks.ts";
import type { OutlineNode } from "../notes/work/outline.ts";
import { accumulates, type Handoff, readHandoff } from "../notes/work/read.ts";
import { LineEdits } from "./line_edits.ts";

/** Text on its way into a handoff. */
export interface Addition extends Handoff {
  /** Its headings are ctxhook's own, so any section of the same kind will do for them. */
  byKind?: boolean;
}

/** A section that the handoff lacks. It is meant to go before the top section with this index. */
interface NewSection {
  level: number;
  lines: string[];
  before: number;
}

/** Reads incoming Markdown. Its first heading is a title only if it says so, or heads all others. */
export function readAddition(markdown: string, day: string): Handoff {
  const lines = escapeUnclosed(markdown.split("\n"));
  const addition = readHandoff(lines.join("\n"), day);
  const { title, tops, bodyStart } = addition;
  const headsAll = tops.length && tops.every(({ parent }) => parent === title);
  if (!title || headsAll || /hand-?off|session/i.test(title.text)) return addition;
  const untitled = readHandoff(lines.toSpliced(bodyStart, 0, "# Handoff", "").join("\n"), day);
  return { ...untitled, title: undefined };
}

/** "Status (2027-01-02)" is a newer "Status", but "Release 2027-03-01" is not a newer "Release". */
function nameOf(node: OutlineNode): string {
  const title = node.text.replace(FROM, "");
  const date = !accumulates(node) && /[(—–].*\d{4}/.test(title) ? "" : title.match(/\d+/g) ?? "";
  return `${titleWords(title) || comparable(title)} ${date}`;
}

/** The stored sections that each section of the addition is written into, or over. */
export function findTargets(stored: Handoff, addition: Addition): Map<OutlineNode, OutlineNode[]> {
  const keyOf = (node: OutlineNode): string =>
    addition.byKind && node.meaning?.plain && !node.meaning.topic
      ? node.meaning.kind
      : nameOf(node);
  const free = Map.groupBy(stored.tops.filter((node) => !stored.logged.has(node)), keyOf);
  return new Map(addition.tops.map((node) => {
    const same = !addition.logged.has(node) && free.get(keyOf(node)) || [];
    free.delete(keyOf(node));
    return [node, same.filter((old) => accumulates(old) === accumulates(node))];
  }));
}

/** Whether the section can take the place of `old`, or go under its heading, and stay whole. */
export function fitsIn(old: OutlineNode, node: OutlineNode): boolean {
  return accumulates(node)
    ? node.children.every(({ level }) => !level || level > old.level)
    : node.level === old.level;
}

/** The addition's lines, with a checkbox and a date on its open items and a date on the rest. */
function withMarks(addition: Addition): string[] {
  const lines = [...addition.lines];
  // An indented heading would read as part of a list above it.
  for (const { start } of addition.tops) lines[start] = lines[start]!.trimStart();
  for (const entry of addition.entries) {
    const { type, start, headEnd } = entry.node;
    if (type !== "item" || entry.closed || entry.kind === "done" || headEnd === start) continue;
    if (isOpenKind(entry.kind)) lines[start] = withCheckbox(lines[start]!);
    // In the middle of a wrapped item, a date could land in a command.
    if (headEnd === start + 1) lines[start] = withDate(lines[start]!, entry.day);
  }
  for (const { node: { start, text }, day } of addition.sections) {
    if (/^#.*[^#\s]$/.test(lines[start]!) && !/\d{4}/.test(text)) lines[start] += ` (from ${day})`;
  }
  return lines;
}

function heading(level: number, title: string): string {
  return level < BOLD ? `${"#".repeat(level)} ${title}` : level === BOLD ? `**${title}**` : title;
}

/** What goes between new text and the old below it, so that the old does not read as part of it. */
function separator(
  last: OutlineNode,
  lastLine: string,
  first: OutlineNode,
  firstLine: string,
): string[] {
  const isBullet = ({ type }: OutlineNode, line: string) => type === "item" && /^[-*+] /.test(line);
  if (isBullet(last, lastLine) && isBullet(first, firstLine)) return [];
  const depth = last.level || INTRO;
  const standsApart = first.level
    ? first.level <= depth
    : depth === INTRO && first.type === "paragraph";
  // What is left of a section that was replaced must not read as its present state.
  const isStale = !accumulates(first.parent!) && first.level === INTRO && !EARLIER.test(first.text);
  if (standsApart && !isStale && !/^\s/.test(firstLine)) return [""];
  return ["", heading(depth, depth < BOLD ? "Earlier" : "Earlier:"), ""];
}

/** The addition's text before its first heading, under a heading of its own. */
function openingSection(
  { opening, tops, title, day }: Addition,
  lines: string[],
): Omit<NewSection, "before"> {
  const level = tops[0]?.level ?? 2;
  const isTitle = (at: number): boolean => !!title && at >= title.start && at < title.headEnd;
  const body = lines.slice(0, opening.at(-1)!.end)
    .filter((_, at) => at >= opening[0]!.start && !isTitle(at));
  return { level, lines: [heading(level, `Notes (from ${day})`), "", ...body] };
}

/** Writes a section's lines at the top of the stored section `target`. */
function writeInto(
  edits: LineEdits,
  stored: string[],
  target: OutlineNode,
  node: OutlineNode,
  lines: string[],
): void {
  if (!accumulates(node)) {
    edits.remove(target.start, target.headEnd);
    edits.insert(target.headEnd, lines.slice(node.start, node.headEnd));
  }
  const [last, first] = [node.children.at(-1), target.children[0]];
  if (!last) return;
  const body = lines.slice(node.children[0]!.start, node.end);
  if (!first) {
    const gap = stored[target.headEnd]?.trim() ? [""] : [];
    return edits.insert(target.headEnd, ["", ...body, ...gap]);
  }
  const between = separator(last, lines[last.start]!, first, stored[first.start]!);
  edits.insert(first.start, [...body, ...between]);
}

/** Puts new sections before the top section that each is meant for, or as near to it as may be. */
function addSections(
  edits: LineEdits,
  { tops, root, lines }: Handoff,
  sections: NewSection[],
): void {
  // Headings never get deeper along the top of a file, or one would swallow the next.
  const deeperThan = Array.from(
    { length: INTRO },
    (_, depth) => tops.filter(({ level }) => level > depth).length,
  );
  const placed = Map.groupBy(
    sections,
    ({ level, before }) => Math.min(Math.max(before, deeperThan[level]!), deeperThan[level - 1]!),
  );
  for (const [place, group] of placed) {
    const next = tops[place];
    const spaced = group.flatMap((section) => ["", ...section.lines]);
    if (!next) edits.insert(root.end, spaced);
    else edits.insert(next.start, [...spaced.slice(lines[next.start - 1]?.trim() ? 0 : 1), ""]);
  }
}

/** The text with each section of the addition at the top of its own, or else as a new one. */
export function insertSections(text: string, stored: Handoff, addition: Addition): string {
  const edits = new LineEdits();
  const lines = withMarks(addition);
  // A fence that the file never closes would end at the first one in the new text.
  if (lines.some((line) => /```|~~~|%%|-->/.test(line))) {
    escapeUnclosed(stored.lines).forEach((line, at) => {
      if (line !== stored.lines[at]) edits.replace(at, line);
    });
  }
  // New sections go first, but below the work that was done.
  let before = stored.tops[0]?.meaning?.kind === "done" ? 1 : 0;
  const sections = addition.opening.length ? [{ ...openingSection(addition, lines), before }] : [];
  for (const [node, targets] of findTargets(stored, addition)) {
    const target = targets.find((old) => fitsIn(old, node));
    if (target) {
      writeInto(edits, stored.lines, target, node, lines);
      before = stored.tops.indexOf(target) + 1;
    } else sections.push({ level: node.level, lines: lines.slice(node.start, node.end), before });
  }
  addSections(edits, stored, sections);
  return edits.apply(text);
}
