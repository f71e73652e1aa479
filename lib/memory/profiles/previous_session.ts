import { oneLine } from "../../text/printable.ts";
import { ago, type Memory } from "../describe.ts";
import type { View } from "../view.ts";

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
export function previousSession({ notes, timeOf, now }: View, memory: Memory): PreviousSession {
  const { note, link, file } = memory;
  const { subject, completed, inProgress, next, nextCount, ...rest } = notes.card(note).handoff!;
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
