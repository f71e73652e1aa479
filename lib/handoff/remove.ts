import { LineEdits } from "./line_edits.ts";
import { ancestorsOf, type OutlineNode } from "./outline.ts";
import type { Handoff } from "./read.ts";

/**
 * All of these nodes but the `staying` ones within them. What stays keeps the lines that
 * introduce it, and the prose beside it in its subsection.
 */
export function allBut(nodes: OutlineNode[], staying: OutlineNode[]): OutlineNode[] {
  const stays = new Set(staying);
  const holders = new Set(staying.flatMap(ancestorsOf));
  const pick = (node: OutlineNode): OutlineNode[] => {
    if (!holders.has(node)) return stays.has(node) ? [] : [node];
    return node.children.filter((child) =>
      holders.has(child) || !/paragraph|quote|other/.test(child.type)
    ).flatMap(
      pick,
    );
  };
  return nodes.flatMap(pick);
}

/** Whether the node is part of a session that the file logs. Such a log is left as it is. */
export function isLogged({ logged }: Handoff, node: OutlineNode): boolean {
  return [node, ...ancestorsOf(node)].some((outer) => logged.has(outer));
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
  const { lines } = handoff;
  // Without the rule or code above it, indented text would join the item before that.
  const shields = ({ type, end }: OutlineNode): boolean =>
    type === "other" && /^\s+\S/.test(lines[end] || (lines[end + 1] ?? ""));
  const gone = new Set(nodes.filter((node) => !shields(node)));
  const prune = (node: OutlineNode): OutlineNode[] => {
    if (gone.has(node)) return [node];
    const inner = node.children.flatMap(prune);
    const isEmptied = inner.length && node.children.every((child) => gone.has(child));
    const mayGo = node.type === "table" || node.type === "section" && node !== handoff.title &&
        !keep.has(node) && !handoff.logged.has(node) && !(node.meaning && isLogged(handoff, node));
    if (!isEmptied || !mayGo) return inner;
    gone.add(node);
    return [node];
  };
  const removed = handoff.root.children.flatMap(prune);

  const edits = new LineEdits();
  for (const { start, end } of removed) edits.remove(start, end);
  const last = removed.at(-1);
  if (last?.end === handoff.root.end && !lines[last.start - 1]?.trim()) {
    edits.remove(last.start - 1, last.start);
  }
  // Close each gap, so that it has no two blank lines and joins no two blocks into one.
  // `gap` has the first character of each line that was removed since `above`.
  let [above, gap] = ["", ""];
  lines.forEach((line, at) => {
    if (edits.isRemoved(at)) gap += line[0] ?? " ";
    else if (gap && !line.trim() && !above.trim()) edits.remove(at, at + 1);
    else {
      const goesOn = /^(?:[-*+] |\d+[.)] |\s|$)/.test(line) ||
        /^[|>]/.test(line) && !gap.replaceAll(line[0]!, "");
      if (gap && above.trim() && !goesOn) edits.insert(at, [""]);
      [above, gap] = [line, ""];
    }
  });
  return edits.apply(text);
}
