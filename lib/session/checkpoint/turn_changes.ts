import { join, resolve } from "@std/path";
import type { Project } from "../../config/types.ts";
import { modifiedAt, realPath } from "../../platform/files.ts";
import { isInside } from "../../platform/paths.ts";
import { MINUTE } from "../../text/durations.ts";
import { activeProjects } from "../active.ts";
import type { Context } from "../context.ts";
import { isOthersProject, statedHandoffTime } from "../unsaved_work.ts";
import { changedInFolder, changedInRepository, type FileChange } from "./changed_files.ts";
import type { Activity } from "./read_transcript.ts";

/** A change that this session made. */
export interface TurnChange extends FileChange {
  /** The transcript names the file. Any other change is known only by its time. */
  byTool: boolean;
  /** The projects whose work it is. */
  projects: Project[];
  /** It lies in the folder of one of them, so no other handoff covers it. */
  inProject: boolean;
}

/** The files that changed since a time in the active projects and the work folder. */
async function scan(ctx: Context, since: number): Promise<FileChange[]> {
  const { places: { vault, work, repository, home, stateRoot }, deadline } = ctx;
  const inRepository = repository && changedInRepository(repository, since, deadline);
  const inProjects = activeProjects(ctx).flatMap(({ path }) => {
    if (!path) return [];
    const [full, isNote] = [join(vault!, path), /\.md$/i.test(path)];
    return isNote ? [{ path: full, at: modifiedAt(full) }] : changedInFolder(full, since, deadline);
  });
  // Most of what changes in the home folder is no session's doing.
  const isHome = isInside(work, realPath(home ?? "") ?? "");
  const inWork = await inRepository ?? (isHome ? [] : changedInFolder(work, since, deadline));
  return [...inProjects, ...inWork]
    .filter(({ path, at }) => at >= since && path !== work && !isInside(stateRoot, path));
}

/** Handoffs and their history are a record of work, and not work. */
function isHandoffFile(path: string): boolean {
  return /[\\/]_sessions(?:[\\/]|$)|[\\/]_last-session\.md$/i.test(path);
}

/**
 * The changes of a turn, the latest last. `edits` are those that the transcript names. If
 * `scanFrom` is set, the disk is searched for what commands and subagents changed since then.
 */
export async function turnChanges(
  ctx: Context,
  edits: Activity["edits"],
  scanFrom: number | undefined,
): Promise<TurnChange[]> {
  const found = new Map<string, FileChange & { byTool: boolean }>();
  for (const change of scanFrom ? await scan(ctx, scanFrom) : []) {
    found.set(change.path, { ...change, byTool: false });
  }
  for (const edit of edits) {
    const given = resolve(ctx.cwd, edit.path.slice(0, 1000));
    const path = realPath(given) ?? given;
    const at = Math.max(edit.at ?? 0, found.get(path)?.at ?? 0) || modifiedAt(path) || Date.now();
    found.set(path, { path, at, byTool: true });
  }
  if (!found.size) return [];

  const active = activeProjects(ctx);
  const isActive = (project: Project): boolean => active.some(({ id }) => id === project.id);
  const deepestFirst = ctx.catalog.projects()
    .flatMap((project) =>
      project.path ? [{ project, root: join(ctx.places.vault!, project.path) }] : []
    )
    .sort((a, b) => b.root.length - a.root.length);
  return [...found.values()].filter(({ path }) => !isHandoffFile(path)).flatMap((change) => {
    const around = deepestFirst.filter(({ root }) => isInside(root, change.path))
      .map(({ project }) => project);
    const [nearest, ...parents] = around;
    if (!nearest) return { ...change, projects: active, inProject: false };
    // Of two sessions at once, each sees the other's changes on the disk.
    const isOthers = !change.byTool && !isActive(nearest) &&
      isOthersProject(ctx, nearest.id, scanFrom!);
    const projects = [nearest, ...parents.filter(isActive)];
    return isOthers ? [] : { ...change, projects, inProject: true };
  }).sort((a, b) => a.at - b.at);
}

/**
 * When the project's handoff was saved, if that was since `since`; otherwise 0. The session may
 * not know of it: an agent can write one by hand, and a sandbox can keep `handoff` from our state.
 */
export function handoffSavedSince(
  { places: { vault }, now }: Pick<Context, "now" | "places">,
  project: Project,
  since: number,
): number {
  const path = project.handoff;
  const modified = path ? modifiedAt(join(vault!, path)) : 0;
  const elapsed = Date.now() - since;
  if (modified < since || modified > Date.now()) return 0;
  // Ticking a box or a sync changes the file too, but not the time that it states.
  return (statedHandoffTime(vault!, project) ?? now) > now - elapsed - MINUTE ? modified : 0;
}
