import { savedAt } from "../handoff/age.ts";
import type { Context } from "../journal/context.ts";
import { unsavedWork, type Work } from "../journal/work.ts";
import { splitBranches } from "../notes/branches.ts";
import { type Standing, standingOf } from "../notes/standing.ts";
import { workBranch } from "../platform/refs.ts";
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

/** Where a handoff stands, this branch first. What another branch says has that branch's name. */
function branchStanding({ places }: Context, whole: string, savedAt: number): Standing {
  const { main, parts } = splitBranches(whole);
  const branch = workBranch(places.repository);
  const all = [{ name: "", text: main, at: savedAt }, ...parts.sort((a, b) => b.at - a.at)]
    .sort((a, b) => +(b.name === branch) - +(a.name === branch))
    .map(({ name, text, at }) => {
      const { status, next, otherOpen } = standingOf(text, localDay(at));
      const named = (said: string) =>
        said && name && name !== branch ? `${said} (on ${name})` : said;
      return { status: named(status), next: next.map(named), otherOpen: otherOpen.map(named) };
    });
  return {
    status: all.find(({ status }) => status)?.status ?? "",
    next: all.flatMap(({ next }) => next),
    otherOpen: all.flatMap(({ otherOpen }) => otherOpen),
  };
}

/** What the project's handoff says, or else its main note. */
export async function projectStanding(
  ctx: Context,
  project: Project,
): Promise<Standing & Pick<ProjectStatus, "handoffAt">> {
  const read = (path: string | null): Shown | undefined =>
    path ? ctx.reader.read(path, project.context.includes(path)) : undefined;
  const handoff = read(project.handoff);
  const handoffAt = handoff?.text ? await savedAt(ctx, handoff) : undefined;
  const standing = handoffAt
    ? branchStanding(ctx, handoff!.text!, handoffAt)
    : standingOf(read(project.note)?.text ?? "");
  return { handoffAt, ...standing };
}

async function statusOf(
  ctx: Context,
  view: View | undefined,
  project: Project,
): Promise<ProjectStatus> {
  const overdue = view ? overdueTasks(view, rootsOf(project)) : [];
  return {
    project,
    ...await projectStanding(ctx, project),
    overdue,
    unsaved: unsavedWork(ctx, project),
  };
}

/** Where the projects stand, the recently active first. */
export async function projectStatuses(
  ctx: Context,
  view: View | undefined,
  projects: Project[],
): Promise<ProjectStatus[]> {
  const statuses: ProjectStatus[] = [];
  for (const project of view ? recentFirst(ctx, view, projects) : projects) {
    statuses.push(await statusOf(ctx, view, project));
  }
  return statuses;
}
