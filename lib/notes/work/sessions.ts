import { parseDate } from "../../text/dates.ts";
import { isOpenKind, withoutDate } from "../vocabulary.ts";
import { FROM } from "./marks.ts";
import { isHeading, isTitled, type OutlineNode } from "./outline.ts";

/** One of the sessions in a file that keeps a log of them. */
export interface LoggedSession {
  heading: OutlineNode;
  time?: number;
  number?: number;
  /** A later session is in the same file. */
  past: boolean;
}

const SESSION_WORDS =
  /ses+i[oó]n|hand-?off|sitzung|^\W*(?:update|log|notes?|status|progress|day|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?)\b/i;

/** "API (updated 2026-12-28)" and "Release 2027-03-01" are topics, and replace nothing. */
function namesSession(heading: OutlineNode, title: string): boolean {
  // A dated status is written again, and replaced, unless it has open work of its own.
  if (/^\W*(?:status|progress)/i.test(title) && !hasOpenSection(heading)) return false;
  const beginsWithDate = /^[^a-z]*(?:\d|\w{3,9}\.? \d\d?,? \d{4})/i.test(title);
  const words = withoutDate(title);
  return beginsWithDate ||
    SESSION_WORDS.test(words) && (words === title || heading.children.length > 0);
}

function readSession(heading: OutlineNode): LoggedSession | undefined {
  const { text, meaning, children } = heading;
  const title = text.slice(0, 200);
  if (!isTitled(heading) || FROM.test(text) || meaning?.plain) return undefined;
  if (!namesSession(heading, title)) return undefined;
  const words = withoutDate(title);
  const below = meaning?.kind === "past" ? "" : children[0]?.text ?? "";
  const dateBelow = /^\W*(?:date|updated)\W*:.*/im.exec(below)?.[0] ?? "";
  const time = parseDate(`${words === title ? "" : title} ${dateBelow}`);
  const number = /\b(?:session|handoff) #?(\d{1,3})\b/i.exec(words)?.[1];
  if (time || number) return { heading, time, number: number ? +number : undefined, past: false };
}

function hasOpenSection({ meaning, children }: OutlineNode): boolean {
  return isOpenKind(meaning?.kind) || children.some(hasOpenSection);
}

/**
 * The session that each of these siblings belongs to, if any. Where the order is in doubt none is
 * past, since an item too many is better than one lost.
 */
export function findSessions(siblings: OutlineNode[]): Map<OutlineNode, LoggedSession> {
  const found = new Map<OutlineNode, LoggedSession>();
  // Some files put a session's sections on the level of its own heading.
  let flat: LoggedSession | undefined;
  const heads = siblings.map(readSession);
  const isLog = heads.filter(Boolean).length > 1;
  siblings.forEach((node, at) => {
    const own = heads[at];
    if (own) flat = isLog && !node.children.some(isHeading) ? own : undefined;
    const session = own ?? flat;
    if (session) found.set(node, session);
  });
  const sessions = [...found.values()];
  // An entry in a diary that says nothing of open work does not replace an earlier list of it.
  const listing = new Set(
    [...found].filter(([node]) => hasOpenSection(node)).map(([, session]) => session),
  );
  // Beside "session 2" of a day, the one without a number is that day's first.
  const numbered = new Set(sessions.filter(({ number }) => number).map(({ time }) => time));
  for (const session of sessions) {
    if (session.time && numbered.has(session.time)) session.number ??= 1;
  }
  for (const key of ["time", "number"] as const) {
    const current = sessions.filter(({ past }) => !past);
    const latest = current.filter((session) => listing.has(session))
      .reduce((most, session) => Math.max(most, session[key] ?? 0), 0);
    for (const session of current) session.past = (session[key] ?? latest) < latest;
  }
  return found;
}
