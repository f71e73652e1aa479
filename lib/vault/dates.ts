import type { SplitNote } from "./frontmatter.ts";

const MONTHS = "janfebmaraprmayjunjulaugsepoctnovdec";

/**
 * The first date in the text, in epoch milliseconds, with its time if it has one; local unless it
 * names a zone. An ambiguous one, such as 01/02/2027, counts as none.
 */
export function parseDate(text: string): number | undefined {
  const iso = text.match(
    /(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)(?:[T ]+(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?(Z|UTC|[+-]\d\d:?\d\d|[APap][Mm])?)?/,
  );
  if (!iso) return spelledDate(text);
  const [year, month, day, hour, minute, second] = iso.slice(1, 7).map((part) => +(part ?? 0));
  if (!isDay(month!, day!)) return undefined;
  const zone = iso[7]?.toUpperCase() ?? "";
  if (!zone || zone.endsWith("M")) {
    const hours = zone ? hour! % 12 + (zone === "PM" ? 12 : 0) : hour;
    return new Date(year!, month! - 1, day, hours, minute, second).getTime();
  }
  const offset = zone.length > 3 ? +zone.slice(1, 3) * 60 + +zone.slice(-2) : 0;
  return Date.UTC(
    year!,
    month! - 1,
    day,
    hour,
    minute! + (zone[0] === "-" ? offset : -offset),
    second,
  );
}

function isDay(month: number, day: number): boolean {
  return month >= 1 && month <= 12 && day >= 1 && day <= 31;
}

function spelledDate(text: string): number | undefined {
  const found = text.match(
    /\b(\d\d?|[a-z]{3,9})(?:st|nd|rd|th)?\.?[ /.-](?:of )?(\d\d?|[a-z]{3,9})(?:st|nd|rd|th)?[.,]?[ /.-](\d{4})\b/i,
  );
  if (!found) return undefined;
  const [first, second] = [found[1]!, found[2]!];
  const named = (word: string) => MONTHS.indexOf(word.slice(0, 3).toLowerCase()) / 3 + 1;
  let [month, day] = [+first, +second];
  if (Number.isNaN(month)) month = named(first);
  else if (Number.isNaN(day)) [month, day] = [named(second), month];
  else if (month > 12) [month, day] = [day, month];
  else if (day <= 12 && day !== month) return undefined;
  return Number.isInteger(month) && isDay(month, day)
    ? new Date(+found[3]!, month - 1, day).getTime()
    : undefined;
}

/** The date that a note gives itself, as it is written in its frontmatter or near its top. */
export function statedDate({ fields, body }: SplitNote): string | undefined {
  const field = ["updated", "time", "date", "last updated"]
    .map((key) => fields.get(key)?.[0]).find((value) => value !== undefined);
  return field ??
    body.slice(0, 400).match(/^[-*_> ]{0,5}(?:date|(?:last )?updated)[*_]{0,2}:(.+)/im)?.[1];
}

/**
 * When a handoff was written. A clone or sync renews every file's time, so the date that the note
 * states counts, unless the file is older still or was saved on that same day.
 */
export function writtenAt(note: SplitNote, modified: number): number {
  const label = statedDate(note);
  if (label === undefined) return modified;
  // Whoever adds a session by hand seldom renews the date at the top.
  const sessions = note.body.match(/^#+ \W{0,4}(?:session|handoff|\d).{0,80}/gim) ?? [];
  const times = [label, ...sessions].flatMap((text) => {
    const stated = parseDate(text);
    if (stated === undefined || text !== label && stated > modified) return [];
    return !/\d:\d/.test(text) && modified - stated < 86_400_000
      ? modified
      : Math.min(stated, modified);
  });
  return times.length ? times.reduce((a, b) => Math.max(a, b)) : modified;
}

/** The local calendar day, as 2027-01-02. */
export function localDay(time: number): string {
  return localTime(time).slice(0, 10);
}

/** The local time, as 2027-01-02 15:30:42. */
export function localTime(time: number): string {
  const shifted = new Date(time - new Date(time).getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 19).replace("T", " ");
}

/** The local time with its offset, as 2027-01-02T15:30:42+01:00. */
export function zonedTime(time: number): string {
  const offset = new Date(time).getTimezoneOffset();
  const zone = new Date(Math.abs(offset) * 60_000).toISOString().slice(11, 16);
  return localTime(time).replace(" ", "T") + (offset ? (offset < 0 ? "+" : "-") + zone : "Z");
}
