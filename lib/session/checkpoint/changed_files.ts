import { join } from "@std/path";
import type { Deadline } from "../../platform/deadline.ts";
import { listFolder, modifiedAt } from "../../platform/files.ts";
import { ancestors, type Repository } from "../../platform/git_folder.ts";
import { gitStatus, runGit } from "../../platform/run_git.ts";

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
  const folders = [root];
  let seen = 0;
  for (const folder of folders) {
    let explained = false;
    const entries = listFolder(folder)
      .filter(({ name }) => name[0] !== "." && name !== "node_modules");
    for (const { name, isFile, isDirectory } of entries) {
      if (++seen > MAX_ENTRIES || deadline() <= 0) return changes;
      const path = join(folder, name);
      if (isDirectory) folders.push(path);
      const at = modifiedAt(path);
      if (at < since) continue;
      explained = true;
      if (isFile) changes.push({ path, at });
    }
    const at = explained ? 0 : modifiedAt(folder);
    if (at >= since) changes.push({ path: folder, at });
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
