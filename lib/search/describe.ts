import type { Card, IndexedNote } from "../index/entry.ts";
import { BLOCKED, DAILY, HISTORY, INBOX } from "../notes/kinds.ts";
import type { View } from "../reader/view.ts";
import { localDay, localTime } from "../text/dates.ts";
import { clip, DAY, oneLine, span } from "../text/format.ts";
import { isPressing } from "./sections.ts";
import type { Picked } from "./select.ts";

/** A picked note, with the texts that are shown for it. */
export interface Memory extends Picked {
  title: string;
  label: string;
  /** The target of its wiki-link. */
  link: string;
  /** Its path as the agent must give it to its tools. */
  file: string;
  snippet: string;
  /** Its status, priority and due date, where they matter. */
  remark: string;
}

const PRIORITIES = ["", "", "high", "critical"];

function urgentLabel(note: IndexedNote, text: string, hasDue: boolean): string {
  if (note.flags & BLOCKED) return "BLOCKER";
  if (note.kind === "incident") return "ERROR";
  if (/error|fail|crash|broke|\bdown\b|outage|exception|\b5\d\ds?\b|leak/i.test(text)) {
    return "ERROR";
  }
  return hasDue || /deadline|\bdue\b|expir|\bby \w/i.test(text) ? "DEADLINE" : "BLOCKER";
}

function kindLabel({ kind, flags }: IndexedNote): string {
  if (flags & HISTORY) return "History";
  if (flags & DAILY) return "Daily";
  return kind === "note" && flags & INBOX ? "Inbox" : kind[0]!.toUpperCase() + kind.slice(1);
}

/** The open task that best says why the note was picked. */
function leadingTask({ tasks }: Card, now: number): Card["tasks"][number] | undefined {
  return tasks[0]?.priority === 3
    ? tasks[0]
    : tasks.find(({ due }) => isPressing(due, now)) ?? tasks[0];
}

/** A time and how long ago it was. A date alone does not say at what hour. */
export function ago(time: number, now: number): string {
  const local = localTime(time);
  return local.endsWith("00:00:00")
    ? localDay(time)
    : `${local.slice(0, 16)} (${span(now - time)} ago)`;
}

/** `quoted` is what the note says to the query, if there is one. */
export function describe(view: View, pick: Picked, quoted = ""): Memory {
  const { now } = view;
  const { note, section: { shows }, parts } = pick;
  const { card, link, label: file } = view.open(note)!;
  const urgentLine = shows !== "summary" && card.urgentLine !== card.title
    ? card.urgentLine
    : undefined;
  // Show the summary, unless the note was picked only because of one of its tasks.
  const asWhole = shows === "summary" || parts.relevance > 0 || urgentLine ||
    note.kind === (shows === "task" ? "project" : "incident") ||
    note.kind === "task" && card.status;
  const task = asWhole ? undefined : leadingTask(card, now);
  const snippet = task?.text ??
    (urgentLine && !card.summary.includes(clip(urgentLine, 40).slice(0, -1))
      ? urgentLine
      : card.summary);
  const isWork = shows !== "summary" || note.kind === "task";
  const due = !task && isWork && note.firstDue
    ? `${note.firstDue < now - DAY ? "overdue since" : "due"} ${localDay(note.firstDue)}`
    : "";
  const stated = card.status ?? "";
  const isRepeated = stated.includes(" ") &&
    (quoted || snippet).toLowerCase().includes(stated.slice(0, 40));
  const status = /^(?:open|pending|accepted|decided|active)$/.test(stated) || isRepeated
    ? ""
    : card.status;
  const remarks = task
    ? []
    : [isWork && !card.urgentLine && PRIORITIES[note.priority], status, due];
  return {
    ...pick,
    title: card.title,
    label: shows === "urgency"
      ? urgentLabel(note, note.priority < 3 ? "" : `${card.title} ${snippet}`, note.firstDue > 0)
      : task
      ? "Task"
      : kindLabel(note),
    link,
    file,
    snippet: (shows === "urgency" && urgentLine || !quoted ? snippet : quoted) || card.title,
    remark: remarks.filter(Boolean).join(", "),
  };
}

/** A handoff, as the lines of the handoff profile's three sections. */
export interface PreviousSession {
  memory: Memory;
  summary: string[];
  next: string[];
  /** How many next steps the handoff has, the listed ones included. */
  nextCount: number;
  notes: string[];
}

function labelled(label: string, text: string): string[] {
  return text ? [`- **${label}:** ${text}`] : [];
}

/** `memory` is a note of the kind "handoff". */
export function previousSession({ open, timeOf, now }: View, memory: Memory): PreviousSession {
  const { note, link, file } = memory;
  const { subject, completed, inProgress, next, nextCount, ...rest } = open(note)!.card.handoff!;
  return {
    memory,
    summary: [
      ...labelled("Ended", ago(Math.min(timeOf(note.id), now), now)),
      ...labelled("Working on", `[[${oneLine(link)}]]${subject && ` - ${subject}`} \`${file}\``),
      ...labelled("Completed", completed),
      ...labelled("In progress", inProgress),
    ],
    next: next.map((item) => `- ${item}`),
    nextCount,
    notes: rest.notes.flatMap(({ label, text }) => labelled(label, text)),
  };
}
