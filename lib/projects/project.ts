import { basename, dirname, join } from "@std/path";
import type { MappingValues } from "../config/fields.ts";
import { HANDOFF_NOTE, HISTORY_FOLDER, noteName } from "../notes/names.ts";
import { listFolder } from "../platform/files.ts";
import { ancestors } from "../platform/git.ts";
import { childPath, isInside, lastPart, parentPath, withSlashes } from "../platform/paths.ts";
import type { Places } from "../platform/places.ts";
import { oneLine } from "../text/format.ts";

/**
 * Something with an identity, a handoff and a history: what was found of it, with its mapping's
 * keys on top. Paths are from the vault, with forward slashes, and spelled as on disk.
 */
export interface Project extends Omit<MappingValues, "id" | "name" | "label"> {
  /** It stays with the project wherever that moves, and is never given to another. */
  id: string;
  name: string;
  label: string;
  /** "" is the vault's root; null, a project that has no folder. */
  folder: string | null;
  /** Its folder, or its note if it is a single note. */
  path: string | null;
  /** Its main note, if it has one. */
  note: string | null;
  /** Its handoff, whether or not that exists yet. A work folder's is a full path. */
  handoff: string | null;
  /** The code that its main note names: folders, and remotes as `host/owner/name`. */
  repos: string[];
  /** Its mapping lists keywords, so its owner has said which words mean it. */
  listsKeywords: boolean;
  /** It is done or archived: not listed or routed to, but it can still be named. */
  finished: boolean;
  /** Its `path` was on the disk when the projects were last looked for. */
  present: boolean;
  /** It was private, and the note with the mark is gone. It stays so until it has a main note again. */
  lostMark?: boolean;
  /** The paths that it has had before. */
  former: string[];
}

/** The paths that belong to a project. */
export type Extent = Pick<Project, "path" | "note" | "handoff">;

/** Where a project keeps its handoff if it cannot have the one of a folder. */
export function handoffBelow(folder: string, name: string): string {
  return childPath(folder, `${HISTORY_FOLDER}/${name}/${HANDOFF_NOTE}`);
}

/** The folder `_sessions/NAME` in which a path lies, if it lies in one. */
export function ownFolderOf(path: string): string | undefined {
  const parts = path.split("/");
  const at = parts.indexOf(HISTORY_FOLDER);
  return at >= 0 && at < parts.length - 2 ? parts.slice(0, at + 2).join("/") : undefined;
}

/** The folder of a handoff's history. A state file of the owner's has one named after it. */
export function historyFolder(handoff: string): string {
  const [folder, name] = [parentPath(handoff), lastPart(handoff)];
  if (lastPart(parentPath(folder)) === HISTORY_FOLDER) return folder;
  const shared = childPath(folder, HISTORY_FOLDER);
  return name.toLowerCase() === HANDOFF_NOTE ? shared : `${shared}/${noteName(name)}`;
}

/** The folders and notes that hold all of a project: its notes, its handoff and its history. */
export function rootsOf({ path, note, handoff }: Extent): string[] {
  // A project at the vault's root would otherwise own every note.
  const roots = [path, note, handoff, handoff && historyFolder(handoff)];
  return [...new Set(roots.filter((root): root is string => !!root))];
}

export function contains(extent: Extent, path: string): boolean {
  return rootsOf(extent).some((root) => isInside(root, path, "/"));
}

/** A path that the project had before it moved, as it is now. Any other path stays. */
export function followPath(
  { path, former }: Pick<Project, "path" | "former">,
  old: string,
): string {
  const from = former.findLast((each) => isInside(each, old, "/"));
  return from && path ? path + old.slice(from.length) : old;
}

/** The id of the project that a work folder is by itself. A repository's worktrees share it. */
export function workFolderId({ checkout }: Pick<Places, "checkout">): string {
  return `/${withSlashes(checkout)}`;
}

export function isWorkFolderId(id: string): boolean {
  return id[0] === "/";
}

/** What an output calls a project by. A work folder's id is a path, and for bookkeeping only. */
export function shownId({ id, name }: Project): string {
  return isWorkFolderId(id) ? name : id;
}

/** A project with nothing but an id, on which the others are built. */
export function bareProject(id: string): Project {
  const lists = { keywords: [], patterns: [], context: [], suggestSkills: [], former: [] };
  const links = { dirs: [], remotes: [], branches: [], channels: [], repos: [] };
  const paths = { folder: null, path: null, note: null, handoff: null, signals: null };
  const flags = {
    loadChildren: false,
    auto: true,
    finished: false,
    present: false,
    listsKeywords: false,
  };
  return { id, name: id, label: id, priority: 1, ...lists, ...links, ...paths, ...flags };
}

export const SESSION_CONTEXT = ".claude/session-context.md";

/**
 * The full path of the nearest file at `path`, with its name in any letter case, from the launch
 * folder up to the work folder. One that iCloud has evicted counts.
 */
export function findNearest(
  { launch, work }: Pick<Places, "launch" | "work">,
  path: string,
): string | undefined {
  const wanted = basename(path);
  for (const above of ancestors(launch).filter((folder) => isInside(work, folder))) {
    const folder = join(above, dirname(path));
    const names = listFolder(folder).map(({ name }) => name.replace(/^\.(.+)\.icloud$/, "$1"))
      .filter((name) => name.toLowerCase() === wanted.toLowerCase()).sort();
    const name = names.includes(wanted) ? wanted : names[0];
    if (name) return join(folder, name);
  }
}

/**
 * The work folder as a project. It is in no catalog, and its handoff lies in the folder. A worktree
 * that has none uses its repository's, which will outlive it.
 */
export function workFolderProject(places: Places, handoffFile: string): Project {
  const { checkout, work } = places;
  const name = oneLine(basename(checkout));
  const within = (folders: Pick<Places, "launch" | "work">): string | undefined =>
    findNearest(folders, handoffFile) ?? findNearest(folders, SESSION_CONTEXT);
  const handoff = within(places) ??
    (checkout !== work && within({ launch: checkout, work: checkout }) ||
      join(checkout, handoffFile));
  return { ...bareProject(workFolderId(places)), name, label: name, handoff };
}
