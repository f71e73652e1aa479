import { localDay } from "../../text/dates.ts";
import { oneLine } from "../../text/format.ts";
import { type Fields, splitFrontmatter } from "../frontmatter.ts";
import { isOpenKind } from "../vocabulary.ts";
import { statedTime } from "../written_at.ts";
import { EntryFinder, type HandoffEntry } from "./entries.ts";
import { FIRST_SEEN, FROM, readFirstSeen, shortId } from "./marks.ts";
import { isTitled, type Outline, type OutlineNode, readOutline } from "./outline.ts";

/** A top-level section about something else than open work, done work or decisions. */
export interface HandoffSection {
  id: string;
  title: string;
  day: string;
  body: string;
  node: OutlineNode;
}

export interface Handoff extends Outline {
  fields: Fields;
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

/** Sections of open work, done work and decisions are added to. Any other is replaced. */
export function accumulates({ meaning }: OutlineNode): boolean {
  return !!meaning && meaning.kind !== "past" && (meaning.plain || meaning.kind !== "done");
}

export function newestFirst<T extends { day: string }>(things: T[]): T[] {
  return things.toSorted((a, b) => +(a.day < b.day) - +(a.day > b.day));
}

export function nodesOf(parts: { node: OutlineNode }[]): OutlineNode[] {
  return parts.map(({ node }) => node);
}

export function isOpen({ kind, closed }: HandoffEntry): boolean {
  return isOpenKind(kind) && !closed;
}

function toSection(node: OutlineNode, lines: string[], day: string): HandoffSection {
  const body = lines.slice(node.headEnd, node.end).join("\n").trim();
  return { id: shortId(node.text), title: oneLine(node.text.replace(FROM, "")), day, body, node };
}

/**
 * Reads a whole handoff, whoever wrote it. `day` dates what has no date of its own, and is by
 * default the day that the text states. `firstSeen` stands in for the property of that name.
 */
export function readHandoff(text: string, day?: string, firstSeen?: Map<string, string>): Handoff {
  const outline = readOutline(text);
  const { lines, bodyStart, root } = outline;
  const { fields } = splitFrontmatter(`${lines.slice(0, bodyStart).join("\n")}\n`);
  const stated = statedTime(text);
  day ??= stated === undefined ? "" : localDay(stated);
  const finder = new EntryFinder(outline, firstSeen ?? readFirstSeen(fields.get(FIRST_SEEN)));
  const entries = finder.below(root, { group: [], day });
  const { logged, days } = finder;

  const title = logged.has(outline.title!) ? undefined : outline.title;
  const parts = root.children.flatMap((node) => node === title ? node.children : node);
  const tops = parts.filter(isTitled);
  const sections = tops.filter((node) => !accumulates(node))
    .map((node) => toSection(node, lines, days.get(node)!));
  const done = newestFirst(entries.filter(({ kind }) => kind === "done"));
  // An item that stands in the file twice is listed once.
  const open = [...Map.groupBy(entries.filter(isOpen), ({ id }) => id).values()];
  return {
    ...outline,
    title,
    fields,
    stated,
    day,
    entries,
    open: newestFirst(open.map(([first]) => first!)),
    done: done.filter((entry) => entry.day === done[0]!.day),
    decisions: newestFirst(entries.filter(({ kind }) => kind === "decisions")),
    sections: newestFirst(sections),
    tops,
    opening: parts.filter((node) => !isTitled(node)),
    logged,
  };
}
