import { readHandoff } from "../../handoff/read.ts";
import { dateLabel } from "../../vault/dates.ts";
import { plainLine, readableBody } from "../../vault/lines.ts";
import type { Note } from "../../vault/parse_note.ts";
import { excerpt } from "../excerpt.ts";
import type { HandoffCard } from "./entry.ts";

const MAX_NEXT = 5;
const MAX_NOTES = 4;
const WORKING_ON = /^\W*(?:working on|current (?:focus|task)|focus|status)/i;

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

  const focus = sections.find(({ title }) => WORKING_ON.test(title));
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
