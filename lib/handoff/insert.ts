import { isOpenKind, titleWords } from "./heading_words.ts";
import { LineEdits } from "./line_edits.ts";
import { comparable, EARLIER, FROM, withCheckbox, withDate } from "./marks.ts";
import { BOLD, escapeUnclosed, INTRO } from "./normalise.ts";
import type { OutlineNode } from "./outline.ts";
import { accumulates, type Handoff, readHandoff } from "./read.ts";

/** Text on its way into a handoff. */
export interface Addition extends Handoff {
  /** Its headings are ctxhook's own, so any section of the same kind will do for them. */
  byKind?: boolean;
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
  const label = depth < BOLD
    ? `${"#".repeat(depth)} Earlier`
    : depth === BOLD
    ? "**Earlier:**"
    : "Earlier:";
  return ["", label, ""];
}

/** The text with each section of the addition at the top of its own, or else as a new one. */
export function insertSections(
  text: string,
  stored: Handoff,
  addition: Addition,
): string {
  const edits = new LineEdits();
  const lines = withMarks(addition);
  const { tops } = stored;
  // A fence that the file never closes would end at the first one in the new text.
  if (lines.some((line) => /```|~~~|%%|-->/.test(line))) {
    escapeUnclosed(stored.lines).forEach((line, at) =>
      line !== stored.lines[at] && edits.replace(at, line)
    );
  }
  const needsGap = (at: number): boolean => !!stored.lines[at - 1]?.trim();
  const added = new Map<number, string[][]>();
  // New sections go first, but below the work that was done.
  let cursor = tops[0]?.meaning?.kind === "done" ? 1 : 0;

  // Headings never get deeper along the top of a file, or one would swallow the next.
  const counts = (fits: (level: number) => boolean) =>
    tops.filter(({ level }) => fits(level)).length;
  const ranges = new Map<number, [number, number]>();
  const addSection = (level: number, section: string[]): void => {
    if (!ranges.has(level)) {
      ranges.set(level, [
        counts((l) => l > level),
        counts((l) => l >= level),
      ]);
    }
    const [least, most] = ranges.get(level)!;
    const place = Math.min(Math.max(cursor, least), most);
    if (!added.get(place)?.push(section)) added.set(place, [section]);
  };

  const { opening } = addition;
  if (opening.length) {
    const level = addition.tops[0]?.level ?? 2;
    const name = `Notes (from ${addition.day})`;
    const { start = -1, headEnd = -1 } = addition.title ?? {};
    const body = lines.slice(0, opening.at(-1)!.end)
      .filter((_, at) => at >= opening[0]!.start && (at < start || at >= headEnd));
    addSection(level, [level < BOLD ? `${"#".repeat(level)} ${name}` : `**${name}**`, "", ...body]);
  }
  for (const [node, targets] of findTargets(stored, addition)) {
    const target = targets.find((old) => fitsIn(old, node));
    if (!target) {
      addSection(node.level, lines.slice(node.start, node.end));
      continue;
    }
    cursor = tops.indexOf(target) + 1;
    if (!accumulates(node)) {
      edits.remove(target.start, target.headEnd);
      edits.insert(target.headEnd, lines.slice(node.start, node.headEnd));
    }
    const [last, first] = [node.children.at(-1), target.children[0]];
    if (!last) continue;
    const body = lines.slice(node.children[0]!.start, node.end);
    if (first) {
      // A line that ends in a colon would introduce the old items, even right below a bullet.
      const lastLine = /^\S.*[:：]\**$/.test(body.at(-1)!) ? body.at(-1)! : lines[last.start]!;
      const between = separator(last, lastLine, first, stored.lines[first.start]!);
      edits.insert(first.start, [...body, ...between]);
    } else edits.insert(target.headEnd, ["", ...body, ...needsGap(target.headEnd + 1) ? [""] : []]);
  }
  for (const [place, sections] of added) {
    const at = tops[place]?.start ?? stored.root.end;
    const spaced = sections.flatMap((section) => ["", ...section]);
    edits.insert(at, [
      ...spaced.slice(+(!needsGap(at) && !!tops[place])),
      ...tops[place] ? [""] : [],
    ]);
  }
  return edits.apply(text);
}
