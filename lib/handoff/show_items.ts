import { TITLES } from "../notes/vocabulary.ts";
import type { Paint } from "../platform/io.ts";
import { localDay } from "../text/dates.ts";
import { clip, count, DAY, oneLine } from "../text/format.ts";
import type { BranchedEditor } from "./branched_editor.ts";

/** Unless all is asked for: the room for items, for one of them, and for sections. */
const ROOM = { items: 4200, item: 400, sections: 1000 };

export interface ShownItem {
  id: string;
  section: string;
  /** The subheadings and lines that introduce it, if any do. */
  group?: string;
  text: string;
  details: string[];
  since: string;
  days: number;
  old: boolean;
}

export interface Listing {
  /** Newest first, as are the sections. */
  items: ShownItem[];
  /** The sections that ctxhook only carries along. */
  sections: { id: string; title: string; from: string }[];
}

/** What the next save would carry forward. `clean` is applied to all that people wrote. */
export function listHandoff(
  { main, branches }: BranchedEditor,
  { now, oldItemDays, branch }: { now: number; oldItemDays: number; branch?: string },
  clean: (text: string) => string,
): Listing {
  const parts = [{ label: undefined, editor: main }, ...branches]
    .sort((a, b) => +(b.label?.name === branch) - +(a.label?.name === branch))
    .map(({ label, editor: { handoff } }) => ({ ...handoff, on: label && `branch ${label.name}` }));
  const under = (...names: (string | undefined)[]): string => names.filter(Boolean).join(" › ");
  const open = parts.flatMap(({ open, on }) =>
    open.map((item) => ({ ...item, group: under(on, item.group) }))
  );
  const sections = parts.flatMap(({ sections, on }) =>
    sections.map((each) => ({ ...each, title: under(on, each.title) }))
  );
  const items = open.map(({ id, kind, group, text, details, day }) => {
    const days = Math.round((Date.parse(localDay(now)) - Date.parse(day)) / DAY) || 0;
    return {
      id,
      section: TITLES[kind as keyof typeof TITLES],
      group: clean(group) || undefined,
      text: clean(text),
      details: details.length ? clean(details.join("\n")).split("\n") : [],
      since: day,
      days,
      old: days > oldItemDays,
    };
  });
  const carried = sections.filter(({ body }) => body);
  return {
    items,
    sections: carried.map(({ id, title, day }) => ({ id, title: clean(title), from: day })),
  };
}

/** The first of the things whose lines fit into `room`. */
function within<T>(things: T[], room: number, toLines: (thing: T) => string): T[] {
  return things.filter((thing) => room > 0 && (room -= toLines(thing).length + 1) >= 0);
}

export function formatListing(file: string, listing: Listing, all: boolean, paint: Paint): string {
  const cut = (text: string, most: number): string => all ? text : clip(text, most);
  const row = (id: string, text: string, remark: string): string =>
    `  ${paint("cyan", id)}  ${cut(oneLine(text), ROOM.item)} ${paint("dim", `(${remark})`)}`;
  const itemLines = ({ id, group, text, details, since, days, old }: ShownItem): string =>
    row(id, text, `${group ? `${cut(group, 100)}, ` : ""}since ${since}`) +
    (old ? paint("yellow", ` [old: ${days} days]`) : "") +
    cut(
      details.filter(Boolean).map((line) => `\n          ${oneLine(line)}`).join(""),
      ROOM.item / 2,
    );
  const sectionLine = ({ id, title, from }: Listing["sections"][0]) =>
    row(id, title, `from ${from}`);

  const items = all ? listing.items : within(listing.items, ROOM.items, itemLines);
  const sections = all ? listing.sections : within(listing.sections, ROOM.sections, sectionLine);
  const hidden = listing.items.slice(items.length);
  const old = hidden.filter(({ old }) => old).length;
  const more = [
    hidden.length && `${count(hidden.length, "more open item")}${old ? ` (${old} old)` : ""}`,
    listing.sections.length > sections.length &&
    count(listing.sections.length - sections.length, "more section"),
  ].filter(Boolean);
  const lines = [
    items.length ? `Open items in ${oneLine(file)}:` : `No open items in ${oneLine(file)}.`,
  ];
  for (const title of [TITLES.next, TITLES.review, TITLES.defer]) {
    const own = items.filter(({ section }) => section === title);
    if (own.length) lines.push(paint("bold", title), own.map(itemLines).join("\n"));
  }
  if (sections.length) {
    const title = "Other sections, kept until written again or resolved by id";
    lines.push(paint("bold", title), sections.map(sectionLine).join("\n"));
  }
  if (more.length) lines.push(`And ${more.join(" and ")}. Add --all to list everything.`);
  return `${lines.join("\n")}\n`;
}
