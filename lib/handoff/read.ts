import { oneLine } from "../text/phrases.ts";
import { localDay } from "../vault/dates.ts";
import { statedTime } from "./age.ts";
import { isOpenKind, readHeading, type SectionKind } from "./heading_words.ts";
import { CHECKBOX, EARLIER, FIRST_SEEN, FROM, readFirstSeen, shortId, SINCE } from "./marks.ts";
import { BOLD, inlineLabel, INTRO } from "./normalise.ts";
import { descendants, type Outline, type OutlineNode, readOutline } from "./outline.ts";
import { readProperty } from "./properties.ts";
import { findSessions } from "./sessions.ts";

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
  /** The character in its checkbox, or "". */
  mark: string;
  /** When it first appeared. */
  day: string;
  /** It is ticked, cancelled or struck out, or says only "None". */
  closed: boolean;
  node: OutlineNode;
}

/** A top-level section about something else than open work, done work or decisions. */
export interface HandoffSection {
  id: string;
  title: string;
  day: string;
  body: string;
  node: OutlineNode;
}

export interface Handoff extends Outline {
  /** When it says that it was written. */
  stated?: number;
  /** The day of its last session. */
  day: string;
  /** All entries in the file's order, closed ones and earlier sessions' work included. */
  entries: HandoffEntry[];
  /** The open items, newest first. */
  open: HandoffEntry[];
  /** The last session's work. */
  done: HandoffEntry[];
  /** Newest first, as are the sections. */
  decisions: HandoffEntry[];
  sections: HandoffSection[];
  /** All top-level sections in the file's order, and what comes before the first. */
  tops: OutlineNode[];
  opening: OutlineNode[];
  /** The headings of the sessions that the file logs, and the sections beside them. */
  logged: Set<OutlineNode>;
}

/** What holds for all that is below a heading. */
interface Scope {
  kind?: SectionKind;
  group: string[];
  day: string;
  past: boolean;
}

const PLACEHOLDER =
  /^[\s(_*]{0,4}(?:(?:none|nothing|n\/a|no (?:known |open |current )?(?:blocker|issue|question)s?)(?: (?:yet|pending|known|currently|for now|at (?:this time|the moment)|this session))?|[-–—]|なし|无|없음)?[\s.)_*]{0,4}$/i;
const NOTHING = /^\W{0,4}(?:none|nothing|なし|无|없음)/i;
/** "### 2. Choose a printer", "### P1.4", "### #18", "**Step 3**" */
const NUMBERED =
  /^\W{0,4}(?:\d+[.):]|#\d|[A-Z]{1,4}-?\d|(?:Step|Task|Option|Issue|Bug|Priority) #?\w\b)|^(?:🔲|⬜|☐)/;
const BACKGROUND =
  /^\W*(?:why|context|background|notes?|references?|(?:key |relevant )?files)\W*$/i;

function isClosed(mark: string, text: string, { type }: OutlineNode): boolean {
  if (mark) return /[xX✓✔-]/.test(mark) || isStruck(text);
  // A row or a heading has its status anywhere.
  const ticked = type === "item"
    ? /^\**[✅✔✓☑]/
    : /[✅✔✓☑]|(?:\| |[—–(] ?)\**(?:done|fixed|resolved)\W*(?:$|\|)/i;
  return ticked.test(text) && !/[❌⬜⏳]/.test(text) ||
    isStruck(text.replace(/^#?\d+(?:\.| \|) /, ""));
}

/** "~~Call Ana~~ (done)" is struck out, but "~~Monday~~ Tuesday: call Ana" is a correction. */
function isStruck(text: string): boolean {
  return /^\**~~(?:(?!~~).)+~~[*.\s]*(?:$|\||[-–—(:,→*\s]*(?:[✅✔]|done|fixed|resolved))/i.test(
    text,
  );
}

function hasCheckbox({ type, text }: OutlineNode): boolean {
  return type === "item" && /^\[[ /?!<>]?\]\s+\S|^(?:🔲|⬜|☐)/.test(text);
}

/** A progress list or table says of each entry whether it is still to do. */
function saysPending({ type, text }: OutlineNode): boolean {
  return type === "row"
    ? /(?:^| \| )\W{0,6}(?:[⬜⏳☐]|🔲|🚧|(?:not started|to ?do|pending|in progress|blocked|planned)\W*(?:$|\|))/i
      .test(text)
    : type === "item" && /^\**(?:⏳|🚧|TODO\b)/.test(text);
}

/** Whether a subheading among open work is one item with its text, and not a group of items. */
function isItemHeading(node: OutlineNode): boolean {
  const { level, text, meaning, children: [first] } = node;
  if (EARLIER.test(text) || BACKGROUND.test(text) || descendants(node).some(hasCheckbox)) {
    return false;
  }
  if (
    meaning?.plain && !meaning.topic ||
    node.children.some((child) => child.type === "quote" && child.children.length)
  ) return false;
  if (NUMBERED.test(text)) return level < BOLD || !meaning;
  if (level === INTRO || level === BOLD && (!first || !!meaning)) return false;
  if (first?.type === "paragraph" || first?.type === "other" || !first) return true;
  if (first.level === INTRO && !/[:：]\W*$/.test(first.text)) return true;
  // A group has a short name, such as "Backend". A longer one says what is to be done.
  const isLong = text.replace(/\(.*/, "").trim().split(/\s+/).length > 3;
  return level < BOLD && isLong && !meaning && !(first.level && first.level < BOLD);
}

function enter(outer: Scope, { text, meaning, level }: OutlineNode): Scope {
  if (EARLIER.test(text) || text.startsWith("Notes (from ")) return outer;
  // Inside a section that has a kind, one word in a longer title is too little to change it.
  const changes = meaning && (meaning.plain || !outer.kind && (level < INTRO || text.length < 80) ||
    !isOpenKind(outer.kind) &&
      /\b(?:not|still|remaining)\b|^\W*(?:open|next|known|future) /i.test(text));
  const name = oneLine(changes ? meaning.topic : text).replace(FROM, "").replace(/[:：]$/, "");
  const aside = isOpenKind(outer.kind) && (BACKGROUND.test(text) || /^\W*[✅✔]/.test(text));
  const kind = changes ? meaning.kind : aside ? undefined : outer.kind;
  return { ...outer, kind, group: name ? [...outer.group, name] : outer.group };
}

/** Sections of open work, done work and decisions are added to. Any other is replaced. */
export function accumulates({ meaning }: OutlineNode): boolean {
  return !!meaning && meaning.kind !== "past" && (meaning.plain || meaning.kind !== "done");
}

export function newestFirst<T extends { day: string }>(things: T[]): T[] {
  return things.toSorted((a, b) => +(a.day < b.day) - +(a.day > b.day));
}

/**
 * Reads a whole handoff, whoever wrote it. `day` dates what has no date of its own, and is by
 * default the day that the text states. `firstDays`, by id, stands in for its `first-seen`.
 */
export function readHandoff(text: string, day?: string, firstDays?: Map<string, string>): Handoff {
  const outline = readOutline(text);
  const { lines, root, title } = outline;
  const stated = statedTime(text);
  day ??= stated === undefined ? "" : localDay(stated);
  const firstSeen = firstDays ?? readFirstSeen(readProperty(outline, FIRST_SEEN));
  const entries: HandoffEntry[] = [];
  const logged = new Set<OutlineNode>();
  const days = new Map<OutlineNode, string>();

  function toEntry(node: OutlineNode, kind: SectionKind, scope: Scope): HandoffEntry {
    const box = node.type === "item" ? CHECKBOX.exec(node.text) : null;
    const mark = box ? box[1] || " " : "";
    const details = lines.slice(node.headEnd, node.end);
    const text = oneLine(node.text.slice(box?.[0].length).replace(SINCE, "")) ||
      oneLine(details.join(" ").slice(0, 80));
    const group = scope.group.join(" › ");
    const id = shortId(text, group, details.join("\n"));
    const day = SINCE.exec(node.text)?.[1] ?? firstSeen.get(id) ?? scope.day;
    const closed = isClosed(mark, text, node) || !details.length && PLACEHOLDER.test(text);
    return { id, kind, text, details, group, mark, day, closed, node };
  }

  /** A subheading stays a group for as long as it has an item that a save has carried. */
  function hasCarried(node: OutlineNode, scope: Scope): boolean {
    const inner = enter(scope, node);
    return descendants(node).some((child) =>
      SINCE.test(child.text) || firstSeen.has(toEntry(child, "next", inner).id)
    );
  }

  function visit(node: OutlineNode, scope: Scope, proseCounts: boolean): void {
    const { type } = node;
    const label = type === "item" ? readHeading(inlineLabel(node.text) ?? "") : undefined;
    let kind = label?.plain && label.kind !== "past" ? label.kind : scope.kind;
    if (isOpenKind(scope.kind) && kind === "decisions") kind = scope.kind;
    if ((hasCheckbox(node) || saysPending(node)) && !isOpenKind(kind)) kind = "next";
    if (type === "item" && /^\[x\] /i.test(node.text)) kind ??= "done";
    const isEntry = type === "item" || type === "row" || type === "paragraph" ||
      type === "section" && isOpenKind(kind) && isItemHeading(node) && !hasCarried(node, scope);
    const entry = kind && kind !== "past" && isEntry ? toEntry(node, kind, scope) : undefined;
    if (entry) {
      // What a save once carried stays open, whatever is written around it later.
      const carried = hasCheckbox(node) || SINCE.test(node.text) || firstSeen.has(entry.id);
      const counts = !scope.past &&
        (type !== "paragraph" || proseCounts || /^\*\*[^*]{12,}\*\*/.test(node.text));
      const isOpen = isOpenKind(kind) && (counts || carried);
      if (isOpen || !isOpenKind(kind)) entries.push(entry);
      if (isOpen && !entry.closed) return;
    }
    if (!node.children.length) return;
    if (type === "item" || entry) {
      const name = oneLine(node.text.replace(CHECKBOX, "").replace(SINCE, ""));
      visitChildren(node, { ...scope, kind: undefined, group: [...scope.group, name] });
    } else visitChildren(node, node === title || type === "table" ? scope : enter(scope, node));
  }

  function visitChildren(parent: OutlineNode, outer: Scope): void {
    // Prose is an item only where its section has nothing else, or where it opens in bold.
    const proseCounts = parent.level < INTRO &&
      parent.children.every(({ type, text }) =>
        /paragraph|other/.test(type) && !NOTHING.test(text)
      );
    const sessions = isOpenKind(outer.kind) ? undefined : findSessions(parent.children);
    const isLog = new Set(sessions?.values()).size > 1;
    for (const node of parent.children) {
      const session = node === title && !isLog ? undefined : sessions?.get(node);
      const past = outer.past || !!session?.past ||
        node.meaning?.kind === "past" && !!entries.length;
      const marked = node.level && (FROM.exec(node.text)?.[1] ?? firstSeen.get(shortId(node.text)));
      const own = marked || session?.time && localDay(session.time);
      const scope = { ...outer, past, day: own || outer.day };
      if (session) logged.add(node);
      days.set(node, scope.day);
      // The heading of a session is not a group of its items.
      if (session?.heading === node) visitChildren(node, scope);
      else visit(node, scope, proseCounts);
    }
  }

  visitChildren(root, { group: [], day, past: false });
  const ofKind = (wanted: SectionKind) => entries.filter(({ kind }) => kind === wanted);
  const done = newestFirst(ofKind("done"));
  const parts = root.children.flatMap((node) =>
    node === title && !logged.has(node) ? node.children : node
  );
  const isTop = ({ level }: OutlineNode): boolean => level > 0 && level < INTRO;
  const tops = parts.filter(isTop);
  const sections = tops.filter((node) => !accumulates(node))
    .map((node) => {
      const body = lines.slice(node.headEnd, node.end).join("\n").trim();
      const id = shortId(node.text);
      return { id, title: oneLine(node.text.replace(FROM, "")), day: days.get(node)!, body, node };
    });
  const open = entries.filter(({ kind, closed }) => isOpenKind(kind) && !closed);
  const ids = new Set<string>();
  return {
    ...outline,
    stated,
    day,
    entries,
    open: newestFirst(open.filter(({ id }) => !ids.has(id) && ids.add(id))),
    done: done.filter((entry) => entry.day === done[0]!.day),
    decisions: newestFirst(ofKind("decisions")),
    sections: newestFirst(sections),
    tops,
    opening: parts.filter((node) => !isTop(node)),
    logged,
    title: logged.has(title!) ? undefined : title,
  };
}
