import { ownDue, urgentLineOf } from "../notes/facts.ts";
import { DAILY, type Facts, INBOX } from "../notes/kinds.ts";
import { isFinishedState } from "../notes/names.ts";
import type { Note } from "../notes/note.ts";
import { doneIn } from "../notes/standing.ts";
import { excerpt, plainLine, readableBody } from "../notes/text.ts";
import { namesStatus } from "../notes/vocabulary.ts";
import { readHandoff } from "../notes/work/read.ts";
import { dateLabel } from "../text/dates.ts";
import type { Card, HandoffCard } from "./entry.ts";
import { taskKey } from "./terms.ts";

const MAX_TASKS = 12;
const MAX_DATED_TASKS = 500;

/** Properties that are about the file, or that are shown in other ways. */
export const BOOKKEEPING =
  /^(?:title|alias(?:es)?|tags?|cssclass(?:es)?|u?id|hash|date|time|created|updated|modified|capturedat|publish|private|(?:memory)?type|status|priority|source|cover|image)$/;

function properties({ fields }: Note): string {
  return [...fields].filter(([key, values]) => values.length && !BOOKKEEPING.test(key))
    .map(([key, values]) => `${key}: ${values.join(", ")}`).join("; ");
}

/** What a note without prose has: its headings, links or code. */
function outline({ lines }: Note): string {
  return lines.slice(0, 20).map(({ text }) => plainLine(text)).filter(Boolean).join("; ");
}

function endedState({ fields, states }: Note): string | undefined {
  const by = [...fields].find(([key]) => /^superseded.?by$/.test(key))?.[1].join(", ");
  const state = by ? `superseded by ${by}` : states.find(isFinishedState);
  return state && excerpt(state, 100);
}

export function makeCard(note: Note, facts: Facts, summary: string, max: number): Card {
  const status = note.fields.get("status")?.[0]?.replace(/[[\]]/g, "").toLowerCase();
  const blocker = note.fields.get("blocked_by")?.join(", ");
  const urgentLine = facts.flags & INBOX ? urgentLineOf(note) : undefined;
  // A task is often its title and a link to its project.
  const fallback = (): string =>
    facts.kind === "task" ? note.title : properties(note) || outline(note);
  return {
    title: excerpt(note.title, 500),
    summary: excerpt(summary || fallback(), max),
    status: status &&
      excerpt(status === "blocked" && blocker ? `blocked by ${blocker}` : status, 100),
    ended: endedState(note),
    urgentLine: urgentLine && excerpt(urgentLine, max),
    due: facts.firstDue && ownDue(note) || undefined,
    done: facts.flags & DAILY ? excerpt(doneIn(note, max), max) : undefined,
    tasks: note.tasks.filter(({ open }) => open)
      .sort((a, b) => b.priority - a.priority || +b.blocked - +a.blocked || +!a.due - +!b.due)
      .filter(({ due }, at) => at < (due ? MAX_DATED_TASKS : MAX_TASKS)).map((task) => ({
        ...task,
        key: task.due && facts.flags & DAILY ? taskKey(task) : undefined,
        text: excerpt(task.text, max),
      })),
  };
}

const MAX_NEXT = 5;
const MAX_NOTES = 4;

/** What the handoff profile says of a handoff. `text` is its whole file, and `day` dates it. */
export function handoffCard({ fields }: Note, text: string, day: string, max: number): HandoffCard {
  const { open, done, decisions, sections } = readHandoff(readableBody(text), day);
  const plain = (text: string): string[] =>
    text.split("\n").map(plainLine).filter((line) => line && !dateLabel(line));
  const brief = (items: string[]): string =>
    excerpt(items.flatMap(plain).join("; "), Math.max(max, 80));
  const texts = (entries: { text: string }[]): string[] => entries.map(({ text }) => text);
  const ofKind = (wanted: string): string[] =>
    texts(open.filter(({ kind, mark }) => kind === wanted && mark !== "/"));

  const focus = sections.find(({ title }) => namesStatus(title));
  const next = ofKind("next");
  const blocked = fields.get("blocked") ?? [];
  const waiting = ofKind("review").map((item) =>
    blocked.includes(item) ? `blocked: ${item}` : item
  );
  const notes = [
    { label: "Decisions", text: brief(texts(decisions)) },
    { label: "Deferred", text: brief(ofKind("defer")) },
    ...sections.filter((section) => section !== focus).slice(0, 20)
      .map(({ title, body }) => ({ label: excerpt(title, 40), text: brief([body]) })),
  ];
  return {
    subject: brief(fields.get("workingon") ?? [focus?.body ?? ""]),
    completed: brief(texts(done)),
    inProgress: brief([...texts(open.filter(({ mark }) => mark === "/")), ...waiting]),
    next: next.slice(0, MAX_NEXT).map((item) => brief([item])),
    nextCount: next.length,
    notes: notes.filter(({ text }) => text).slice(0, MAX_NOTES),
  };
}
