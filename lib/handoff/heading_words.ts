import { fold } from "../text/words.ts";
import { FROM } from "./marks.ts";
import {
  FILLER,
  KIND_WORDS,
  LOOK_ALIKE,
  NO_TASKS,
  PLAN,
  type SectionKind,
  TASK_VERB,
} from "./vocabulary.ts";

/** The headings that the flags write under, in their order. */
export const TITLES = {
  done: "What was done",
  review: "Needs review",
  defer: "Deferred",
  next: "Next actions",
};

export interface HeadingMeaning {
  kind: SectionKind;
  /** What else the title says, as "backend" in "Next steps (backend)"; "" if nothing. */
  topic: string;
  /** The title, less any remark after it, says nothing but its kind. */
  plain: boolean;
}

const DATE =
  /\d{4}[-/.]\d\d?[-/.]\d\d?(?:[T ]\d\d:\d\d)?|(?:\d\d? )?\b(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]{0,6}\.? (?:\d\d?,? )?\d{4}/i;
/** A title, and the remark that follows it after a bracket, a colon or a dash. */
const TITLE_AND_REMARK = /^(.*?)(?:(?:[(:（：—–]| - )[\s*]*(.*?)[\s)）*:：]*)?$/s;
const LONGEST_TITLE = 160;

export function isOpenKind(kind: SectionKind | undefined): kind is "next" | "review" | "defer" {
  return kind === "next" || kind === "review" || kind === "defer";
}

/** The title without the day on which it was written. A deadline belongs to the items, and stays. */
export function withoutDate(title: string): string {
  if (/\b(?:by|until|before|due|after)\b/i.test(title)) return title;
  return title.replace(FROM, "").replace(DATE, "");
}

/** A title's words, without case, accents, punctuation, emoji or date. */
export function titleWords(title: string): string {
  return fold(withoutDate(title)).replace(/n['’]t/g, "nt")
    .replace(/[^a-z\d+#\u00df-\u1fff\u3040-\ud7a3]+/g, " ").trim();
}

function has(words: string, pattern: RegExp): boolean {
  return words.search(pattern) >= 0;
}

function judge(title: string): Omit<HeadingMeaning, "topic"> | undefined {
  const words = titleWords(title).replace(/^(?:\d+ )+/, "");
  const kind = KIND_WORDS.find(([, pattern]) => has(words, pattern))?.[0];
  if (!kind || has(words, LOOK_ALIKE)) return undefined;
  const rest = KIND_WORDS.reduce((rest, [, pattern]) => rest.replace(pattern, ""), words);
  return { kind, plain: !rest.replace(FILLER, "").trim() };
}

/** What a heading is about, judged by its words. */
export function readHeading(title: string): HeadingMeaning | undefined {
  if (!title || title.length > LONGEST_TITLE) return undefined;
  const [, main = "", remark = ""] = TITLE_AND_REMARK.exec(withoutDate(title))!;
  if (/^(?:intentional|by design|out of scope|won.?t fix)/i.test(remark)) return undefined;
  // "Status: in progress" and "Review: the auth design" head no list of work.
  if (remark && /^(?:(?:current )?stat(?:us|e)|review|question)$/.test(titleWords(main))) {
    return undefined;
  }
  const [first, second] = [judge(main), judge(remark)];
  // "Deployment (not done yet)" is open work.
  if (isOpenKind(second?.kind) && (!first || first.kind === "done" && second.plain)) {
    return { kind: second.kind, topic: main.trim(), plain: false };
  }
  // "Broken links (fixed)" is not.
  if (!first || second?.kind === "done" && second.plain && !first.plain) return undefined;
  if (!first.plain) return { ...first, topic: title };
  return { ...first, topic: second?.plain || !titleWords(remark) ? "" : remark };
}

/** The kind that a line such as `Next: call the bank` gives itself. */
export function labelKind(line: string): SectionKind | undefined {
  const label = /^(?:\*\*)?([^\s*:：][^*:：]{1,40})(?:[:：]\*\*|\*\*[:：]|:(?=\s|$)|：)/.exec(line);
  const meaning = label ? readHeading(label[1]!) : undefined;
  return meaning?.plain && meaning.kind !== "past" ? meaning.kind : undefined;
}

/** Whether the text begins as a task does, with "Add" or "Fix". */
function setsTask(text: string): boolean {
  const start = text.slice(0, 60).toLowerCase().replace(/^[\s*_]+/, "");
  return start.search(TASK_VERB) === 0 && /^[a-z]+(?<!s) [^\d#]/.test(start);
}

/** Whether a list is open work although its title does not say so: a plan's steps, or tasks. */
export function listsTasks(title: string, items: string[], isNumbered: boolean): boolean {
  const words = titleWords(title.slice(0, LONGEST_TITLE));
  if (isNumbered && has(words, PLAN)) return true;
  const tasks = items.filter(setsTask).length;
  return tasks >= 2 && tasks >= items.length / 2 && !has(words, NO_TASKS);
}

/** Whether any text has a sign of open work. That is too little to list it, but enough to show it. */
export function hintsAtWork(text: string): boolean {
  const words = titleWords(text.slice(0, 400));
  return setsTask(text) || has(words, PLAN) ||
    KIND_WORDS.some(([kind, pattern]) => isOpenKind(kind) && has(words, pattern));
}
