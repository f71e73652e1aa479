import type { Project } from "../config/fields.ts";

/** The part of the vault that a project covers, for deciding what is private. */
export interface ProjectScope {
  /** Null for a project that is not listed: finished, ignored, or unmapped without `discover`. */
  id: string | null;
  /** Its folder, or its single note. */
  path: string;
  note: string | null;
  handoff: string | null;
  /** It has `auto: false`, or its main note was private when the projects were last looked for. */
  manual: boolean;
}

/** The vault's projects. */
export interface Catalog {
  /** Changes whenever any project does, so caches that derive from the projects can key on it. */
  stamp: string;
  size: number;
  project(id: string): Project | undefined;
  /** All of them. `prompt` avoids this call, because its cost grows with the vault. */
  projects(): Project[];
  /** Only those that are linked to a folder, a repository, a branch or a chat. */
  linked(): Project[];
  scopes(): ProjectScope[];
}

/** The projects with these ids, less any that the vault no longer has. */
export function projectsWithIds(catalog: Catalog, ids: string[]): Project[] {
  return ids.flatMap((id) => catalog.project(id) ?? []);
}
