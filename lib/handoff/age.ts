// What git knows of a handoff: when it was written, by whom, and what has happened since.

import type { Context } from "../journal/context.ts";
import type { NoteFile } from "../notes/file.ts";
import { handoffWrittenAt, statedTime } from "../notes/written_at.ts";
import { readText } from "../platform/files.ts";
import { askGit, type Repository } from "../platform/git.ts";
import { isInside, withSlashes } from "../platform/paths.ts";
import { type Places, vaultRepository } from "../platform/places.ts";
import { lazy } from "../text/collections.ts";

/** The work folder's repository or the vault's, whichever the file lies in. */
export function repositoryOf(places: Places, file: string): Repository | undefined {
  return [places.repository, vaultRepository(places)].find((each) =>
    each && isInside(each.root, file)
  );
}

/** The last commit that changed a file. */
export interface LastCommit {
  id: string;
  at: number;
  /** The file is still as that commit left it. */
  isCurrent: boolean;
  /** Its author's name, if git knows that it is not the user. */
  otherAuthor?: string;
  /** The file before its last change, committed or not. */
  before(): Promise<string | undefined>;
}

/** `file` is a real path. Needs the `run` grant. */
export async function lastCommit(
  { places, deadline }: Context,
  file: string,
): Promise<LastCommit | undefined> {
  const repository = repositoryOf(places, file);
  if (!repository) return undefined;
  const git = (...args: string[]) => askGit(repository, args, deadline);
  const path = withSlashes(file.slice(repository.root.length + 1));
  // The text is compared here, because `git status` would run the repository's filters.
  const [log, blob, user = ""] = await Promise.all([
    git("log", "-1", "--format=%H%n%ct%n%an%n%ae", "--", `:(literal)${path}`),
    git("cat-file", "blob", `HEAD:${path}`),
    git("config", "--get-regexp", "^user\\.(name|email)$"),
  ]);
  if (!log || blob === undefined) return undefined;
  const [id = "", time, name = "", email = ""] = log.split("\n");
  const plain = (text: string): string => text.replace(/\r\n?/g, "\n").trim();
  const isCurrent = plain(blob) === plain(readText(file) ?? "");
  const known: string[] = user.toLowerCase().match(/(?<=^\S+ ).+/gm) ?? [];
  const isOther = known.length && ![name, email].some((each) => known.includes(each.toLowerCase()));
  return {
    id,
    at: Number(time) * 1000,
    isCurrent,
    otherAuthor: isCurrent && isOther ? name : undefined,
    before: lazy(async () => isCurrent ? await git("cat-file", "blob", `${id}^:${path}`) : blob),
  };
}

/**
 * When a handoff that states no date was last committed, if it is unchanged since. A clone, a pull
 * or a new worktree renews its file's time.
 */
export async function committedAt(ctx: Context, file: string): Promise<number | undefined> {
  const text = readText(file);
  const commit = text && !statedTime(text) ? await lastCommit(ctx, file) : undefined;
  return commit?.isCurrent ? commit.at : undefined;
}

/** When a handoff was written. Git dates one that states no date, which needs the `run` grant. */
export async function savedAt(
  ctx: Context,
  { real, text = "", modified }: NoteFile & { text?: string },
): Promise<number> {
  return !statedTime(text) && await committedAt(ctx, real) || handoffWrittenAt(text, modified);
}

/**
 * How many commits have come since a handoff was written at `commit`, without `holder`, the one
 * that holds it. If that commit is not in this history, they are counted from its time.
 */
export async function commitsSince(
  { places: { repository }, deadline }: Context,
  { commit, at }: { commit?: string; at: number },
  holder: string | undefined,
): Promise<{ since: number; isAncestor: boolean } | undefined> {
  const list = async (...args: string[]): Promise<string[] | undefined> =>
    (await askGit(repository!, ["rev-list", "--left-right", ...args, "--"], deadline))
      ?.split("\n").filter(Boolean);
  const between = commit ? await list(`${commit}...HEAD`) : undefined;
  const isAncestor = !!between?.every((line) => line[0] === ">");
  const later = isAncestor
    ? between
    : await list(`--since=${new Date(at + 1000).toISOString()}`, "HEAD");
  return later && { since: later.filter((line) => line.slice(1) !== holder).length, isAncestor };
}
