import { firstLines, head } from "../text/budget.ts";
import { clip, count, oneLine } from "../text/format.ts";
import { splitFrontmatter } from "./frontmatter.ts";
import { readMarkdown } from "./markdown.ts";
import { newestBlocks, type Provenance } from "./newest.ts";
import { statedStatus } from "./standing.ts";
import { cutFrontmatter } from "./text.ts";
import { hintsAtWork, namesStatus, namesSummary } from "./vocabulary.ts";
import { type HandoffEntry, saysClosed } from "./work/entries.ts";
import { EARLIER } from "./work/marks.ts";
import { ancestorsOf, descendants, isHeading, type OutlineNode } from "./work/outline.ts";
import { type Handoff, nodesOf, readHandoff } from "./work/read.ts";

/** Open items are cut to no less than this, so that more of them fit. */
const SHORTEST = 70;
/** Likewise for anything else. */
const NOTE = 200;

const OUTLINE_CHARS = 900;
/** The most that the newest text takes of a digest. */
const NEWEST_SHARE = 0.65;

/** Gives a line's number in the file, which may have comments that the text has not. */
type LineFinder = (line: string) => number | undefined;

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

function byUrgency(items: HandoffEntry[]): HandoffEntry[] {
  return ["next", "review", "defer"].flatMap((kind) => items.filter((item) => item.kind === kind));
}

/** The entries below a node that are not listed as open, but sound as if they were. */
function possibleWork(node: OutlineNode, isHinted = false): OutlineNode[] {
  if (node.meaning?.kind === "done" || node.meaning?.kind === "past") return [];
  const hints = isHinted || hintsAtWork(node.text);
  if (node.level || node.type === "table") {
    // Where some entries are ticked off, the others are likely to be what is left.
    const done = node.children.filter((child) => saysClosed(child, child.text));
    const isTracked = (child: OutlineNode): boolean =>
      done.some(({ type, level }) => type === child.type && level === child.level);
    return node.children.flatMap((child) =>
      done.includes(child) ? [] : possibleWork(child, hints || isTracked(child))
    );
  }
  return hints && node.type !== "other" ? [node] : [];
}

/** The nodes, split up as far as it takes to leave out those that are shown elsewhere. */
function without(nodes: OutlineNode[], shown: OutlineNode[]): OutlineNode[] {
  const [left, holders] = [new Set(shown), new Set(shown.flatMap(ancestorsOf))];
  const rest = (node: OutlineNode): OutlineNode[] =>
    left.has(node) ? [] : holders.has(node) ? node.children.flatMap(rest) : [node];
  return nodes.flatMap(rest);
}

const NEWEST = "(The newest text:)\n";
const REST = "(Of the rest:)\n";

/** As many of the newest blocks as fit whole, open work before others, and the start of one more. */
function takeNewest(
  handoff: Handoff,
  newest: OutlineNode[],
  chars: number,
): { text: string; nodes: OutlineNode[] } {
  const room = chars - NEWEST.length - REST.length;
  const open = new Set(nodesOf(handoff.open));
  const isOpen = (node: OutlineNode) => [node, ...ancestorsOf(node)].some((each) => open.has(each));
  const ranked = newest.toSorted((a, b) => +isOpen(b) - +isOpen(a));
  const whole = ranked.slice(0, render(handoff, ranked, room, Infinity).shown)
    .sort((a, b) => a.start - b.start);
  const { text, shown } = render(handoff, whole, room, Infinity);
  const next = ranked.slice(whole.length, whole.length + 1);
  const left = room - text.length;
  const all = text + (left > NOTE ? fit(handoff, next, left, NOTE).text : "");
  return { text: all && NEWEST + all + REST, nodes: whole.slice(0, shown) };
}

function tellsState(title: string): boolean {
  return namesStatus(title) || namesSummary(title) || /status|summary|goal/i.test(title);
}

/** All but the open items. `earlier` has the notes from before the last session. */
function otherParts(
  { open, opening, sections, decisions, done }: Handoff,
  lastDay: string,
): Record<"status" | "hints" | "notes" | "work" | "earlier", OutlineNode[]> {
  const items = nodesOf(open);
  const isRecent = ({ day }: { day: string }): boolean => day >= lastDay;
  const status = nodesOf(sections.filter((one) => isRecent(one) && tellsState(one.title)));
  const hints = without(nodesOf(sections).flatMap((node) => possibleWork(node)), items);
  const dated = [...sections, ...decisions];
  const shown = [...items, ...hints];
  const noted = new Set(nodesOf(sections));
  const isNoted = (node: OutlineNode) => ancestorsOf(node).some((outer) => noted.has(outer));
  return {
    status: without([...opening, ...status], shown),
    hints,
    notes: without(nodesOf(dated.filter(isRecent)), [...shown, ...status]),
    work: without(nodesOf(done).filter((node) => !isNoted(node)), shown),
    earlier: without(nodesOf(dated.filter((one) => !isRecent(one))), shown),
  };
}

/**
 * The last session's open items, notes, decisions and work, then older open items and notes as
 * room allows, with a count of the items left out. `background` is false where an outline follows.
 */
function selectParts(
  handoff: Handoff,
  chars: number,
  background: boolean,
  newest: OutlineNode[],
): string {
  const { title } = handoff;
  const fresh = takeNewest(handoff, newest, Math.floor(chars * NEWEST_SHARE));
  const open = handoff.open.filter(({ node }) => !fresh.nodes.includes(node));
  const lastDay = handoff.open[0]?.day ?? handoff.day;
  const latest = open.filter(({ day }) => day === lastDay);
  const older = open.slice(latest.length);
  const { status, hints, ...others } = otherParts(handoff, lastDay);
  const { notes, work, earlier } = background ? others : { notes: [], work: [], earlier: [] };

  const footer = (left: number): string =>
    left ? `(${count(left, "more open item")} in the file)` : "";
  const heading = title ? `${clip(`# ${oneLine(title.text)}`, Math.min(100, chars >> 3))}\n` : "";
  let room = chars - footer(open.length).length - heading.length - fresh.text.length;
  /** What to leave for a later part: all that it needs, up to a share of the room. */
  const reserve = (nodes: OutlineNode[], share: number): number =>
    fit(handoff, without(nodes, fresh.nodes), Math.floor(room * share), NOTE).text.length;
  const items = new Set(nodesOf(open));
  const take = (nodes: OutlineNode[], reserved: number, shortest = NOTE): Rendered => {
    const rest = items.has(nodes[0]!) ? nodes : without(nodes, fresh.nodes);
    const rendered = fit(handoff, rest, room - reserved, shortest);
    room -= rendered.text.length;
    return rendered;
  };

  const forStatus = reserve(status, 0.1);
  const first = take(nodesOf(byUrgency(latest)), reserve(work, 0.2) + forStatus, SHORTEST);
  const forOlder = reserve(nodesOf(older), 0.35);
  const forWork = reserve(work, 0.3);
  const state = take(status, forOlder + forWork + reserve(hints, 0.25));
  const hinted = take(hints, forOlder + forWork + reserve(notes, 0.1), SHORTEST);
  const said = take(notes, forOlder + forWork);
  const did = take(work, forOlder);
  const carried = take(nodesOf(older), reserve(earlier, 0.25), SHORTEST);
  const rest = take(earlier, 0);
  const left = open.length - first.shown - carried.shown;
  const parts = [first, state, hinted, said, did, carried, rest].map(({ text }) => text).join("") +
    footer(left);
  const all = parts ? fresh.text + parts : fresh.text.slice(0, -REST.length);
  return all && clip(`${heading}${all}`.trimEnd(), chars);
}

/** The note's headings with their line numbers. */
function outline({ root, lines }: Handoff, lineOf: LineFinder, chars: number): string {
  let headings = descendants(root).filter(isHeading).map(({ start, level, text }) => {
    const at = lineOf(lines[start]!);
    const number = at ? `${at}: ` : "";
    return { level, line: `${number}${"#".repeat(level)} ${clip(text, 80)}` };
  });
  // Deeper levels go first, so that the outline covers the whole note.
  for (
    let depth = 5;
    depth > 0 && headings.map(({ line }) => line).join().length > chars;
    depth--
  ) {
    const shallower = headings.filter(({ level }) => level <= depth);
    if (shallower.length > 2) headings = shallower;
  }
  const title = "Outline, by line number:";
  const more = (left: number): string => `(${count(left, "more heading")})`;
  const shown = firstLines(headings.map(({ line }) => line), chars - title.length - 1, more);
  return headings.length ? clip([title, ...shown].join("\n"), chars) : "";
}

/** The status and the next step, where properties or a line far down give them. */
function statedLines(text: string, shown: string, chars: number): string {
  const note = splitFrontmatter(text);
  const { status, next } = statedStatus(note, readMarkdown(note.body));
  return Object.entries({ Status: status, Next: next })
    .map(([label, value]) => [label, value.split("\n", 1)[0]!] as const)
    .filter(([, value]) => !shown.includes(value.slice(0, 40)))
    .map(([label, value]) => clip(`${label}: ${value}`, (chars >> 1) - 1)).join("\n");
}

/**
 * A long note or handoff within `chars`. Given `lineOf`, the digest ends with an
 * outline in place of the note's other sections, so that the agent can read just the part it needs.
 * Given its `provenance`, it begins with the newest text.
 */
export function digest(
  text: string,
  chars: number,
  lineOf?: LineFinder,
  provenance?: Provenance,
): string {
  const handoff = readHandoff(text);
  const newest = provenance ? newestBlocks(handoff, provenance) : [];
  const headings = lineOf ? outline(handoff, lineOf, Math.min(OUTLINE_CHARS, chars / 3 | 0)) : "";
  const room = chars - headings.length - 2;
  const forStated = Math.min(2 * NOTE, room >> 2);
  const parts = selectParts(handoff, room, !headings, newest);
  const stated = statedLines(text, parts, forStated);
  const rest = stated ? selectParts(handoff, room - stated.length - 2, !headings, newest) : parts;
  return clip([stated, rest, headings].filter(Boolean).join("\n\n"), chars) ||
    head(cutFrontmatter(text).body.trim(), chars);
}
