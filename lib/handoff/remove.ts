import { ancestorsOf, type OutlineNode } from "../notes/work/outline.ts";
import type { Handoff } from "../notes/work/read.ts";
import { LineEdits } from "./line_edits.ts";

/**
 * All of these nodes but the `staying` ones within them. What stays keeps the lines that
 * introduce it, and the prose beside it in its subsection.
 */
export function allBut(nodes: OutlineNode[], staying: OutlineNode[]): OutlineNode[] {
  const stays = new Set(staying);
  const holders = new Set(staying.flatMap(ancestorsOf));
  const pick = (node: OutlineNode): OutlineNode[] => {
    if (!holders.has(node)) return stays.has(node) ? [] : [node];
    const isProse = (child: OutlineNode) => /paragraph|quote|other/.test(child.type);
    return node.children.filter((child) => holders.has(child) || !isProse(child)).flatMap(pick);
  };
  return nodes.flatMap(pick);
}

/** Whether the node is part of a session that the file logs. Such a log is left as it is. */
export function isLogged({ logged }: Handoff, node: OutlineNode): boolean {
  return [node, ...ancestorsOf(node)].some((outer) => logged.has(outer));
}

/** The number of the next line with text, if it is indented. It would join any item above it. */
function indentedAfter({ end }: OutlineNode, lines: string[]): number | undefined {
  const next = lines[end]?.trim() ? end : end + 1;
  return /^\s+\S/.test(lines[next] ?? "") ? next : undefined;
}

/** A rule, code, a quote or a table stays where it keeps indented text from joining an item. */
function holdsApart(node: OutlineNode, lines: string[]): boolean {
  return /other|quote|table/.test(node.type) && !!indentedAfter(node, lines);
}

/** Whether a table or a section goes once nothing is left in it. */
function goesWhenEmpty(handoff: Handoff, node: OutlineNode): boolean {
  if (node.type === "table") return !holdsApart(node, handoff.lines);
  const isInLog = handoff.logged.has(node) || !!node.meaning && isLogged(handoff, node);
  return node.type === "section" && node !== handoff.title && !isInLog;
}

/** Closes each gap, so that it has no two blank lines and joins no two blocks into one. */
function closeGaps(edits: LineEdits, lines: string[], removed: OutlineNode[]): void {
  const within = new Map<number, OutlineNode | undefined>();
  for (const node of removed) {
    within.set(node.end, ancestorsOf(node).find(({ type }) => /quote|table/.test(type)));
    const next = /paragraph|section/.test(node.type) && indentedAfter(node, lines);
    if (next && !edits.isRemoved(next)) edits.insert(next, ["", "---", ""]);
  }
  let above = -1;
  lines.forEach((line, at) => {
    if (edits.isRemoved(at)) return;
    const [isGap, isSpaced] = [above < at - 1, !lines[above]?.trim()];
    if (isGap && isSpaced && !line.trim()) return edits.remove(at, at + 1);
    const outer = within.get(at);
    const goesOn = /^(?:[-*+] |\d+[.)] |\s|$)/.test(line) ||
      outer && outer.start <= above && at < outer.end;
    if (isGap && !isSpaced && !goesOn) edits.insert(at, [""]);
    above = at;
  });
}

/**
 * The text without these nodes, and without the headings and introducing lines that are then left
 * with nothing under them. The headings in `keep` stay even so.
 */
export function removeNodes(
  text: string,
  handoff: Handoff,
  nodes: OutlineNode[],
  keep: Set<OutlineNode>,
): string {
  const { lines, root } = handoff;
  const gone = new Set(nodes.filter((node) => !holdsApart(node, lines)));
  const prune = (node: OutlineNode): OutlineNode[] => {
    if (gone.has(node)) return [node];
    const inner = node.children.flatMap(prune);
    const isEmptied = inner.length && node.children.every((child) => gone.has(child));
    if (!isEmptied || keep.has(node) || !goesWhenEmpty(handoff, node)) return inner;
    gone.add(node);
    return [node];
  };
  const removed = root.children.flatMap(prune);

  const edits = new LineEdits();
  for (const { start, end } of removed) edits.remove(start, end);
  const last = removed.at(-1);
  if (last?.end === root.end && !lines[last.start - 1]?.trim()) {
    edits.remove(last.start - 1, last.start);
  }
  closeGaps(edits, lines, removed);
  return edits.apply(text);
}
