// What a single block says of itself: that it is a task, that it is closed, or that it is a group.

import { localDay } from "../../text/dates.ts";
import { oneLine } from "../../text/format.ts";
import { type Checkbox, isStruckOut, readCheckbox, readMarker } from "../tasks.ts";
import { isOpenKind, labelKind, type SectionKind } from "../vocabulary.ts";
import { BOLD, INTRO } from "./blocks.ts";
import { EARLIER, FROM, shortId, SINCE } from "./marks.ts";
import { descendants, isHeading, type Outline, type OutlineNode } from "./outline.ts";
import { findSessions } from "./sessions.ts";

export const TICK = /^\**[✅✔✓☑]\ufe0f? */;
/** A row or a heading has its status anywhere. */
const DONE_STATUS = /[✅✔✓☑]|(?:\| |[—–(] ?)\**(?:done|fixed|resolved)\W*(?:$|\|)/i;
const PENDING_CELL =
  /^\W{0,6}(?:⬜|⏳|☐|🔲|🚧|(?:not (?:started|done|implemented)|to ?do|pending|in progress|blocked|planned|deferred)\W*$)/iu;
const PENDING_ITEM = /^\**(?:[⬜⏳☐]|🔲|🚧|TODO\b)/;
/** "None", "No known blockers", "Nothing for now", "-" */
const PLACEHOLDER =
  /^[\s(_*]{0,4}(?:(?:none|nothing|n\/a|no (?:known |open |current )?(?:blocker|issue|question)s?)(?: (?:yet|pending|known|currently|for now|at (?:this time|the moment)|this session))?|[-–—]|なし|无|없음|нет)?[\s.)_*]{0,4}$/i;
/** "2. Choose a printer", "P1.4", "#18", "Step 3" */
const NUMBERED =
  /^\W{0,4}(?:\d+[.):]|#\d|[A-Z]{1,4}-?\d|(?:Step|Task|Option|Issue|Bug|Priority) #?\w\b)|^(?:🔲|⬜|☐)/;
/** A subheading that explains the work around it. */
export const BACKGROUND =
  /^\W*(?:why|context|background|notes?|references?|(?:key |relevant )?files)\W*$/i;

/** Whether it has an unticked box, or a status that says so. It is then open under any heading. */
export function saysOpen({ type, text }: OutlineNode): boolean {
  if (type === "row") return text.split(" | ").some((cell) => PENDING_CELL.test(cell));
  if (type !== "item") return false;
  const box = readCheckbox(text) ?? readMarker(text);
  return box ? !!box.rest && /open|moved/.test(box.state) : PENDING_ITEM.test(text);
}

/** Whether it is ticked, cancelled or struck out, or says only "None". `text` has no checkbox. */
export function saysClosed(node: OutlineNode, text: string): boolean {
  if ((node.headEnd === node.end || !text) && PLACEHOLDER.test(text)) return true;
  if (isStruckOut(text.replace(/^#?\d+(?:\.| \|) /, ""))) return true;
  const box = node.type === "item" && (readCheckbox(node.text) ?? readMarker(node.text));
  if (box) return box.state === "done" || box.state === "cancelled";
  return (node.type === "item" ? TICK : DONE_STATUS).test(text) && !/[❌⬜⏳]/.test(text);
}

/** Prose is an item only where its section has nothing else, and does not say "None". */
export function hasOnlyProse({ level, children }: OutlineNode): boolean {
  return level < INTRO &&
    children.every(({ type, text }) =>
      /paragraph|other/.test(type) && !/^\W{0,4}(?:none|nothing|なし|无|없음)/i.test(text)
    );
}

function mustBeGroup(node: OutlineNode): boolean {
  const { text, meaning, children } = node;
  return EARLIER.test(text) || BACKGROUND.test(text) || !!meaning?.plain && !meaning.topic ||
    children.some((child) => child.type === "quote" && child.children.length) ||
    descendants(node).some((inner) => inner.type === "item" && saysOpen(inner));
}

/** Whether a subheading among open work is one item with its text, and not a group of items. */
export function isItemHeading(node: OutlineNode): boolean {
  const { level, text, meaning, children: [first] } = node;
  if (mustBeGroup(node)) return false;
  if (NUMBERED.test(text)) return level < BOLD || !meaning;
  if (level === INTRO || level === BOLD && (!first || !!meaning)) return false;
  const opensWithProse = !first || /paragraph|other/.test(first.type) ||
    first.level === INTRO && !/[:：]\W*$/.test(first.text);
  if (opensWithProse) return true;
  // A group has a short name, such as "Backend". A longer one says what is to be done.
  const isLong = text.replace(/\(.*/, "").trim().split(/\s+/).length > 3;
  return isLong && isHeading(node) && !meaning?.plain && !isHeading(first);
}

/** An open item, a piece of done work or a decision. */
export interface HandoffEntry {
  id: string;
  kind: SectionKind;
  /** Its first paragraph, cells or heading, on one line and without checkbox or date. */
  text: string;
  /** The lines below that. */
  details: string[];
  /** The subheadings and lines that introduce it, or "". */
  group: string;
  /** The character in its checkbox, and what that means. */
  mark?: string;
  box?: Checkbox["state"];
  /** When it first appeared. */
  day: string;
  /** It is ticked, cancelled or struck out, or says only "None". */
  closed: boolean;
  node: OutlineNode;
}

/** What holds for all that is below a heading. */
interface Scope {
  kind?: SectionKind;
  group: string[];
  day: string;
  /** It belongs to a session that a later one replaces. */
  past?: boolean;
}

const CLEARLY_OPEN = /\bnot\b|^\W*(?:still|remaining|open|next|known|future) /i;

/** Inside a section that has a kind, one word in a longer title is too little to change it. */
function setsKind(outer: Scope, { text, meaning, level }: OutlineNode): boolean {
  if (meaning?.plain || !outer.kind && (level < INTRO || text.length < 80)) return true;
  return !isOpenKind(outer.kind) && CLEARLY_OPEN.test(text);
}

/** The scope below a heading or an introducing line. */
function enter(outer: Scope, node: OutlineNode): Scope {
  const { text } = node;
  if (EARLIER.test(text) || text.startsWith("Notes (from ")) return outer;
  const meaning = setsKind(outer, node) ? node.meaning : undefined;
  const name = oneLine(meaning?.topic ?? text).replace(FROM, "").replace(/[:：]$/, "");
  const isAside = isOpenKind(outer.kind) && (BACKGROUND.test(text) || TICK.test(text));
  const kind = meaning?.kind ?? (isAside ? undefined : outer.kind);
  // "Status" names no group. It heads a session or not by a date below it, which may leave.
  const isStatus = /^(?:status|progress)$/i.test(name);
  return { ...outer, kind, group: name && !isStatus ? [...outer.group, name] : outer.group };
}

/** A block has the kind of its section, unless its label or its checkbox says otherwise. */
function kindOf(node: OutlineNode, outer: Scope): SectionKind | undefined {
  const label = node.type === "item" ? labelKind(node.text) : undefined;
  const kind = label === "decisions" && isOpenKind(outer.kind) ? outer.kind : label ?? outer.kind;
  if (saysOpen(node) && !isOpenKind(kind)) return "next";
  const isTicked = node.type === "item" && readCheckbox(node.text)?.state === "done";
  return kind ?? (isTicked ? "done" : undefined);
}

/** Walks down an outline, and finds its entries. */
export class EntryFinder {
  /** The headings of the sessions that the file logs, and the sections beside them. */
  readonly logged = new Set<OutlineNode>();
  /** The day on which each block was written. */
  readonly days = new Map<OutlineNode, string>();
  #hasEntry = false;

  /** `firstSeen` has the day of each entry and section that a save has carried, by id. */
  constructor(private outline: Outline, private firstSeen: Map<string, string>) {}

  /** The entries below a node, in the file's order. */
  below(parent: OutlineNode, outer: Scope): HandoffEntry[] {
    const proseCounts = hasOnlyProse(parent);
    const sessions = isOpenKind(outer.kind) ? undefined : findSessions(parent.children);
    const isLog = new Set(sessions?.values()).size > 1;
    return parent.children.flatMap((node) => {
      const session = node === this.outline.title && !isLog ? undefined : sessions?.get(node);
      const past = outer.past || session?.past || node.meaning?.kind === "past" && this.#hasEntry;
      const day = this.#markedDay(node) || session?.time && localDay(session.time) || outer.day;
      if (session) this.logged.add(node);
      this.days.set(node, day);
      const scope = { ...outer, past, day };
      // The heading of a session is not a group of its items.
      if (session?.heading === node) return this.below(node, scope);
      const found = this.#at(node, scope, proseCounts);
      this.#hasEntry ||= found.length > 0;
      return found;
    });
  }

  #markedDay({ level, text }: OutlineNode): string | undefined {
    return level ? FROM.exec(text)?.[1] ?? this.firstSeen.get(shortId(text)) : undefined;
  }

  #at(node: OutlineNode, scope: Scope, proseCounts: boolean): HandoffEntry[] {
    const { type } = node;
    if (type === "item" || type === "row" || type === "paragraph") {
      return this.#asEntry(node, scope, type !== "paragraph" || proseCounts);
    }
    const isNamed = node !== this.outline.title && type !== "table";
    const inner = this.below(node, isNamed ? enter(scope, node) : scope);
    // A subheading stays what it was when a save carried it, or one of its items.
    const isItem = type === "section" && isOpenKind(scope.kind) && isItemHeading(node) &&
      !inner.some((entry) => this.#isCarried(entry));
    return isItem ? this.#asEntry(node, scope, true) : inner;
  }

  /** The node, if it is an entry. Unless it is open, its children may be entries too. */
  #asEntry(node: OutlineNode, scope: Scope, mayBeOpen: boolean): HandoffEntry[] {
    const kind = kindOf(node, scope);
    if (!kind && !this.firstSeen.size && !node.children.length) return [];
    const entry = this.#toEntry(node, kind ?? "next", scope);
    const hasBox = entry.box && saysOpen(node);
    // What a save once carried stays open, whatever is written around it later.
    const counts = isOpenKind(kind)
      ? mayBeOpen && !scope.past || hasBox || this.#isCarried(entry)
      : kind
      ? kind !== "past"
      : this.firstSeen.has(entry.id);
    if (counts && isOpenKind(entry.kind) && !entry.closed) return [entry];
    const inner = { ...scope, kind: undefined, group: [...scope.group, node.text && entry.text] };
    return [...counts ? [entry] : [], ...this.below(node, inner)];
  }

  #isCarried({ id, node }: HandoffEntry): boolean {
    return SINCE.test(node.text) || this.firstSeen.has(id);
  }

  #toEntry(node: OutlineNode, kind: SectionKind, scope: Scope): HandoffEntry {
    const box = node.type === "item" ? readCheckbox(node.text) : undefined;
    const details = this.outline.lines.slice(node.headEnd, node.end);
    const text = oneLine((box?.rest ?? node.text).replace(SINCE, "")) ||
      // A later save may put a backslash before an unclosed fence in these lines.
      oneLine(details.join(" ").replaceAll("\\", "").slice(0, 80));
    const group = scope.group.join(" › ");
    const id = shortId(text, group, details.join("\n"));
    const day = SINCE.exec(node.text)?.[1] ?? this.firstSeen.get(id) ?? scope.day;
    const closed = saysClosed(node, text);
    return {
      id,
      kind,
      text,
      details,
      group,
      mark: box && node.text[1],
      box: box?.state,
      day,
      closed,
      node,
    };
  }
}
