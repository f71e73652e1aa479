import type { Paint } from "../platform/colour.ts";
import { DAY, oneLine } from "../text/phrases.ts";
import { localDay } from "../vault/dates.ts";
import { KINDS, TITLES } from "./headings.ts";
import { itemId } from "./note.ts";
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

/** The open items of the handoff at a real path, as the next save would find them. */
export function listItems(file: string, now: number, oldItemDays: number): ShownItem[] {
  const { current, copies } = readStored(file);
  const items = openItems(current?.note ?? parseHandoff("", ""), copies.map(({ note }) => note));
  return items.list().sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind)).map((item) => {
    const { kind, group, text, details, since } = item;
    const days = Math.round((Date.parse(localDay(now)) - Date.parse(since)) / DAY) || 0;
    const named = { id: itemId(item), section: TITLES[kind], group: group || undefined };
    return { ...named, text, details, since, days, old: days > oldItemDays };
  });
}

export function formatItems(file: string, items: ShownItem[], paint: Paint): string {
  const lines = items.flatMap(({ id, section, group, text, details, since, days, old }, at) => [
    ...section === items[at - 1]?.section ? [] : [paint("bold", section)],
    `  ${paint("cyan", id)}  ${oneLine(text)} ${
      paint("dim", `(${group ? `${oneLine(group)}, ` : ""}since ${since})`)
    }${old ? paint("yellow", ` [old: ${days} days]`) : ""}`,
    ...details.filter(Boolean).map((line) => `          ${oneLine(line)}`),
  ]);
  const top = items.length
    ? `Open items in ${oneLine(file)}:`
    : `No open items in ${oneLine(file)}.`;
  return `${[top, ...lines].join("\n")}\n`;
}
