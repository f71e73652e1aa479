import { handoffPath, type Project } from "../config/types.ts";
import { recentSessions } from "../session/find.ts";
import { writtenAt } from "../vault/dates.ts";
import { splitFrontmatter } from "../vault/frontmatter.ts";
import { locateNote, readNote } from "../vault/read_note.ts";
import type { Context } from "../session/context.ts";
import { projectsWithIds } from "../projects/catalog.ts";

/** When the project's handoff was written, if it has one. */
export function handoffTime(vault: string, project: Project): number | undefined {
  const path = handoffPath(project);
  const file = path ? locateNote(vault, path) : "missing";
  if (typeof file === "string") return undefined;
  return writtenAt(splitFrontmatter(readNote(file, 4096) ?? ""), file.modified);
}

/** The projects last worked on, by local state or the vault's handoffs, whichever is newer. */
export function lastWorkedProjects({ places, catalog }: Context): Project[] {
  let latest = { at: 0, projects: [] as Project[] };
  const offer = (at: number | undefined, projects: Project[]): void => {
    projects = projects.filter(({ auto }) => auto);
    if (at && at > latest.at && projects.length) latest = { at, projects };
  };
  for (const session of recentSessions(places.state)) {
    const worked = session.get("worked");
    if (!worked || places.outside && worked.work !== places.work) continue;
    offer(worked.at, projectsWithIds(catalog, worked.ids));
  }
  if (places.vault && !places.outside) {
    for (const project of catalog.projects()) offer(handoffTime(places.vault, project), [project]);
  }
  return latest.projects;
}
