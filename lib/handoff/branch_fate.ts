// What git knows of the branches that a handoff has parts for.

import type { Context } from "../journal/context.ts";
import type { BranchLabel } from "../notes/branches.ts";
import { stat } from "../platform/files.ts";
import { askGit, type Repository } from "../platform/git.ts";
import { defaultBranch, readPosition, tipsOf, workBranch } from "../platform/refs.ts";
import { isWorkFolderId, type Project } from "../projects/project.ts";
import { DAY } from "../text/format.ts";
import { shortHash } from "../text/hash.ts";

export type BranchFate = "merged" | "gone";

/** After this long, a branch that the repository does not have is gone, wherever it was saved. */
const UNSEEN_MS = 30 * DAY;

/** Two machines may have their clones at the same path. */
function cloneOf({ commonDir }: Repository): string {
  return shortHash(`${commonDir} ${stat(commonDir)?.ino}`).slice(-6);
}

/** Whether the default branch has the commit. Undefined if git cannot tell. */
async function isInDefault(ctx: Context, commit: string | undefined): Promise<boolean | undefined> {
  const repository = ctx.places.repository!;
  const tips = tipsOf(repository, defaultBranch(repository) ?? "");
  if (!commit || !tips.length) return undefined;
  const args = ["rev-list", "-1", commit, "--not", ...tips, "--"];
  const lacking = await askGit(repository, args, ctx.deadline);
  return lacking === undefined ? undefined : !lacking;
}

/** The label for a save that is made now, unless it is made on the default branch or on none. */
export async function labelNow(ctx: Context): Promise<BranchLabel | undefined> {
  const { repository } = ctx.places;
  const name = workBranch(repository);
  if (!repository || !name || name === defaultBranch(repository)) return undefined;
  const commit = readPosition(repository).commit?.slice(0, 12);
  const unmerged = await isInDefault(ctx, commit) === false;
  return { name, at: ctx.now, commit, unmerged, clone: cloneOf(repository) };
}

/** Whether the branch has ended since it saved. In doubt it has not, nor while one is on it. */
export async function fateOf(
  ctx: Context,
  project: Project,
  { name, at, commit, unmerged, clone }: BranchLabel,
): Promise<BranchFate | undefined> {
  const { repository } = ctx.places;
  if (!repository || name === workBranch(repository)) return undefined;
  const [tip] = tipsOf(repository, name);
  const isOurs = clone === cloneOf(repository);
  // A branch that has no commits of its own is in the default branch too, and has only begun.
  const hasCommitted = async (): Promise<boolean> => {
    if (!isOurs || !tip || commit && tip.startsWith(commit)) return false;
    const args = ["log", "-g", "-1", "--format=%gs", `refs/heads/${name}`, "--"];
    return /^commit/.test(await askGit(repository, args, ctx.deadline) ?? "");
  };
  // Another repository of the same project may have a branch of this name.
  const commits = isOurs || !tip ? [tip ?? commit] : [tip, commit];
  if (unmerged || await hasCommitted()) {
    const found = await Promise.all(commits.map((each) => isInDefault(ctx, each)));
    if (found.every(Boolean)) return "merged";
  }
  const isLongUnseen = isWorkFolderId(project.id) && ctx.now - at > UNSEEN_MS;
  return !tip && (isOurs || isLongUnseen) ? "gone" : undefined;
}
