import { dateLabel } from "../../vault/dates.ts";
import { headingText, plainLine } from "../../vault/lines.ts";
import type { Note } from "../../vault/parse_note.ts";
import { parseTask } from "../../vault/tasks.ts";
import { excerpt, runOn } from "../excerpt.ts";
import { alarmOf } from "./alarm.ts";
import { ownDue } from "./facts.ts";
import { type Card, DAILY, type Facts, INBOX } from "./entry.ts";

const MAX_TASKS = 12;
const MAX_DATED_TASKS = 500;

/** A section under one of these says more than the note's opening does. */
const GIST = /^\W{0,4}(?:summary|tl;?dr|decision|lesson|takeaway|status|current state)s?\W{0,3}$/i;

const DONE = /\b(?:done|did|completed|accomplish\w*|wins|shipped|progress|worked on|log)\b/i;

/** Properties that are about the file, or that are shown in other ways. */
export const BOOKKEEPING =
  /^(?:title|alias(?:es)?|tags?|cssclass(?:es)?|u?id|hash|date|time|created|updated|modified|capturedat|publish|private|(?:memory)?type|status|priority|source|cover|image)$/;

function opening({ lines }: Note, from: number, max: number): string {
  const parts: { text: string; item: boolean }[] = [];
  let size = 0;
  for (let at = from; at < lines.length && size <= max; at++) {
    const line = lines[at]!;
    if (line.code || !line.text) continue;
    if (headingText(line.text) !== undefined) {
      if (size || from) break;
      continue;
    }
    const task = parseTask(line.text);
    const text = task ? task.open || from && task.done ? task.text : "" : plainLine(line.text);
    if (
      !/[^\s|:=*_#-]/.test(text) || dateLabel(text) || /^(?:#\S+ ?|\{\{.*|<%.*)$/.test(text)
    ) {
      continue;
    }
    const item = !lines[at - 1]?.text || !/^\s*[^\s*+\d|-]/.test(line.text);
    parts.push({ text, item: item && !lines[at + 1]?.text.match(/^[a-z]/) });
    size += text.length;
  }
  return runOn(parts);
}

/** The note's own words on what it is, or "" if it has none. */
export function summaryOf(note: Note, max: number): string {
  const stated = ["summary", "description"].map((key) => note.fields.get(key)?.join(", "));
  const gist = note.lines.findIndex(({ text, code }) =>
    !code && text[0] === "#" && GIST.test(headingText(text) ?? "")
  );
  const section = gist < 0 ? "" : opening(note, gist + 1, max);
  // A one-word section, as in "## Status / Accepted", is no summary.
  return stated.find(Boolean) ?? (/ |.{12}/.test(section) ? section : opening(note, 0, max));
}

/** A section on what was done, else the ticked tasks. */
function doneIn(note: Note, max: number): string {
  const sections = note.lines.flatMap(({ text, code }, at) =>
    !code && DONE.test(headingText(text) ?? "") ? opening(note, at + 1, max) || [] : []
  );
  const ticked = note.tasks.filter(({ done }) => done).map(({ text }) => ({ text, item: true }));
  return sections[0] ?? runOn(ticked);
}

function properties({ fields }: Note): string {
  return [...fields].filter(([key, values]) => values.length && !BOOKKEEPING.test(key))
    .map(([key, values]) => `${key}: ${values.join(", ")}`).join("; ");
}

export function makeCard(note: Note, facts: Facts, summary: string, max: number): Card {
  const status = note.fields.get("status")?.[0]?.replace(/[[\]]/g, "").toLowerCase();
  const blocker = note.fields.get("blocked_by")?.join(", ");
  const alarm = facts.flags & INBOX ? alarmOf(note) : undefined;
  // A task is often its title and a link to its project.
  const isNamed = facts.kind === "task" && !summary.replace(/\[\[[^[\]]*\]\]|[ ;]/g, "");
  return {
    title: excerpt(note.title, 500),
    summary: excerpt(isNamed ? `${note.title} ${summary}` : summary || properties(note), max),
    status: status &&
      excerpt(status === "blocked" && blocker ? `blocked by ${blocker}` : status, 100),
    alarm: alarm && excerpt(alarm, max),
    due: facts.firstDue && ownDue(note) || undefined,
    done: facts.flags & DAILY ? excerpt(doneIn(note, max), max) : undefined,
    tasks: note.tasks.filter(({ open }) => open)
      .sort((a, b) => b.priority - a.priority || +b.blocked - +a.blocked || +!a.due - +!b.due)
      .filter(({ due }, at) => at < (due ? MAX_DATED_TASKS : MAX_TASKS)).map((task) => ({
        ...task,
        text: excerpt(task.text, max),
      })),
  };
}
