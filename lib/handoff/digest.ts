import { clip, count } from "../text/phrases.ts";
import { type Entry, isOpen, type Note } from "./note.ts";
import { openItems } from "./open_items.ts";
import { parseHandoff } from "./parse_handoff.ts";
import { renderEntries, renderEntry, renderSections } from "./render_handoff.ts";

const URGENCY = { next: 0, review: 1, defer: 2, done: 3 };

/**
 * Of a long handoff, its open items within `maxChars`, and in the room that is left, what was done
 * and the other sections. "" if nothing is open.
 */
export function summarise(text: string, maxChars: number): string {
  const note = parseHandoff(text, "");
  const open = digestNote(note, maxChars);
  const room = maxChars - open.length - 1;
  if (!open || room < 100) return open;
  const others = renderEntries(note.entries.filter((entry) => !isOpen(entry)));
  const rest = [...note.title ? [`# ${note.title}`] : [], ...others, ...renderSections(note)];
  return `${clip(rest.join("\n"), room)}\n${open}`.trimStart();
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
