import { shortHash } from "../../text/hash.ts";

/** The date that a save adds to an item. An earlier one in the same line is the writer's own. */
export const SINCE = / ?\(since (\d{4}-\d\d-\d\d)\)(?!.*?\(since \d{4}-\d\d-\d\d\))/s;
/** The date that a save adds to the heading of a section that it only carries along. */
export const FROM = / \(from (\d{4}-\d\d-\d\d)\)$/;
/** The label that parts older entries from those that a save put above them. */
export const EARLIER = /^Earlier:?$/;

/** Obsidian's block ids and the Tasks plugin's fields work only at the end of the line. */
const TRAILER = / (?:📅|⏳|🛫|➕|🔁|🔺|⏫|🔼|🔽|⏬|🆔|⛔|\^[\w-]{1,40}$)|(?<!\s)\s*$/;

export function withDate(line: string, day: string): string {
  return SINCE.test(line) ? line : line.replace(TRAILER, ` (since ${day})$&`);
}

export function withCheckbox(line: string): string {
  return line.replace(/^[ \t>]*(?:[-*+]|\d{1,3}[.)])[ \t]+(?![ \t]|\[.?\])/, "$&[ ] ");
}

/** The same for the same text, case and final punctuation aside. Every other sign counts. */
export function comparable(text: string): string {
  return text.normalize().toLowerCase().replace(/\s+/g, " ")
    .replace(/(?<![ .,;:!?。！？：])[ .,;:!?。！？：]+$/, "").trim();
}

/** A short name that stays the same for as long as these texts do. */
export function shortId(...texts: string[]): string {
  return shortHash(shortHash(texts.map(comparable).join("\n").replaceAll("\\", ""))).slice(-6);
}

/** The property that dates the entries whose own lines have no date, since those must not change. */
export const FIRST_SEEN = "first-seen";

/** The day of each id in a value such as `2027-01-02 a1b2c3 d4e5f6 2027-01-05 0a0b0c`. */
export function readFirstSeen(values: string[] = []): Map<string, string> {
  const days = new Map<string, string>();
  let day = "";
  for (const word of values.join(" ").match(/[\w-]+/g) ?? []) {
    if (word.includes("-")) day = word;
    else days.set(word, day);
  }
  return days;
}

export function writeFirstSeen(days: Map<string, string>): string {
  const byDay = Map.groupBy(days.keys(), (id) => days.get(id)!);
  return [...byDay].map(([day, ids]) => `${day} ${ids.join(" ")}`).sort().join(" ");
}
