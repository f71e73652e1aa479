import type { Project } from "../config/types.ts";
import { projectsWithIds } from "../projects/catalog.ts";
import type { Context } from "../session/context.ts";
import { recentSessions } from "../session/find.ts";
import { readWorked } from "../session/last_worked.ts";
import { vaultRepository } from "../vault/places.ts";
import { locateNote, readNote } from "../vault/read_note.ts";
import { handoffWrittenAt } from "./age.ts";
import { committedAt } from "./committed.ts";

/** When the project's handoff was written, if it has one. */
export function handoffTime(vault: string, project: Project): number | undefined {
  const path = project.handoff;
  const file = path ? locateNote(vault, path) : "missing";
  if (typeof file === "string") return undefined;
  return handoffWrittenAt(readNote(file, 4096) ?? "", file.modified);
}

/** Like `handoffTime`, but git dates one that states no date. Needs the `run` grant. */
export async function handoffSavedAt(
  { places, deadline }: Pick<Context, "deadline" | "places">,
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
  { places, catalog, policy }: Pick<Context, "catalog" | "places" | "policy">,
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
