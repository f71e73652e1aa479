import type { Paint } from "../platform/colour.ts";
import { DAY, oneLine } from "../text/phrases.ts";
import { localDay } from "../vault/dates.ts";
import { KINDS, TITLES } from "./headings.ts";
import { itemId, sectionId } from "./note.ts";
import { openItems } from "./open_items.ts";
import { parseHandoff } from "./parse_handoff.ts";
import { readStored } from "./stored.ts";

export interface ShownItem {
  id: string;
  section: string;
  /** The subheading above it, if it has one. */
  group?: string;
  text: string;
  details: string[];
  since: string;
  days: number;
  old: boolean;
}

export interface Listing {
  items: ShownItem[];
  /** The sections that ctxhook only carries along. */
  sections: { id: string; title: string; from: string }[];
}

/** What the next save would carry forward from the handoff at a real path. */
export function listHandoff(file: string, now: number, oldItemDays: number): Listing {
  const { current, copies } = readStored(file);
  const note = current?.note ?? parseHandoff("", "");
  const open = openItems(note, copies.map(({ note }) => note)).list();
  const items = open.sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind)).map((item) => {
    const { kind, group, text, details, since } = item;
    const days = Math.round((Date.parse(localDay(now)) - Date.parse(since)) / DAY) || 0;
    const named = { id: itemId(item), section: TITLES[kind], group: group || undefined };
    return { ...named, text, details, since, days, old: days > oldItemDays };
  });
  const sections = note.sections.filter(({ body }) => body)
    .map((section) => ({ id: sectionId(section), title: section.title, from: section.day }));
  return { items, sections };
}

export function formatListing(file: string, { items, sections }: Listing, paint: Paint): string {
  const row = (id: string, text: string, remark: string): string =>
    `  ${paint("cyan", id)}  ${oneLine(text)} ${paint("dim", `(${oneLine(remark)})`)}`;
  const lines = [
    items.length ? `Open items in ${oneLine(file)}:` : `No open items in ${oneLine(file)}.`,
    ...items.flatMap(({ id, section, group, text, details, since, days, old }, at) => [
      ...section === items[at - 1]?.section ? [] : [paint("bold", section)],
      row(id, text, `${group ? `${group}, ` : ""}since ${since}`) +
      (old ? paint("yellow", ` [old: ${days} days]`) : ""),
      ...details.filter(Boolean).map((line) => `          ${oneLine(line)}`),
    ]),
    ...sections.length ? [paint("bold", "Other sections, kept until resolved by id")] : [],
    ...sections.map(({ id, title, from }) => row(id, title, `from ${from}`)),
  ];
  return `${lines.join("\n")}\n`;
}
