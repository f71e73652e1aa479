import { parseDate } from "../text/dates.ts";
import { plainLine } from "./text.ts";

/** 0 is low or unset, 1 medium, 2 high and 3 critical. */
export type Priority = 0 | 1 | 2 | 3;

export interface Task {
  text: string;
  open: boolean;
  /** Ticked, as opposed to cancelled or moved. */
  done: boolean;
  blocked: boolean;
  priority: Priority;
  due?: number;
}

/** The priority that a field's value or a tag names. A bare number has no agreed direction. */
export function priorityNamed(word: string): Priority {
  if (/^(?:critical|urgent|highest|blocker|asap|p0|sev-?[01])$/i.test(word)) return 3;
  if (/^(?:high|important|p1|sev-?2)$/i.test(word)) return 2;
  return /^(?:medium|p2)$/i.test(word) ? 1 : 0;
}

/** A calendar emoji, an alarm clock or the word, and then a date. */
const DUE =
  /(?:\ud83d[\udcc5\udcc6\uddd3]|⏰|\b(?:due|deadline)\b)\W{0,5}(?:(?:on|by) )?(.{6,24})/i;
const CRITICAL =
  /🔺|‼|🚨|#(?:urgent|critical|blocker|p0)\b|\b(?:URGENT|CRITICAL|BLOCKER|ASAP|P0)\b|^(?:Urgent|Critical):/;

/** Themes use the other characters in a checkbox for quotes, ideas and the like. */
const STATES = { open: " /?!<", done: "xX✓✔", cancelled: "-", moved: ">" } as const;

export interface Checkbox {
  state: keyof typeof STATES | "other";
  /** The text after it. */
  rest: string;
}

/** The checkbox that a list item's text begins with. `[]` is an open one. */
export function readCheckbox(text: string): Checkbox | undefined {
  const box = /^\[([^\]]?)\](?:\s+|$)/.exec(text);
  if (!box) return undefined;
  const states = Object.keys(STATES) as (keyof typeof STATES)[];
  const state = states.find((state) => STATES[state].includes(box[1]!)) ?? "other";
  return { state, rest: text.slice(box[0].length) };
}

/** What may follow struck-out text: nothing, another cell, or a word that it is done. */
const AFTER_STRIKE = /^[*.\s]*(?:$|\||[-–—(:,→*\s]*(?:[✅✔]|done|fixed|resolved))/i;

/** Whether all of the text is struck out. "~~Monday~~ Tuesday" is a change of plan. */
export function isStruckOut(text: string): boolean {
  const struck = /^\s*\**~~(?:(?!~~)[^])+~~/.exec(text);
  return !!struck && AFTER_STRIKE.test(text.slice(struck[0].length));
}

/** The task on a checkbox line, with the Tasks plugin's emoji and Dataview's fields understood. */
export function parseTask(given: string): Task | undefined {
  // Text that was pasted from a web page has hard spaces.
  const line = given.replaceAll("\xa0", " ");
  const bullet = /^[ \t>]*(?:[-*+]|\d+[.)])[ \t]+(?=\[)/.exec(line);
  const box = bullet && readCheckbox(line.slice(bullet[0].length));
  if (!box || box.state === "other") return undefined;
  const text = plainLine(box.rest);
  const open = box.state === "open" && !isStruckOut(text);
  const isFlagged = line.startsWith("[!]", bullet[0].length);
  const named = priorityNamed(/priority(?::: ?|: |\/)(\w+)/i.exec(text)?.[1] ?? "");
  const marked = CRITICAL.test(text) ? 3 : isFlagged || /⏫|\bP1\b/.test(text) ? 2 : 0;
  const due = DUE.exec(text)?.[1];
  return {
    text,
    open,
    done: box.state === "done",
    blocked: /#block(?:ed|er)\b|\bBLOCK(?:ED|ER)\b|\b[Bb]locked(?: by| on|[:)])/.test(text),
    priority: Math.max(named, marked, text.includes("🔼") ? 1 : 0) as Priority,
    due: due === undefined ? undefined : parseDate(due),
  };
}
