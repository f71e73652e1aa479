import { join, resolve } from "@std/path";
import { walk } from "../index/walk.ts";
import type { Deadline } from "../platform/deadline.ts";
import { modifiedAt, realPath } from "../platform/files.ts";
import { ancestors, gitStatus, type Repository, runGit } from "../platform/git.ts";
import { isInside } from "../platform/paths.ts";
import type { Project } from "../projects/project.ts";
import { activeProjects } from "./active.ts";
import type { Context } from "./context.ts";
import type { Activity } from "./transcript.ts";
import { isOthersProject } from "./work.ts";

/** An absolute path, and when it changed by the real clock. */
export interface FileChange {
  path: string;
  at: number;
}

const MAX_ENTRIES = 20_000;

/** Editors and hosts write here by themselves. */
const TOOL_FOLDERS = /(?:^|\/)\.(?:obsidian|trash|claude|codex|gemini)\//;

/**
 * The files below a folder that changed since a time, without hidden ones and `node_modules`.
 * A folder stands for a file that was removed from it or renamed, since that leaves no time.
 */
export function changedInFolder(root: string, since: number, deadline: Deadline): FileChange[] {
  const changes: FileChange[] = [];
  let seen = 0;
  for (const { folder, entries } of walk(root)) {
    let explained = false;
    for (const { name, isFile } of entries) {
      if (name[0] === "." || name === "node_modules") continue;
      if (++seen > MAX_ENTRIES || deadline() <= 0) return changes;
      const path = join(root, folder, name);
      const at = modifiedAt(path);
      if (at < since) continue;
      explained = true;
      if (isFile) changes.push({ path, at });
    }
    const at = explained ? 0 : modifiedAt(join(root, folder));
    if (at >= since) changes.push({ path: join(root, folder), at });
  }
  return changes;
}

/** A file that is gone changed when the folder that held it did. */
function changedAt(path: string): number {
  return modifiedAt(path) || ancestors(path).map(modifiedAt).find(Boolean) || 0;
}

/**
 * The files of a repository that changed since a time, whether they have been committed or not.
 * Git is asked because it knows what is ignored and what was removed. Undefined if it fails.
 */
export async function changedInRepository(
  repository: Repository,
  since: number,
  deadline: Deadline,
): Promise<FileChange[] | undefined> {
  const names = ["-z", "--no-renames"];
  const recent = ["-50", `--since=${new Date(since).toISOString()}`, "--name-only", "--format="];
  const [status, log] = await Promise.all([
    gitStatus(repository, deadline, [...names, "--untracked-files=all"]),
    runGit(repository, ["log", ...recent, ...names], deadline),
  ]);
  if (typeof status === "string" || status.code) return undefined;
  const uncommitted = status.out.split("\0").slice(1).map((line) => line.slice(3));
  const committed = typeof log === "string" ? [] : log.out.split("\0");
  return [...new Set([...uncommitted, ...committed])]
    .filter((name) => name && !TOOL_FOLDERS.test(name)).slice(0, MAX_ENTRIES)
    .map((name) => join(repository.root, name))
    .map((path) => ({ path, at: changedAt(path) }))
    .filter(({ at }) => at >= since);
}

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
  const deepestFirst = ctx.catalog.all()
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
