// The dates that a note gives to its entries and to its finished tasks.

import { findDate } from "../text/dates.ts";
import type { Note } from "./note.ts";
import { saysEnough } from "./standing.ts";
import { parseTask } from "./tasks.ts";
import { plainLine } from "./text.ts";
import { isDeadline } from "./vocabulary.ts";

/** What a note has under a heading with a date in it. */
export interface DatedEntry {
  time: number;
  /** The rest of the heading, or else the first lines below it. */
  text: string;
}

const ENTRY_LINES = 5;

/** The entries of a log that is kept by headings. A deadline in a heading is none. */
export function datedEntries({ lines }: Note): DatedEntry[] {
  return lines.flatMap(({ type, text: heading }, at) => {
    const date = type === "heading" && findDate(heading.slice(0, 200));
    if (!date || isDeadline(heading.slice(0, heading.indexOf(date.words)))) return [];
    const rest = plainLine(heading.replace(date.words, "").replace(/\[+\]+|\(\)/g, ""))
      .replace(/^[\s|:,–—-]+|[\s|:,–—-]+$/g, "");
    const below = lines.slice(at + 1, at + 1 + ENTRY_LINES);
    const next = below.findIndex(({ type, text }) => type === "heading" && findDate(text));
    const said = below.slice(0, next < 0 ? undefined : next)
      .filter(({ type, text }) => type !== "code" && !parseTask(text)?.open)
      .map(({ text }) => parseTask(text)?.text ?? plainLine(text)).filter(Boolean);
    // A weekday or "Session 2" says too little by itself.
    const text = saysEnough(rest) ? rest : said.length ? [rest || [], said].flat().join("; ") : "";
    return text ? { time: date.time, text } : [];
  });
}

/** The day on which a ticked task says that it was finished, as Tasks and Dataview write it. */
export function finishedOn(task: string): string | undefined {
  return /(?:✅\ufe0f?|completion::) *(\d{4}-\d\d-\d\d)/.exec(task)?.[1];
}
