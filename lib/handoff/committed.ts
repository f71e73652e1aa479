import type { Deadline } from "../platform/deadline.ts";
import type { Repository } from "../platform/git_folder.ts";
import { isInside, withSlashes } from "../platform/paths.ts";
import { runGit } from "../platform/run_git.ts";
import { statedTime } from "./age.ts";

/**
 * When a handoff that states no date was last committed, if it is unchanged since. A clone, a
 * pull or a new worktree renews its file's time. `file` is its real path.
 */
export async function committedAt(
  repository: Repository | undefined,
  file: string,
  text: string,
  deadline: Deadline,
): Promise<number | undefined> {
  if (!repository || !text || !isInside(repository.root, file) || statedTime(text)) {
    return undefined;
  }
  const path = withSlashes(file.slice(repository.root.length + 1));
  // The text is compared here, because `git status` would run the repository's filters.
  const [time, blob] = await Promise.all([
    runGit(repository, ["log", "-1", "--format=%ct", "--", `:(literal)${path}`], deadline),
    runGit(repository, ["cat-file", "blob", `HEAD:${path}`], deadline),
  ]);
  if (typeof time === "string" || typeof blob === "string" || blob.code) return undefined;
  const plain = (text: string): string => text.replace(/\r\n?/g, "\n").trim();
  return plain(blob.out) === plain(text) && Number(time.out) * 1000 || undefined;
}
