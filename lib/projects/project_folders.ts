import { CONTEXT_NOTE } from "../config/types.ts";
import { NO_DEADLINE } from "../platform/deadline.ts";
import { VaultFiles } from "../vault/walk.ts";
import { isSetAside } from "../vault/set_aside.ts";

/** A folder that holds a `_context.md`. Paths are from the vault, and "" is its root. */
export interface ProjectFolder {
  folder: string;
  /** The `_context.md`, in the letter case that it has. */
  note: string;
  signals?: string;
}

function parent(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** The vault's project folders, parents first. Links, templates and archives are left out. */
export function findProjectFolders(vault: string): ProjectFolder[] {
  const paths = new VaultFiles(vault).walk(
    NO_DEADLINE,
    (folder) => isSetAside(folder) || folder.endsWith("_sessions"),
  ).notes.map(({ path }) => path);
  const named = (name: string): string[] =>
    paths.filter((path) => `/${path.toLowerCase()}`.endsWith(`/${name}`));
  const projects = new Map<string, ProjectFolder>(
    named(CONTEXT_NOTE).sort().map((note) => [parent(note), { folder: parent(note), note }]),
  );
  for (const path of named("signals.md")) {
    // Signals lie beside the note, or in a subfolder that is no project, such as `Stats`.
    const project = projects.get(parent(path)) ?? projects.get(parent(parent(path)));
    if (project) project.signals ??= path;
  }
  return [...projects.values()].sort((a, b) => a.folder < b.folder ? -1 : 1);
}
