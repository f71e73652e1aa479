import type { Project } from "../config/types.ts";

/** The vault's projects. */
export interface Catalog {
  /** Changes whenever any project does, so caches that derive from the projects can key on it. */
  stamp: string;
  size: number;
  /** The folders of the projects that load by `ctx` alone, each with a closing slash. */
  manualFolders: string[];
  project(id: string): Project | undefined;
  /** All of them. `prompt` avoids this call, because its cost grows with the vault. */
  projects(): Project[];
  /** Only those that are linked to a folder, a branch or a chat. */
  linked(): Project[];
}

/** The projects with these ids, less any that the vault no longer has. */
export function projectsWithIds(catalog: Catalog, ids: string[]): Project[] {
  return ids.flatMap((id) => catalog.project(id) ?? []);
}
