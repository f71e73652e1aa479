// What is next and what is due, for the agent and for the user.

import { changedAt } from "../../index/notes.ts";
import { cached } from "../../index/table.ts";
import type { Context } from "../../journal/context.ts";
import { workBranch } from "../../platform/refs.ts";
import { type Project, rootsOf } from "../../projects/project.ts";
import type { View } from "../../reader/view.ts";
import { type DueTask, tasksDue } from "../../search/activity.ts";
import { URGENT_DAYS } from "../../search/sections.ts";
import { firstLines } from "../../text/budget.ts";
import { localDay } from "../../text/dates.ts";
import { clip, DAY, oneLine, remarksOn } from "../../text/format.ts";
import { escapeFrames } from "../../text/frames.ts";
import { shortHash } from "../../text/hash.ts";
import { projectName } from "../hints.ts";
import { loadShortener } from "../load_shortener.ts";
import type { Part } from "./part.ts";

const STEP_CHARS = 160;
const MAX_DUE = 5;

/** The lines under a title, as a part if there are any. */
function linesPart(key: string, title: string, lines: string[], part: Partial<Part>): Part[] {
  const more = (left: number): string => `(${left} more in \`ctxhook status\`)`;
  const render = (chars: number): string =>
    escapeFrames(
      [title, ...firstLines(lines.map((line) => `- ${line}`), chars - title.length, more)].join(
        "\n",
      ),
    );
  return lines.length ? [{ key, stamp: "", render, ...part }] : [];
}

/** Finding it takes the Markdown parser, so it is kept while the notes that the session may read stay. */
function nextStep(
  ctx: Context,
  project: Project,
): Promise<{ handoffAt?: number; step?: string } | undefined> {
  const { places, reader } = ctx;
  const notes = [project.handoff, project.note].map((path) =>
    path && reader.read(path, project.context.includes(path))
  );
  const stamp = shortHash(
    JSON.stringify([
      workBranch(places.repository),
      notes.map((note) => note && [note.stamp, note.text]),
    ]),
  );
  return cached(places.state, `step ${project.id}`, stamp, async () => {
    const { handoffAt, next: [step] } = await (await loadShortener()).projectStanding(ctx, project);
    return { handoffAt, step };
  });
}

/** The next step of each of these projects that has one. */
export async function stepParts(ctx: Context, view: View, projects: Project[]): Promise<Part[]> {
  const { notes, now } = view;
  const lines: string[] = [];
  const notice: string[] = [];
  for (const project of projects) {
    const { handoffAt, step } = await nextStep(ctx, project) ?? {};
    if (!step) continue;
    const [main] = notes.under(project.note ? [project.note] : []).map((id) => notes.entry(id));
    const time = handoffAt ?? (main && changedAt(main.modified, main, notes));
    const isOvertaken = !!time && notes.under(rootsOf(project))
      .some((id) => notes.isEdited(id) && view.timeOf(id) > time + DAY);
    const remarks = remarksOn(now, time, isOvertaken && "it has newer notes");
    const text = clip(oneLine(step), STEP_CHARS);
    lines.push(`${projectName(project)}: ${text}${remarks}`);
    notice.push(`${clip(project.name, 50)}: ${clip(text, 100)}${remarksOn(now, time)}`);
  }
  return linesPart("steps", "Next in the latest projects:", lines, { notice, isEarlierWork: true });
}

/** The tasks that are due within two days or lately overdue, but for those in the notes in `skip`. */
export function dueParts(view: View, skip: string[]): Part[] {
  const { notes, now, reader } = view;
  const range = { from: now - URGENT_DAYS * DAY, to: now + 2 * DAY };
  const due = notes.where((_, id) => notes.hasDueDate(id))
    .filter(({ path }) => !skip.includes(path) && reader.maySuggest(path))
    .flatMap((note) =>
      tasksDue(view, note, range).map((task) => ({ ...task, label: view.open(note)!.label }))
    )
    .sort((a, b) => Math.abs(a.due + DAY / 2 - now) - Math.abs(b.due + DAY / 2 - now));
  // A task that was carried from one daily note to the next is one task.
  const tasks = [...Map.groupBy(due, ({ text }) => text).values()].map(([first]) => first!);
  const said = ({ text, due }: DueTask): string => {
    const day = localDay(due);
    return clip(text, STEP_CHARS) + (clip(text, STEP_CHARS).includes(day) ? "" : ` (due ${day})`);
  };
  const rest = (shown: number): string =>
    tasks.length > shown ? ` (and ${tasks.length - shown} more)` : "";
  const lines = tasks.slice(0, MAX_DUE).map((task) => `${said(task)} \`${task.label}\``);
  const notice = tasks.slice(0, 1).map((task) => `Due: ${said(task)}${rest(1)}`);
  return linesPart("due", `Due, as of ${localDay(now)}${rest(MAX_DUE)}:`, lines, { notice });
}
