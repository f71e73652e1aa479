import { CONTEXT_NOTE, HANDOFF_NOTE, type Project } from "../config/fields.ts";
import { locateNote, readNote } from "../notes/file.ts";
import { mayBePrivate } from "../notes/private_mark.ts";
import { childPath, HISTORY_FOLDER, parentPath } from "../platform/paths.ts";
import type { ProjectScope } from "../projects/catalog.ts";

/** The paths that belong to a project. */
export type Extent = Pick<Project, "path" | "note" | "handoff">;

/** The path itself, then each folder above it, ending with the vault's root, "". */
function upwards(path: string): string[] {
  return path ? [path, ...upwards(parentPath(path))] : [""];
}

/** The files and folders that hold all of a project: its notes, its handoff and its history. */
function rootsOf({ path, note, handoff }: Extent): string[] {
  const folder = parentPath(handoff ?? "");
  const history = /(?:^|\/)_sessions\//.test(folder) ? folder : childPath(folder, HISTORY_FOLDER);
  // A project at the vault's root covers the whole vault only if its note is a _context.md.
  const own = path === "" && note?.toLowerCase() !== CONTEXT_NOTE ? null : path;
  return [own, note, handoff, handoff && history].filter((root) => root !== null);
}

export function contains(extent: Extent, path: string): boolean {
  const roots = rootsOf(extent);
  return upwards(path).some((above) => roots.includes(above));
}

/** The handoff of which a path is the history, or else the path itself. */
export function handoffBehind(path: string): string {
  const folder = parentPath(path);
  if (/(?:^|\/)_sessions$/.test(folder)) return childPath(parentPath(folder), HANDOFF_NOTE);
  return folder.split("/").includes(HISTORY_FOLDER) ? childPath(folder, HANDOFF_NOTE) : path;
}

/** The scopes by their own path, and by their handoff's folder if that lies elsewhere. */
function placeScopes(scopes: ProjectScope[]): Map<string, ProjectScope[]> {
  const byPlace = new Map<string, ProjectScope[]>();
  const add = (place: string, scope: ProjectScope) =>
    byPlace.get(place)?.push(scope) ?? byPlace.set(place, [scope]);
  for (const scope of scopes) {
    add(scope.path, scope);
    if (scope.handoff && !scope.handoff.startsWith(`${scope.path}/`)) {
      add(parentPath(scope.handoff), scope);
    }
  }
  return byPlace;
}

/**
 * Finds the private marks that bear on a path. It reads them from the disk, each once, so that no
 * cache can show what was marked a moment ago. Paths are from the vault.
 */
export class Marks {
  private marked = new Map<string, boolean>();
  private byPlace?: Map<string, ProjectScope[]>;

  constructor(private vault: string | undefined, private scopes: () => ProjectScope[]) {}

  /** Empty where the vault has no such note, and undefined where it cannot be read. */
  textOf(path: string): string | undefined {
    const file = this.vault ? locateNote(this.vault, path) : "missing";
    return typeof file === "string" ? "" : readNote(file);
  }

  /** A note that is there but cannot be read counts as marked. */
  isMarked(path: string): boolean {
    let marked = this.marked.get(path);
    if (marked === undefined) {
      const text = this.textOf(path);
      this.marked.set(path, marked = text === undefined || mayBePrivate(text));
    }
    return marked;
  }

  /** The known projects that contain the path, the innermost first. It reads no note. */
  scopesOver(path: string): ProjectScope[] {
    const byPlace = this.byPlace ??= placeScopes(this.scopes());
    const near = new Set(upwards(path).flatMap((above) => byPlace.get(above) ?? []));
    return [...near].filter((scope) => contains(scope, path));
  }

  /** The private projects that contain the path, including any that the catalog has yet to see. */
  privateOver(path: string): Extent[] {
    const folders = upwards(path).filter((above) => !above.endsWith(".md"))
      .map((folder) => ({ path: folder, note: childPath(folder, CONTEXT_NOTE), handoff: null }));
    return [...this.scopesOver(path), ...folders].filter(({ note }) => note && this.isMarked(note));
  }

  /** The project is marked, or lies in one that is. */
  isPrivate(project: Extent & Pick<Project, "private">): boolean {
    const { path, note } = project;
    return project.private || !!note && this.isMarked(note) ||
      path !== null && this.privateOver(path).length > 0;
  }
}
