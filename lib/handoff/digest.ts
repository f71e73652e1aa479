import { clip, count, oneLine } from "../text/phrases.ts";
import { EARLIER } from "./marks.ts";
import { ancestorsOf, type OutlineNode } from "./outline.ts";
import { type Handoff, type HandoffEntry, type HandoffSection, readHandoff } from "./read.ts";

/** An open item is cut to no less than this to make room for others. */
const SHORTEST = 70;
/** Likewise for an item from an earlier session. */
const OLDER = 160;
const STATUS = /status|state|focus|summary|tl;dr|goal|progress/i;
/** The shares of the room that open items leave for the last session's work and its notes. */
const RESERVE = { done: 0.2, notes: 0.1 };

interface Rendered {
  text: string;
  /** How many of the nodes are in it. */
  shown: number;
}

/** As many of the nodes as fit, each cut to `longest` and under the lines that introduce it. */
function render(
  { lines, title }: Handoff,
  nodes: OutlineNode[],
  room: number,
  longest: number,
): Rendered {
  const source = (start: number, end: number): string =>
    lines.slice(start, end).filter((line) => line.trim()).join("\n");
  let [text, shown, above] = ["", 0, [] as OutlineNode[]];
  for (const node of nodes) {
    const path = ancestorsOf(node).filter((outer) => outer !== title && !EARLIER.test(outer.text));
    // An item without its own subheading must not read as part of the one before it.
    const shared = path.findIndex((outer, at) => outer !== above[at]);
    const heads = path.slice(shared >= 0 ? shared : path.length < above.length ? -1 : path.length)
      .map(({ start, headEnd }) => `${clip(source(start, headEnd), 300)}\n`).join("");
    const most = node.level ? Math.min(longest, room - text.length - heads.length - 1) : longest;
    const next = `${heads}${clip(source(node.start, node.end), Math.max(most, SHORTEST))}\n`;
    if (text.length + next.length > room) break;
    [text, shown, above] = [text + next, shown + 1, path];
  }
  return { text, shown };
}

/** All of the nodes if cutting the long ones allows it, and else the first of them. */
function fit(handoff: Handoff, nodes: OutlineNode[], room: number, shortest: number): Rendered {
  for (let longest = room;; longest = Math.floor(longest * 0.9)) {
    const rendered = render(handoff, nodes, room, Math.max(longest, shortest));
    if (rendered.shown === nodes.length || longest <= shortest) return rendered;
  }
}

function nodesOf(parts: { node: OutlineNode }[]): OutlineNode[] {
  return parts.map(({ node }) => node);
}

function byUrgency(items: HandoffEntry[]): HandoffEntry[] {
  return ["next", "review", "defer"].flatMap((kind) => items.filter((item) => item.kind === kind));
}

/** The newest of the items that fit into `room` once they are sorted into their sections. */
function mostThatFit(handoff: Handoff, items: HandoffEntry[], room: number): OutlineNode[] {
  const first = (amount: number): OutlineNode[] => nodesOf(byUrgency(items.slice(0, amount)));
  let [least, most] = [0, items.length];
  while (least < most) {
    const amount = Math.ceil((least + most) / 2);
    if (render(handoff, first(amount), room, OLDER).shown === amount) least = amount;
    else most = amount - 1;
  }
  return first(least);
}

/**
 * A long handoff within `chars`: the last session's open items, notes, work and decisions, then
 * older open items and notes as room allows, with a count of the items left out.
 */
export function summarise(text: string, chars: number): string {
  const handoff = readHandoff(text);
  const { open, title, opening } = handoff;
  const footer = (left: number): string => `(${count(left, "more open item")} in the file)`;
  let room = chars - (open.length ? footer(open.length).length : 0);
  const take = (nodes: OutlineNode[], most: number, shortest = 200): Rendered => {
    const rendered = fit(handoff, nodes, Math.floor(Math.min(most, room)), shortest);
    room -= rendered.text.length;
    return rendered;
  };
  const isLatest = ({ day }: { day: string }): boolean => day >= (open[0]?.day ?? handoff.day);
  const holders = new Set(open.flatMap(({ node }) => ancestorsOf(node)));
  const withoutItems = (node: OutlineNode): OutlineNode[] =>
    holders.has(node) ? node.children.flatMap(withoutItems) : items.has(node) ? [] : [node];
  const items = new Set(nodesOf(open));

  const [latest, older] = [open.filter(isLatest), open.filter((item) => !isLatest(item))];
  const isStatus = ({ title }: HandoffSection): number => +STATUS.test(title);
  const dated = [
    ...handoff.sections.toSorted((a, b) => isStatus(b) - isStatus(a)),
    ...handoff.decisions,
  ];
  const notes = [...opening, ...nodesOf(dated.filter(isLatest))].flatMap(withoutItems);
  const noted = new Set(nodesOf(handoff.sections));
  const work = nodesOf(handoff.done).filter((node) =>
    !ancestorsOf(node).some((outer) => noted.has(outer))
  )
    .flatMap(withoutItems);

  const heading = title ? `${clip(`# ${oneLine(title.text)}`, Math.min(100, room >> 3))}\n` : "";
  room -= heading.length;
  const need = (nodes: OutlineNode[], most: number): number =>
    fit(handoff, nodes, most | 0, 200).text.length;
  const forWork = need(work, room * RESERVE.done);
  const first = take(
    nodesOf(byUrgency(latest)),
    room - forWork - need(notes, room * RESERVE.notes),
    SHORTEST,
  );
  const forOlder = need(nodesOf(older), room * 0.5);
  const said = take(notes, room - Math.max(forWork, need(work, room * 0.3)) - forOlder / 2);
  const did = take(work, room - forOlder / 2);
  const earlier = nodesOf(dated.filter((part) => !isLatest(part))).flatMap(withoutItems);
  const forEarlier = need(earlier, room * 0.25);
  const newest = mostThatFit(handoff, older, room - forEarlier);
  const carried = take(newest, room - forEarlier, OLDER);
  const rest = take(earlier, room);
  const left = open.length - first.shown - carried.shown;
  const parts = [first, said, did, carried, rest].map(({ text }) => text).join("");
  return parts || left
    ? clip(`${heading}${parts}${left ? footer(left) : ""}`.trimEnd(), chars)
    : "";
}
