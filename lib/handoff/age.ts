import type { Project } from "../config/fields.ts";
import type { Context } from "../journal/context.ts";
import { recentSessions } from "../journal/journal.ts";
import { readWorked } from "../journal/old_history.ts";
import { locateNote, readNote } from "../notes/file.ts";
import { handoffWrittenAt, statedTime } from "../notes/written_at.ts";
import type { Deadline } from "../platform/deadline.ts";
import { type Repository, runGit } from "../platform/git.ts";
import { isInside, withSlashes } from "../platform/paths.ts";
import { vaultRepository } from "../platform/places.ts";
import { projectsWithIds } from "../projects/catalog.ts";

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

/** When the project's handoff was written, if it has one. */
export function handoffTime(vault: string, project: Project): number | undefined {
  const path = project.handoff;
  const file = path ? locateNote(vault, path) : "missing";
  if (typeof file === "string") return undefined;
  return handoffWrittenAt(readNote(file, 4096) ?? "", file.modified);
}

/** Like `handoffTime`, but git dates one that states no date. Needs the `run` grant. */
export async function handoffSavedAt(
  { places, deadline }: Context,
  project: Project,
): Promise<number | undefined> {
  const path = project.handoff;
  const file = path ? locateNote(places.vault!, path) : "missing";
  if (typeof file === "string") return undefined;
  const text = readNote(file) ?? "";
  return await committedAt(vaultRepository(places), file.real, text, deadline) ??
    handoffWrittenAt(text, file.modified);
}

/** The projects last worked on, by local state or the vault's handoffs, whichever is newer. */
export function lastWorkedProjects(
  { places, catalog, policy }: Context,
): Project[] {
  let latest = { at: 0, projects: [] as Project[] };
  const offer = (at: number | undefined, projects: Project[]): void => {
    projects = projects.filter((project) => policy.mayLoad(project, "linked"));
    if (at && at > latest.at && projects.length) latest = { at, projects };
  };
  const stored = readWorked(places);
  // Version 0.1 kept this in each session's file.
  const entries = stored.length
    ? stored
    : [...recentSessions(places.state)].flatMap((session) => session.get("worked") ?? []);
  for (const { ids, work, at } of entries) {
    if (policy.seesVault || work === places.work) offer(at, projectsWithIds(catalog, ids));
  }
  if (places.vault && policy.seesVault) {
    for (const project of catalog.projects()) offer(handoffTime(places.vault, project), [project]);
  }
  return latest.projects;
}
