import { findDate, parseFormatted } from "../text/dates.ts";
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

/** What stands before a task's date, the surest first. A date to do it on serves if none is due. */
const DATE_SIGNS = [
  /📅|📆|🗓/g,
  // Dataview, Logseq, Kanban and Reminder.
  /\bdue::|\bDEADLINE:|(?<!@)@(?=\{|\[\[)|\(@|⏰/g,
  /\b(?:due|deadline)\b/gi,
  /⏳|⌛|\bscheduled::|\bSCHEDULED:/g,
];
/** What may lie between such a sign and its date. */
const BEFORE_DATE =
  /^(?: date)?[\ufe0f -/:-@[-`{—–]*(?:(?:on|by) )?(?:[a-z]{3,6}day,? |[a-z]{3},? )?$/i;
const CRITICAL =
  /🔺|‼|🚨|#(?:urgent|critical|blocker|p0)\b|\b(?:URGENT|CRITICAL|BLOCKER|ASAP|P0)\b|^(?:Urgent|Critical):/;

/** Themes use the other characters in a checkbox for quotes, ideas and the like. */
const STATES = { open: " /?!<", done: "xX✓✔", cancelled: "-", moved: ">" } as const;

/** Logseq's markers. One that says more than "open" or "done" stays in the task's text. */
const MARKER = /^(?:(TODO|LATER|DONE) +|(?=(NOW|DOING|IN-PROGRESS|WAIT(?:ING)?|CANCELL?ED) ))/;

export type TaskState = keyof typeof STATES | "other";

/** What a vault's plugins are set to. */
export interface TaskRules {
  /** By the character in the checkbox. */
  statuses?: Record<string, TaskState>;
  /** The format of a Kanban card's date. */
  cardDate?: string;
}

export interface Checkbox {
  state: TaskState;
  /** The text after it. */
  rest: string;
}

/** The checkbox that a list item's text begins with. `[]` is an open one. */
export function readCheckbox(text: string, rules?: TaskRules): Checkbox | undefined {
  const box = /^\[([^\]]?)\](?:\s+|$)/.exec(text);
  if (!box) return undefined;
  const states = Object.keys(STATES) as (keyof typeof STATES)[];
  // The Tasks plugin takes a character that it does not know for "to do".
  const state = rules?.statuses?.[box[1]!] ??
    states.find((state) => STATES[state].includes(box[1]!)) ??
    (/📅|⏳/.test(text) ? "open" : "other");
  return { state, rest: text.slice(box[0].length) };
}

/** The marker that stands for a checkbox in Logseq. */
export function readMarker(text: string): Checkbox | undefined {
  const [cut, plain, kept] = MARKER.exec(text) ?? [];
  if (cut === undefined) return undefined;
  const state = plain === "DONE" ? "done" : kept?.startsWith("CANCEL") ? "cancelled" : "open";
  return { state, rest: text.slice(cut.length) };
}

function dueIn(text: string, format?: string): number | undefined {
  const card = format && /(?<!@)@(?:\{|\[\[)([^\]}]+)/.exec(text)?.[1];
  const formatted = card && parseFormatted(card, format);
  if (formatted) return formatted;
  for (const sign of DATE_SIGNS) {
    for (const found of text.matchAll(sign)) {
      const start = found.index + found[0].length;
      const after = text.slice(start, start + 36);
      const date = findDate(after);
      if (date && BEFORE_DATE.test(after.slice(0, after.indexOf(date.words)))) return date.time;
    }
  }
}

/** What may follow struck-out text: nothing, another cell, or a word that it is done. */
const AFTER_STRIKE = /^[*.\s]*(?:$|\||[-–—(:,→*\s]*(?:[✅✔]|done|fixed|resolved))/i;

/** Whether all of the text is struck out. "~~Monday~~ Tuesday" is a change of plan. */
export function isStruckOut(text: string): boolean {
  const struck = /^\s*\**~~(?:(?!~~)[^])+~~/.exec(text);
  return !!struck && AFTER_STRIKE.test(text.slice(struck[0].length));
}

/** The task on a list item's line. `below` gives the item's further lines, which may date it. */
export function parseTask(
  given: string,
  rules?: TaskRules,
  below?: () => string,
): Task | undefined {
  // Text that was pasted from a web page has hard spaces.
  const line = given.replaceAll("\xa0", " ");
  const bullet = /^[ \t>]*(?:[-*+]|\d+[.)])[ \t]+(?=[[A-Z])/.exec(line);
  if (!bullet) return undefined;
  const item = line.slice(bullet[0].length);
  const marker = readMarker(item);
  const box = marker ?? readCheckbox(item, rules);
  if (!box || box.state === "other") return undefined;
  const text = plainLine(box.rest);
  const open = box.state === "open" && !isStruckOut(text);
  const isFlagged = line.startsWith("[!]", bullet[0].length);
  const named = priorityNamed(/priority(?::: ?|: |\/)(\w+)/i.exec(text)?.[1] ?? "");
  const marked = CRITICAL.test(text) ? 3 : isFlagged || /⏫|\bP1\b|\[#A\]/.test(text) ? 2 : 0;
  return {
    text,
    open,
    done: box.state === "done",
    blocked: /#block(?:ed|er)\b|\bBLOCK(?:ED|ER)\b|\b[Bb]locked(?: by| on|[:)])/.test(text),
    priority: Math.max(named, marked, /🔼|\[#B\]/.test(text) ? 1 : 0) as Priority,
    due: dueIn(marker && below ? `${text}\n${below()}` : text, rules?.cardDate),
  };
}
