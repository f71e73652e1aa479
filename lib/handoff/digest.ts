import { clip, count } from "../text/phrases.ts";
import { type Entry, isOpen, type Note } from "./note.ts";
import { openItems } from "./open_items.ts";
import { parseHandoff } from "./parse_handoff.ts";
import { renderEntries, renderEntry, renderSections } from "./render_handoff.ts";

const URGENCY = { next: 0, review: 1, defer: 2, done: 3 };

/**
 * A long handoff within `maxChars`. Its open items get the room first, then its other sections,
 * the newest first, then what was done. "" if its start would do as well.
 */
export function summarise(text: string, maxChars: number): string {
  const note = parseHandoff(text, "");
  const open = digestNote(note, maxChars);
  const sections = note.sections.toSorted((a, b) => +(a.day < b.day) - +(a.day > b.day));
  if (!open && sections[0] === note.sections[0]) return "";
  let room = maxChars - open.length;
  const fill = (lines: string[], share: number): string => {
    const part = room < 100 ? "" : clip(lines.join("\n"), Math.floor(room * share) - 1);
    room -= part.length + 1;
    return part;
  };
  const done = renderEntries(note.entries.filter((entry) => !isOpen(entry)));
  const title = fill(note.title ? [`# ${note.title}`] : [], 0.3);
  const others = fill(renderSections({ sections }), done.length ? 0.7 : 1);
  return [title, open, others, fill(done, 1)].filter(Boolean).join("\n");
}

/** Next actions get the room first, and the last line counts what was left out. */
function digestNote(note: Note, maxChars: number): string {
  const items = openItems(note).list();
  const whole = renderEntries(items).join("\n");
  if (whole.length <= maxChars) return whole;
  const footer = (left: number): string => `(${count(left, "more open item")} in the file)`;
  let room = maxChars - footer(items.length).length;
  const longest = Math.max(160, Math.floor(room / items.length) - 40);
  const shown: Entry[] = [];
  const headings = new Set<string>();
  for (const item of items.sort((a, b) => URGENCY[a.kind] - URGENCY[b.kind])) {
    const short = renderEntry(item).length <= longest ? item : {
      ...item,
      text: clip(item.text + (item.details.length ? " …" : ""), longest),
      details: [],
    };
    const heading = `${item.kind}${item.group}`;
    room -= renderEntry(short).length + 1 + (headings.has(heading) ? 0 : 21 + item.group.length);
    if (room < 0) break;
    headings.add(heading);
    shown.push(short);
  }
  const left = items.length - shown.length;
  return clip([...renderEntries(shown), ...left ? [footer(left)] : []].join("\n"), maxChars);
}
