import { savedAt } from "../handoff/age.ts";
import type { Context } from "../journal/context.ts";
import { unsavedWork, type Work } from "../journal/work.ts";
import { standingOf } from "../notes/standing.ts";
import { type Project, rootsOf } from "../projects/project.ts";
import type { Shown } from "../reader/reader.ts";
import type { View } from "../reader/view.ts";
import { type DueTask, overdueTasks, recentFirst } from "../search/activity.ts";
import { localDay } from "../text/dates.ts";

/** Where one project stands. */
export interface ProjectStatus {
  project: Project;
  /** When its handoff was written, if it has one. */
  handoffAt?: number;
  /** What its handoff, or else its main note, says of its status, or "". */
  status: string;
  /** From its handoff, else from its main note. */
  next: string[];
  /** The open items of its handoff that are not next actions. */
  otherOpen: string[];
  overdue: DueTask[];
  unsaved: Work[];
}

async function statusOf(ctx: Context, view: View, project: Project): Promise<ProjectStatus> {
  const read = (path: string | null): Shown | undefined =>
    path ? ctx.reader.read(path, project.context.includes(path)) : undefined;
  const handoff = read(project.handoff);
  const handoffAt = handoff?.text ? await savedAt(ctx, handoff) : undefined;
  const standing = handoffAt
    ? standingOf(handoff!.text!, localDay(handoffAt))
    : standingOf(read(project.note)?.text ?? "");
  const overdue = overdueTasks(view, rootsOf(project));
  return { project, handoffAt, ...standing, overdue, unsaved: unsavedWork(ctx, project) };
}

/** Where the projects stand, the recently active first. */
export async function projectStatuses(
  ctx: Context,
  view: View,
  projects: Project[],
): Promise<ProjectStatus[]> {
  const statuses: ProjectStatus[] = [];
  for (const project of recentFirst(ctx, view, projects)) {
    statuses.push(await statusOf(ctx, view, project));
  }
  return statuses;
}
