import { type Block, readMarkdown } from "../vault/markdown.ts";
import { type HeadingMeaning, readHeading } from "./heading_words.ts";
import { BOLD, INTRO, normalise } from "./normalise.ts";

/** A block of a handoff. Lines count from 0, and `end` is the line after its last. */
export interface OutlineNode {
  /** A section is a heading, a label or an introducing line, with all that comes under it. */
  type: "section" | "item" | "row" | "table" | "quote" | "paragraph" | "other";
  start: number;
  /** Where its heading or first paragraph ends. */
  headEnd: number;
  end: number;
  /** A section's depth: 1 to 6, `BOLD` or `INTRO`. */
  level: number;
  /** Its heading, first paragraph or cells. */
  text: string;
  meaning?: HeadingMeaning;
  parent?: OutlineNode;
  children: OutlineNode[];
}

export interface Outline {
  /** The text's lines, as they were written. */
  lines: string[];
  /** The first line after the frontmatter. */
  bodyStart: number;
  root: OutlineNode;
  /** The heading that names the whole file. */
  title?: OutlineNode;
}

function toNodes(block: Block): OutlineNode[] {
  const { type, start, end, text, children } = block;
  const node: OutlineNode = {
    type: "other",
    start,
    headEnd: end,
    end,
    level: 0,
    text,
    children: [],
  };
  if (type === "list") return children.flatMap(toNodes);
  if (type === "paragraph" || type === "row") return [{ ...node, type }];
  if (type === "table") {
    return [{ ...node, type, headEnd: start + 2, children: children.slice(1).flatMap(toNodes) }];
  }
  if (type !== "item" && type !== "quote") return [node];
  const first = children[0]?.type === "paragraph" ? children[0] : undefined;
  const inner = children.filter((child) => child.children.length).flatMap(toNodes)
    .filter((child) => type === "quote" || child.start > start);
  const head = { headEnd: first?.end ?? start, text: first?.text ?? "" };
  const meaning = type === "quote" ? readHeading(head.text) : undefined;
  return [{ ...node, ...head, type, meaning, children: inner }];
}

function countFrontmatter(lines: string[]): number {
  const start = lines.findIndex((line) => line.trim());
  if (lines[start]?.trim() !== "---") return 0;
  const end = lines.findIndex((line, at) => at > start && /^(?:---|\.\.\.)\s*$/.test(line));
  const inside = lines.slice(start + 1, Math.max(0, end));
  // Two rules around prose or sections are not frontmatter.
  const isYaml = inside.some((line) => /^\s*["{]*[\w -]+"?:/.test(line)) || !inside.length;
  return isYaml && !inside.some((line) => /^## /.test(line)) ? end + 1 : 0;
}

/** The nodes below this one, in the file's order. */
export function descendants({ children }: OutlineNode): OutlineNode[] {
  return children.flatMap((child) => [child, ...descendants(child)]);
}

/** The nodes above this one, the outermost first and without the root. */
export function ancestorsOf({ parent }: OutlineNode): OutlineNode[] {
  return parent?.parent ? [...ancestorsOf(parent), parent] : [];
}

/** Reads a handoff as a tree of sections, whoever wrote it. */
export function readOutline(text: string): Outline {
  const lines = text.replace(/^\ufeff/, "").split(/\r\n?|\n/);
  const bodyStart = countFrontmatter(lines);
  const { markdown, labels } = normalise(lines.map((line, at) => at < bodyStart ? "" : line));
  const span = { start: bodyStart, headEnd: bodyStart, end: bodyStart };
  const root: OutlineNode = { type: "section", ...span, level: 0, text: "", children: [] };
  const open = [root];
  const blocks = readMarkdown(markdown);
  blocks.forEach((block, at) => {
    const introduces = block.type === "paragraph" && /list|table/.test(blocks[at + 1]?.type ?? "");
    const level = labels.get(block.start) ?? (introduces ? INTRO : block.level);
    const nodes = toNodes(block);
    // An introducing line covers its list and the code in it, but no later prose.
    const depth = level || (/list|table|code/.test(block.type) ? Infinity : INTRO);
    while (open.at(-1)!.level >= depth) open.pop();
    for (const node of nodes) open.at(-1)!.children.push(node);
    for (const section of open) section.end = block.end;
    if (!level) return;
    const isLabel = level < INTRO || /[:：]\W*$/.test(block.text);
    const meaning = isLabel ? readHeading(block.text) : undefined;
    open.push(Object.assign(nodes[0]!, { type: "section", level, meaning }));
  });
  for (const node of [root, ...descendants(root)]) {
    for (const child of node.children) child.parent = node;
  }
  const first = root.children.find(({ level }) => level && level < BOLD);
  const named = /hand-?off|^\W*last session|session context/i.test(first?.text ?? "");
  const title = first && (first.level === 1 ? named || !first.meaning?.plain : false)
    ? first
    : undefined;
  if (title) title.meaning = undefined;
  return { lines, bodyStart, root, title };
}

/** The lines of a node that are not its children's. */
export function ownLines({ start, end, children }: OutlineNode): number[] {
  const own: number[] = [];
  let at = start;
  for (const child of [...children, { start: end, end }]) {
    for (; at < child.start; at++) own.push(at);
    at = child.end;
  }
  return own;
}

/** Some nodes as a text of their own, each under the headings and lines that introduce it. */
export function excerpt(lines: string[], nodes: OutlineNode[]): string {
  const wanted = new Set<number>();
  for (const above of new Set(nodes.flatMap(ancestorsOf))) {
    for (let at = above.start; at < above.headEnd; at++) wanted.add(at);
  }
  for (const { start, end } of nodes) for (let at = start; at < end; at++) wanted.add(at);
  return [...wanted].sort((a, b) => a - b)
    .flatMap((at) => wanted.has(at - 1) || lines[at - 1]?.trim() ? lines[at]! : ["", lines[at]!])
    .join("\n").replace(/^\n/, "");
}
