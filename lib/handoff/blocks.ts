import { type Kind, readTitle } from "./headings.ts";

interface Lines {
  /** The block as it was written. */
  lines: string[];
  /** A blank line came before it. */
  gap: boolean;
}

export interface Heading extends Lines {
  type: "heading";
  /** 1 to 6, or `LABEL` for a line such as `**Next steps**:`. */
  level: number;
  title: string;
}

/** A top-level list item with all that is nested in it. */
export interface ListItem extends Lines {
  type: "item";
  /** The character in its checkbox, or "". */
  mark: string;
  /** Its first paragraph, on one line. */
  text: string;
  details: string[];
  /** Set for a line that names its own section, as `Next: call the bank` does. */
  kind?: Kind;
}

export type Block = Heading | ListItem | Lines & { type: "text" };

export const LABEL = 7;

export const BULLET = /^[ \t]*(?:(?:[-*+•–]|\d{1,3}[.)])(?:\s+|$)|・)/;
export const RULE = /^ {0,3}(?:-{3,}|={3,}|\*{3,}|_{3,}|- - -|\* \* \*)$/;

/**
 * For each line that opens a code block or a comment, the line that closes it. One that is never
 * closed is escaped in place, or it would swallow whatever a merge puts after it.
 */
function findLiterals(lines: string[]): Map<number, number> {
  const ends = new Map<number, number>();
  // The closers further down, nearest last, each shorter than the one before it.
  const closers: Record<string, { at: number; size: number }[]> = { "`": [], "~": [] };
  const commentEnds: Record<string, number | undefined> = {};
  for (let at = lines.length - 1; at >= 0; at--) {
    const line = lines[at]!.trimStart();
    const opener = line.match(/^(?:`{3,}(?=[^`]*$)|~{3,}|%%(?!.*%%)|<!--(?!.*-->))/)?.[0];
    const stack = closers[opener?.[0] ?? ""];
    if (opener) {
      const end = stack
        ? stack.findLast(({ size }) => size >= opener.length)?.at
        : commentEnds[opener];
      ends.set(at, end ?? -1);
      if (stack && line === opener) {
        while (stack.length && stack.at(-1)!.size <= opener.length) stack.pop();
        stack.push({ at, size: opener.length });
      }
    }
    if (line.includes("%%")) commentEnds["%%"] = at;
    if (line.includes("-->")) commentEnds["<!--"] = at;
  }
  return ends;
}

function readHeading(line: string): { level: number; title: string } | undefined {
  const hashes = line.match(/^ {0,3}(?:(#{1,6})\s|(#{2,6})(?!#))/);
  if (hashes) {
    const title = line.slice(hashes[0].length).replace(/ #{1,6}$/, "").trim();
    return title ? { level: (hashes[1] ?? hashes[2]!).length, title } : undefined;
  }
  if (line.length > 160 || /^[\s>|]/.test(line) || BULLET.test(line)) return undefined;
  const bold = line.match(/^(?:[^\w\s*]{1,4} )?(?:\*\*([^*]+)\*\*|__([^_]+)__)[:：]?$/);
  const title = (bold ? bold[1] ?? bold[2]! : line).replace(/[:：]$/, "").trim();
  return title && (bold || /[:：]$/.test(line) && readTitle(title))
    ? { level: LABEL, title }
    : undefined;
}

function readItem(line: string): Pick<ListItem, "mark" | "text" | "kind"> | undefined {
  const bullet = RULE.test(line) ? undefined : line.match(BULLET)?.[0];
  const label = bullet ? undefined : line.match(/^(?:\*\*)?(\w[\w ']{2,24})(?::\*\*|\*\*:|:) +/);
  const kind = label ? readTitle(label[1]!)?.kind : undefined;
  if (!bullet && !kind) return undefined;
  const rest = line.slice((bullet ?? label![0]).length);
  const box = rest.match(/^\[(.?)\](?:\s+|$)/);
  return { mark: box ? box[1]!.trim() || " " : "", text: rest.slice(box?.[0].length), kind };
}

function indentOf(line: string): number {
  return line.match(/^[ \t]*/)![0].replaceAll("\t", "    ").length;
}

/** Cuts Markdown with LF line ends into headings, top-level list items and other text. */
export function readBlocks(markdown: string): Block[] {
  const lines = markdown.split("\n").map((line) => line.trimEnd());
  const literals = findLiterals(lines);
  const blocks: Block[] = [];
  let gap = false;
  let base = 0;
  for (let at = 0; at < lines.length; at++) {
    let line = lines[at]!;
    if (!line) {
      gap = true;
      continue;
    }
    const last = blocks.at(-1);
    const indent = indentOf(line);
    const end = literals.get(at) ?? 0;
    if (end < 0) line = line.replace(/\S/, "\\$&");
    const taken = end > 0 ? lines.slice(at, (at = end) + 1) : [line];
    const nested = last?.type === "item" && indent >= base + 2;
    const heading = nested || end ? undefined : readHeading(line);
    const item = nested || end || heading ? undefined : readItem(line);
    const underline = !gap && last?.type === "text" && last.lines.length === 1 &&
      /^(?:={3,}|-{3,})$/.test(line) && /^[^\s\\|>*_=-]/.test(last.lines[0]!);
    const follows = !gap && !/^[|>]/.test(line) && !RULE.test(line);
    if (underline) {
      const [title, level] = [last.lines[0]!, line[0] === "=" ? 1 : 2];
      blocks[blocks.length - 1] = { ...last, type: "heading", level, title, lines: [title, line] };
    } else if (heading) blocks.push({ type: "heading", ...heading, lines: taken, gap });
    else if (item) {
      blocks.push({ type: "item", ...item, details: [], lines: taken, gap });
      base = indent;
    } else if (last?.type === "item" && (nested || !last.kind && (end > 0 || follows))) {
      const wraps = !gap && end <= 0 && !last.details.length && !BULLET.test(line) &&
        !/^\s*[|>#]/.test(line);
      if (wraps) last.text += `${last.text && " "}${line.trimStart()}`;
      for (const next of gap ? ["", ...taken] : taken) {
        last.lines.push(next);
        if (!wraps) last.details.push(next && nest(next, nested ? base : -2));
      }
    } else if (last?.type === "text" && !gap && !RULE.test(line) && !RULE.test(last.lines[0]!)) {
      for (const next of taken) last.lines.push(next);
    } else blocks.push({ type: "text", lines: taken, gap });
    gap = false;
  }
  return blocks;
}

/** Moves a line left by `shift` columns, or right if that is negative. */
function nest(line: string, shift: number): string {
  if (shift <= 0) return " ".repeat(-shift) + line;
  return " ".repeat(Math.max(0, indentOf(line) - shift)) + line.trimStart();
}

export function joinBlocks(blocks: Block[]): string {
  return blocks.map(({ lines, gap }, at) => (at && gap ? "\n" : "") + lines.join("\n")).join("\n");
}

/** Ticked, cancelled or struck. "~~Monday~~ Tuesday: call Ana" is only a correction. */
export function isClosed({ mark, text }: Pick<ListItem, "mark" | "text">): boolean {
  if (/^[xX✓✔-]$/.test(mark) || /^[✅✔✓☑]/.test(text)) return true;
  const end = /^\**~~/.test(text) ? text.indexOf("~~", text.indexOf("~~") + 2) : -1;
  return end > 0 && /^[*.\s]*(?:$|[-–—(:,→✅✔]|done|fixed|resolved)/i.test(text.slice(end + 2));
}
