import type { Context } from "../journal/context.ts";
import type { NoteFile } from "../notes/file.ts";
import { handoffWrittenAt, statedTime } from "../notes/written_at.ts";
import { readText } from "../platform/files.ts";
import { type Repository, runGit } from "../platform/git.ts";
import { isInside, withSlashes } from "../platform/paths.ts";
import { type Places, vaultRepository } from "../platform/places.ts";

/** The work folder's repository or the vault's, whichever the file lies in. */
export function repositoryOf(places: Places, file: string): Repository | undefined {
  return [places.repository, vaultRepository(places)].find((each) =>
    each && isInside(each.root, file)
  );
}

/**
 * When a handoff was last committed, if it is unchanged since. A clone, a pull or a new worktree
 * renews its file's time. `file` is its real path.
 */
export async function committedAt(
  { places, deadline }: Context,
  file: string,
): Promise<number | undefined> {
  const text = readText(file);
  const repository = text && !statedTime(text) && repositoryOf(places, file);
  if (!repository) return undefined;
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

/** When a handoff was written. Git dates one that states no date, which needs the `run` grant. */
export async function savedAt(
  ctx: Context,
  { real, text = "", modified }: NoteFile & { text?: string },
): Promise<number> {
  return !statedTime(text) && await committedAt(ctx, real) || handoffWrittenAt(text, modified);
}
