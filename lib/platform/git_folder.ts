import { dirname, join, resolve } from "@std/path";
import { readText, realPath, stat } from "./files.ts";

export interface Repository {
  /** The top of the working tree. */
  root: string;
  /** Holds this working tree's HEAD and index. */
  gitDir: string;
  /** Holds the refs and config; differs from `gitDir` in a linked worktree. */
  commonDir: string;
}

/** The folder and each one above it, nearest first. */
export function ancestors(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestors(parent)];
}

/** Finds the repository around a folder from its files alone, since running git costs 5 ms. */
export function findRepository(folders: string[]): Repository | undefined {
  for (const root of folders) {
    const dotGit = join(root, ".git");
    const info = stat(dotGit);
    if (info?.isDirectory) return { root, gitDir: dotGit, commonDir: dotGit };
    const target = info && readText(dotGit)?.match(/^gitdir: *(.+)/)?.[1];
    const gitDir = target && realPath(resolve(root, target));
    // The sandbox will open this folder, so it has to be a git directory.
    if (!gitDir || !stat(join(gitDir, "HEAD"))) continue;
    const common = realPath(resolve(gitDir, readText(join(gitDir, "commondir"))?.trim() ?? "."));
    return { root, gitDir, commonDir: common && stat(join(common, "objects")) ? common : gitDir };
  }
}

/**
 * What HEAD names: a branch, or a commit when detached. Both are missing where the repository
 * keeps its refs in a reftable, which only git can read.
 */
export function readHead({ gitDir }: Repository): { branch?: string; commit?: string } {
  const head = readText(join(gitDir, "HEAD"))?.trim() ?? "";
  if (!head.startsWith("ref: refs/heads/")) {
    return /^[\da-f]{40,64}$/.test(head) ? { commit: head } : {};
  }
  const branch = head.slice(16);
  return branch === ".invalid" ? {} : { branch };
}

/** The branch and its commit, from the files alone. A branch with no commits has none. */
export function readPosition(repository: Repository): { branch?: string; commit?: string } {
  const head = readHead(repository);
  if (!head.branch || head.branch.includes("..")) return head;
  const ref = `refs/heads/${head.branch}`;
  let commit = readText(join(repository.commonDir, ref))?.trim();
  if (!commit) {
    const packed = readText(join(repository.commonDir, "packed-refs")) ?? "";
    const end = packed.indexOf(` ${ref}\n`);
    commit = end < 0 ? "" : packed.slice(packed.lastIndexOf("\n", end) + 1, end);
  }
  return /^[\da-f]{40,64}$/.test(commit) ? { ...head, commit } : head;
}
