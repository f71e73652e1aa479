const MONTHS =
  "january february march april may june july august september october november december"
    .split(" ");

const NUMERIC =
  /(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)(?:[T ]+(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?(Z|UTC|[+-]\d\d:?\d\d|[APap][Mm])?)?/;
const SPELLED =
  /\b(\d\d?|[a-z]{3,9})(?:st|nd|rd|th)?\.?[ /.-](?:of )?(\d\d?|[a-z]{3,9})(?:st|nd|rd|th)?[.,]?[ /.-](\d{4})(?![\da-z])/i;

/** A line that only dates its note, such as `**Created:** 2027-01-02`. */
const DATE_LABEL = /^[-*_> ]{0,5}(date|created|(?:last )?updated)[*_]{0,2}:(.+)/i;

/** The month, from 1, that a word names or abbreviates in English; 0 for any other word. */
export function monthNamed(word: string): number {
  const lower = word.toLowerCase();
  return lower.length < 3 ? 0 : MONTHS.findIndex((name) => name.startsWith(lower)) + 1;
}

/**
 * The first date in the text, in epoch milliseconds, with its time if it has one; local unless it
 * names a zone. An ambiguous one, such as 01/02/2027, counts as none.
 */
export function parseDate(text: string): number | undefined {
  return findDate(text)?.time;
}

/** Likewise, with the words that give the date. */
export function findDate(text: string): { time: number; words: string } | undefined {
  const numeric = NUMERIC.exec(text);
  const found = numeric ?? SPELLED.exec(text);
  const time = found ? (numeric ? numericDate : spelledDate)(found) : undefined;
  return time === undefined ? undefined : { time, words: found![0] };
}

function numericDate(found: string[]): number | undefined {
  const [year, month, day, hour, minute, second] = found.slice(1, 7).map((part) => +(part ?? 0));
  if (!isDay(year!, month!, day!)) return undefined;
  const zone = found[7]?.toUpperCase() ?? "";
  if (!zone || zone.endsWith("M")) {
    const hours = zone ? hour! % 12 + (zone === "PM" ? 12 : 0) : hour;
    return new Date(year!, month! - 1, day, hours, minute, second).getTime();
  }
  const offset = zone.length > 3 ? +zone.slice(1, 3) * 60 + +zone.slice(-2) : 0;
  const minutes = minute! + (zone[0] === "-" ? offset : -offset);
  return Date.UTC(year!, month! - 1, day, hour, minutes, second);
}

function isDay(year: number, month: number, day: number): boolean {
  const days = new Date(Date.UTC(year, month, 0)).getUTCDate();
  return month >= 1 && month <= 12 && day >= 1 && day <= days;
}

function spelledDate([, first, second, year]: string[]): number | undefined {
  let [month, day] = [+first!, +second!];
  if (Number.isNaN(month)) month = monthNamed(first!);
  else if (Number.isNaN(day)) [month, day] = [monthNamed(second!), month];
  else if (month > 12) [month, day] = [day, month];
  else if (day <= 12 && day !== month) return undefined;
  return isDay(+year!, month, day) ? new Date(+year!, month - 1, day).getTime() : undefined;
}

/** A piece of a Moment.js format: text in brackets, a token or any other character. */
const FORMAT_PIECE = /\[([^\]]*)\]|(YYYY|YY|M{1,4}|Do|DD?)|(d{1,4}|[wWQ]o|[wWgGQEe]+)|[^]/g;

const FORMAT_TOKENS: Record<string, string> = {
  YYYY: "(\\d{4})",
  MMMM: "([^\\d/]+?)",
  MMM: "([^\\d/]+?)",
  M: "(\\d\\d?)",
  D: "(\\d\\d?)",
  Do: "(\\d\\d?)\\D{1,2}",
};

/** The day that the whole text gives in a Moment.js format, as Obsidian's settings have them. */
export function parseFormatted(text: string, format: string): number | undefined {
  const tokens: string[] = [];
  const source = format.replace(
    FORMAT_PIECE,
    (piece, literal?: string, token?: string, other?: string) => {
      if (other) return "[^/]{1,12}?";
      if (!token) return (literal ?? piece).replace(/[^\w\s]/g, "\\$&");
      tokens.push(token);
      return FORMAT_TOKENS[token] ?? "(\\d\\d)";
    },
  );
  const values = new RegExp(`^${source}$`).exec(text)?.slice(1) ?? [];
  // A month may be there twice, and as a name in a language that is not known here.
  const [year = 0, month = 0, day = 0] = ["Y", "M", "D"].map((unit) =>
    values.filter((_, at) => tokens[at]![0] === unit).map((value) => +value || monthNamed(value))
      .findLast(Boolean)
  );
  const fullYear = year < 100 ? 2000 + year : year;
  return year && isDay(fullYear, month, day)
    ? new Date(fullYear, month - 1, day).getTime()
    : undefined;
}

/** The label, in lower case, and the value of a line such as `**Date:** 2027-01-02`. */
export function dateLabel(line: string): { label: string; value: string } | undefined {
  const found = DATE_LABEL.exec(line);
  return found ? { label: found[1]!.toLowerCase(), value: found[2]! } : undefined;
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
