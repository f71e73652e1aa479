import { redact, REDACTED } from "../text/redact.ts";
import { TITLES } from "./headings.ts";
import { type Entry, isOpen, type Note, type Section, sectionId, wordsOf } from "./note.ts";
import { doneItems, EntrySet, openItems } from "./open_items.ts";
import { findItem } from "./resolve_items.ts";

export interface Merged {
  note: Note;
  /** The open items that this handoff closed. */
  closed: Entry[];
}

/** Incoming text is redacted and the note's is not, so an item may come back in either form. */
function withStoredWording(entries: Entry[], stored: Entry[]): Entry[] {
  if (!entries.some(({ text }) => text.includes(REDACTED))) return entries;
  const originals = new Map(stored.map(({ text }) => [wordsOf(redact(text)), text]));
  return entries.map((entry) => ({
    ...entry,
    text: originals.get(wordsOf(entry.text)) ?? entry.text,
  }));
}

/** Of an earlier day, a table or paragraph among the open items becomes a dated section. */
function proseSections({ entries }: Note): Section[] {
  return entries.filter(({ prose, kind, text }) => prose && kind !== "done" && !text.endsWith(":"))
    .map(({ kind, since, group, text }) => (
      {
        title: `Notes on ${TITLES[kind].toLowerCase()}`,
        day: since,
        body: group ? `### ${group}\n\n${text}` : text,
      }
    ));
}

/** Whether a text has another's lines in it. Long ones are not searched, which would be slow. */
function holds(all: string, part: string): boolean {
  return !part || all.length < 10_000 && part.length <= all.length &&
      `\n${all}\n`.includes(`\n${part}\n`);
}

/** Sections of one title and day become one, and one that is only repeated keeps its date. */
function mergeSections(sections: Section[]): Section[] {
  const seen = new Set<string>();
  const merged = new Map<string, Section>();
  for (const section of sections) {
    const title = wordsOf(section.title);
    if (seen.has(`${title}\n${section.body}`)) continue;
    seen.add(`${title}\n${section.body}`);
    const key = `${title}\n${section.day}`;
    const old = merged.get(key)?.body ?? "";
    const body = holds(old, section.body)
      ? old
      : holds(section.body, old)
      ? section.body
      : `${old}\n\n${section.body}`;
    merged.set(key, { ...section, body });
  }
  return [...merged.values()].sort((a, b) => a.day === b.day ? 0 : a.day < b.day ? 1 : -1);
}

/**
 * The note that follows `stored`. Open items stay until something closes them; what was done
 * stays for its own day. `resolve` names items, or sections by id; it throws if one names
 * nothing, or several.
 */
export function mergeHandoff(
  stored: Note,
  copies: Note[],
  incoming: Note,
  resolve: string[] = [],
): Merged {
  const open = openItems(stored, copies);
  const before = open.list();
  const entries = withStoredWording(incoming.entries, before);
  const ticked = withStoredWording(incoming.closed, before);
  const versions = [...copies, stored];
  const sections = versions.flatMap(({ sections }) => sections);
  const removed = sections.filter((section) => resolve.some((name) => name === sectionId(section)));
  const resolved = resolve.filter((name) => !removed.some((section) => name === sectionId(section)))
    .map((name) => findItem(before, name));
  const today = versions.filter(({ day }) => day === incoming.day);
  const earlier = versions.filter(({ day }) => day !== incoming.day);

  const finished = [...doneItems({ ...incoming, entries }), ...ticked];
  for (const entry of finished) open.close(entry);
  for (const entry of entries.filter(isOpen)) open.add(entry);
  for (const entry of resolved) open.close(entry);

  // An entry in the words of an open item would close it when the file is next read.
  const done = new EntrySet([...today.flatMap(doneItems), ...finished].map((entry) => {
    const text = entry.mark === "-" ? `~~${entry.text}~~` : entry.text;
    const item: Entry = { ...entry, kind: "done", mark: "", text };
    return open.get(item) ? { ...item, text: `${text} (open again)` } : item;
  }));
  const prose = [...today, incoming].flatMap((note) => note.entries.filter(({ prose }) => prose));
  const kept = sections.filter((section) =>
    (section.body || section.day === incoming.day) && !removed.includes(section)
  );
  // A title such as "Handoff: the feed" was for its own day only.
  const outdated = stored.day !== incoming.day && /\d{4}|session|handoff/i.test(stored.title ?? "");
  const note: Note = {
    properties: new Map([...stored.properties, ...incoming.properties]),
    title: incoming.title ?? (outdated ? undefined : stored.title),
    day: incoming.day,
    entries: [
      ...new Map(prose.map((entry) => [`${entry.kind}${entry.group}\n${entry.text}`, entry]))
        .values(),
      ...done.list(),
      ...open.list(),
    ],
    closed: [],
    sections: mergeSections([...kept, ...earlier.flatMap(proseSections), ...incoming.sections]),
  };
  return { note, closed: before.filter((item) => !open.get(item)) };
}
