import type { Project } from "../config/fields.ts";
import { committedAt } from "../handoff/age.ts";
import type { Context } from "../journal/context.ts";
import { type UnsavedWork, unsavedWork } from "../journal/work.ts";
import { locateNote, type NoteFile, readNote } from "../notes/file.ts";
import { splitFrontmatter } from "../notes/frontmatter.ts";
import { allBlocks, readMarkdown } from "../notes/markdown.ts";
import { statedStatus } from "../notes/standing.ts";
import { parseTask } from "../notes/tasks.ts";
import { plainLine } from "../notes/text.ts";
import { readHandoff } from "../notes/work/read.ts";
import { handoffWrittenAt } from "../notes/written_at.ts";
import { vaultRepository } from "../platform/places.ts";
import { type DueTask, lastActivity, overdueTasks } from "../search/activity.ts";
import { rootsOf, type View } from "../search/view.ts";
import { localDay } from "../text/dates.ts";
import { clip, oneLine } from "../text/format.ts";

/** Where one project stands. */
export interface ProjectStatus {
  project: Project;
  /** When its handoff was written, if it has one. */
  handoffAt?: number;
  /** What its main note says of its status, or "". It is read only where there is no handoff. */
  status: string;
  /** From its handoff, else from its main note. */
  next: string[];
  /** The open items of its handoff that are not next actions. */
  otherOpen: string[];
  overdue: DueTask[];
  unsaved: UnsavedWork[];
  /** When anything of it last changed, or 0. */
  activeAt: number;
}

function readShown(
  { places, policy }: Context,
  path: string | null | undefined,
): { text: string; original: string; file: NoteFile } | undefined {
  const file = path ? locateNote(places.vault!, path) : "missing";
  const text = typeof file === "string" ? undefined : readNote(file);
  if (typeof file === "string" || !text || !policy.mayShowNote(file.path, text)) return undefined;
  return { text: policy.clean(text, file.path), original: text, file };
}

/** A passage's lines as plain text, without its headings and finished tasks. */
function plainLines(passage: string): string[] {
  return passage.split("\n").flatMap((line) => {
    const task = parseTask(line);
    const text = task ? task.open && task.text : !/^\s*#/.test(line) && plainLine(line);
    return text ? clip(oneLine(text), 300) : [];
  });
}

function fromMainNote(text: string): Pick<ProjectStatus, "status" | "next"> {
  const note = splitFrontmatter(text);
  const blocks = readMarkdown(note.body);
  const { status, next } = statedStatus(note, blocks);
  const lines = note.body.split("\n");
  const tasks = allBlocks(blocks).filter(({ type }) => type === "item")
    .map(({ start }) => lines[start]!).filter(parseTask);
  return { status: plainLines(status)[0] ?? "", next: plainLines(next || tasks.join("\n")) };
}

async function statusOf(ctx: Context, view: View, project: Project): Promise<ProjectStatus> {
  const handoff = readShown(ctx, project.handoff);
  const repository = vaultRepository(ctx.places);
  const handoffAt = handoff &&
    (await committedAt(repository, handoff.file.real, handoff.original, ctx.deadline) ??
      handoffWrittenAt(handoff.original, handoff.file.modified));
  const open = handoff ? readHandoff(handoff.text, localDay(handoffAt!)).open : [];
  const texts = (isNext: boolean): string[] =>
    open.filter(({ kind }) => (kind === "next") === isNext).map(({ text }) => text);
  const stated = handoff
    ? { status: "", next: texts(true) }
    : fromMainNote(readShown(ctx, project.note)?.text ?? "");
  const unsaved = unsavedWork(ctx, project);
  const roots = rootsOf(project);
  return {
    project,
    handoffAt,
    ...stated,
    otherOpen: texts(false),
    overdue: overdueTasks(view, roots),
    unsaved,
    activeAt: Math.max(handoffAt ?? 0, unsaved[0]?.at ?? 0, lastActivity(view, roots)),
  };
}

/** Where the projects stand, the recently active first. */
export async function projectStatuses(
  ctx: Context,
  view: View,
  projects: Project[],
): Promise<ProjectStatus[]> {
  const statuses: ProjectStatus[] = [];
  for (const project of projects) statuses.push(await statusOf(ctx, view, project));
  return statuses.sort((a, b) => b.activeAt - a.activeAt);
}
