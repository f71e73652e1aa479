import type { SectionKind } from "../../handoff/heading_words.ts";
import { readHandoff } from "../../handoff/read.ts";
import { oneLine } from "../../text/phrases.ts";
import { dateLabel, localDay } from "../../vault/dates.ts";
import { splitFrontmatter } from "../../vault/frontmatter.ts";
import { plainLine, readableBody } from "../../vault/lines.ts";
import { ago, type Memory } from "../describe.ts";
import { excerpt, shorten } from "../excerpt.ts";
import type { View } from "../view.ts";

/** A handoff, as the lines of the handoff profile's three sections. */
export interface PreviousSession {
  memory: Memory;
  summary: string[];
  next: string[];
  notes: string[];
}

const MAX_NEXT = 5;
const MAX_NOTES = 4;
const WORKING_ON = /^\W*(?:working on|current (?:focus|task)|focus|status)/i;

export function previousSession(view: View, memory: Memory, max: number): PreviousSession {
  const { note, link, file } = memory;
  const text = view.policy.clean(view.textOf(note), note.path);
  const time = Math.min(view.timeOf(note.id), view.now);
  const handoff = readHandoff(text, localDay(time));
  const { open, done } = handoff;
  const { fields } = splitFrontmatter(text);
  const plain = (text: string): string[] =>
    readableBody(text).split("\n").map(plainLine).filter(Boolean);
  const brief = (items: string[]): string =>
    excerpt(items.flatMap(plain).join("; "), Math.max(max, 80));
  const labelled = (label: string, value: string): string[] =>
    value ? [`- **${label}:** ${value}`] : [];
  const ofKind = (wanted: SectionKind): string[] =>
    open.filter(({ kind, mark }) => kind === wanted && mark !== "/").map(({ text }) => text);

  const focus = handoff.sections.find(({ title }) => WORKING_ON.test(title));
  const subject = brief(fields.get("workingon") ?? [focus?.body ?? ""]);
  const next = ofKind("next");
  const started = open.filter(({ mark }) => mark === "/").map(({ text }) => text);
  const blocked = fields.get("blocked") ?? [];
  const waiting = ofKind("review").map((item) =>
    blocked.includes(item) ? `blocked: ${item}` : item
  );
  return {
    memory,
    summary: [
      ...labelled("Ended", ago(time, view.now)),
      ...labelled("Working on", `[[${oneLine(link)}]]${subject && ` - ${subject}`} \`${file}\``),
      ...labelled("Completed", brief(done.map(({ text }) => text))),
      ...labelled("In progress", brief([...started, ...waiting])),
    ],
    next: [
      ...next.slice(0, MAX_NEXT).map((item) => `- ${brief([item])}`),
      ...next.length > MAX_NEXT ? [`- And ${next.length - MAX_NEXT} more in the handoff`] : [],
    ],
    notes: [
      ...labelled("Decisions", brief(handoff.decisions.map(({ text }) => text))),
      ...labelled("Deferred", brief(ofKind("defer"))),
      ...handoff.sections.filter((section) => section !== focus)
        .flatMap(({ title, body }) =>
          labelled(
            shorten(oneLine(title), 40),
            brief(plain(body).filter((line) => !dateLabel(line))),
          )
        ),
    ].slice(0, MAX_NOTES),
  };
}
