import type { Block } from "../markdown.ts";
import { cutFrontmatter } from "../text.ts";
import { type HeadingMeaning, readHeading } from "../vocabulary.ts";
import { BOLD, INTRO, readBlocks } from "./blocks.ts";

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

/** Whether it is a real heading. */
export function isHeading({ level }: OutlineNode): boolean {
  return level > 0 && level < BOLD;
}

/** Whether it is a heading, or a label that stands for one. */
export function isTitled({ level }: OutlineNode): boolean {
  return level > 0 && level < INTRO;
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
  const text = `${lines.join("\n")}\n`;
  const { yaml, body } = cutFrontmatter(text);
  // Two rules around sections are not frontmatter.
  return /^## /m.test(yaml) ? 0 : text.slice(0, text.length - body.length).split("\n").length - 1;
}

/** The first heading is the title, unless it is of a lower level or only says "Next steps". */
function findTitle({ children }: OutlineNode): OutlineNode | undefined {
  const first = children.find(isTitled);
  return first?.level === 1 && !first.meaning?.plain ? first : undefined;
}

/** The nodes below this one, in the file's order. */
export function descendants({ children }: OutlineNode): OutlineNode[] {
  return children.flatMap((child) => [child, ...descendants(child)]);
}

/** The nodes above this one, the outermost first and without the root. */
export function ancestorsOf({ parent }: OutlineNode): OutlineNode[] {
  return parent?.parent ? [...ancestorsOf(parent), parent] : [];
}

/** Whether a list or a table comes next, code and rules aside. */
function leadsToList(blocks: Block[], at: number): boolean {
  const next = blocks.slice(at + 1, at + 20).find(({ type }) => !/code|rule/.test(type));
  return next?.type === "list" || next?.type === "table";
}

/** Puts each block under the heading, label or introducing line that it follows. */
function nestBlocks(root: OutlineNode, blocks: Block[]): void {
  const open = [root];
  blocks.forEach((block, at) => {
    const introduces = block.type === "paragraph" && leadsToList(blocks, at);
    const level = introduces ? INTRO : block.level;
    const nodes = toNodes(block);
    // An introducing line covers its list and the code and rules in it, but no later prose.
    const isCovered = /list|table|code/.test(block.type) ||
      block.type === "rule" && leadsToList(blocks, at);
    const depth = level || (isCovered ? Infinity : INTRO);
    while (open.at(-1)!.level >= depth) open.pop();
    for (const node of nodes) open.at(-1)!.children.push(node);
    for (const section of open) section.end = block.end;
    if (!level) return;
    const isLabel = level < INTRO || /[:：]\W*$/.test(block.text);
    const meaning = isLabel ? readHeading(block.text) : undefined;
    open.push(Object.assign(nodes[0]!, { type: "section", level, meaning }));
  });
}

/** Reads a handoff as a tree of sections, whoever wrote it. */
export function readOutline(text: string): Outline {
  const lines = text.replace(/^\ufeff/, "").split(/\r\n?|\n/);
  const bodyStart = countFrontmatter(lines);
  const span = { start: bodyStart, headEnd: bodyStart, end: bodyStart };
  const root: OutlineNode = { type: "section", ...span, level: 0, text: "", children: [] };
  nestBlocks(root, readBlocks(lines.map((line, at) => at < bodyStart ? "" : line)));
  for (const node of [root, ...descendants(root)]) {
    for (const child of node.children) child.parent = node;
  }
  const title = findTitle(root);
  if (title) title.meaning = undefined;
  return { lines, bodyStart, root, title };
}

/** Some nodes as a text of their own, each under the headings and lines that introduce it. */
export function excerpt({ lines, title }: Outline, nodes: OutlineNode[]): string {
  const wanted = new Set<number>();
  for (const above of new Set(nodes.flatMap(ancestorsOf))) {
    if (above === title) continue;
    for (let at = above.start; at < above.headEnd; at++) wanted.add(at);
  }
  for (const { start, end } of nodes) for (let at = start; at < end; at++) wanted.add(at);
  return [...wanted].sort((a, b) => a - b)
    .flatMap((at) => wanted.has(at - 1) || lines[at - 1]?.trim() ? lines[at]! : ["", lines[at]!])
    .join("\n").replace(/^\n/, "");
}
