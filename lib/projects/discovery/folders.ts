import { join } from "@std/path";
import {
  CONTEXT_NOTE,
  isFinishedFolder,
  isGeneralFolder,
  isGroupFolder,
  isMainNoteName,
  isProjectWord,
  isTemplateName,
  mainNoteRank,
  nameKey,
  namesClients,
  namesExamples,
  namesProjects,
  noteName,
  plainName,
  standInsFor,
} from "../../notes/names.ts";
import type { Traits } from "../../notes/traits.ts";
import { listFolder, realPath, stat } from "../../platform/files.ts";
import { isInside, lastPart, parentPath } from "../../platform/paths.ts";
import type { Pointers } from "./pointers.ts";

/** A folder that has notes somewhere below it. */
export interface Folder {
  /** From the vault, whose own is "". */
  path: string;
  /** Its plain name. */
  name: string;
  parent?: Folder;
  folders: Folder[];
  /** The paths of the notes directly in it. */
  notes: string[];
}

function folderAt(all: Map<string, Folder>, path: string): Folder {
  if (all.has(path)) return all.get(path)!;
  const parent = folderAt(all, parentPath(path));
  const folder = { path, name: plainName(lastPart(path)), parent, folders: [], notes: [] };
  parent.folders.push(folder);
  all.set(path, folder);
  return folder;
}

/** The folders of these notes, by path. A path that ends in a slash is a folder without notes. */
export function foldersOf(paths: string[]): Map<string, Folder> {
  const all = new Map<string, Folder>([["", { path: "", name: "", folders: [], notes: [] }]]);
  for (const path of paths) {
    const folder = folderAt(all, parentPath(path));
    if (!path.endsWith("/")) folder.notes.push(path);
  }
  return all;
}

/** Adds a note or a folder that the last walk did not see, being new, empty or in an archive. */
export function include(vault: string, all: Map<string, Folder>, path: string): void {
  if (all.has(path) || all.get(parentPath(path))?.notes.includes(path)) return;
  const full = join(vault, path);
  if (!isInside(vault, realPath(full) ?? "")) return;
  if (!stat(full)?.isDirectory) return void folderAt(all, parentPath(path)).notes.push(path);
  folderAt(all, path).notes = listFolder(full)
    .filter(({ name, isFile }) => isFile && /^[^.].*\.md$/i.test(name))
    .map(({ name }) => `${path}/${name}`);
}

/** The folder's note with this name, which is given in lower case. */
export function noteCalled({ notes }: Folder, name: string): string | undefined {
  return notes.find((path) =>
    path[path.length - name.length - 1] === (path.length > name.length ? "/" : undefined) &&
    path.slice(-name.length).toLowerCase() === name
  );
}

const notesByName = new WeakMap<Folder, Map<string, string>>();

/** The note in `folder` that has this plain name, numbering and the word "project" aside. */
function noteNamed(folder: Folder, name: string): string | undefined {
  if (!notesByName.has(folder)) {
    const keyOf = (path: string): string => nameKey(plainName(noteName(path)));
    notesByName.set(folder, new Map(folder.notes.toSorted().map((path) => [keyOf(path), path])));
  }
  return notesByName.get(folder)!.get(nameKey(name));
}

function bestRanked(notes: string[], test: (name: string) => boolean): string | undefined {
  return notes.toSorted().map((path) => ({ path, name: plainName(noteName(path)) }))
    .filter(({ name }) => test(name)).map(({ path, name }) => ({ path, rank: mainNoteRank(name) }))
    .filter(({ rank }) => rank >= 0).sort((a, b) => a.rank - b.rank)[0]?.path;
}

/** A folder's `_context.md`, else the note named like it, else its README, overview or the like. */
export function mainNote(folder: Folder): string | undefined {
  return noteCalled(folder, CONTEXT_NOTE) ?? noteNamed(folder, folder.name) ??
    bestRanked(folder.notes, isMainNoteName);
}

/** The note that stands beside a folder and has its name. */
export function noteBeside({ parent, name }: Folder): string | undefined {
  return parent && noteNamed(parent, name);
}

/**
 * The main note of a folder that is known to be a project. Less will do there: the note beside it,
 * a longer name such as `Apollo Index`, being the only note that is marked as a project, or standing in.
 */
export function likelyMainNote(
  folder: Folder,
  isMarked: (path: string) => boolean,
): string | undefined {
  const marked = folder.notes.filter(isMarked);
  // A stray note in `Attachments` must not make that a project.
  const standIn = () =>
    isGeneralFolder(folder.name) ? undefined : standInsFor(folder.name, folder.notes)[0];
  return noteCalled(folder, CONTEXT_NOTE) ?? noteNamed(folder, folder.name) ?? noteBeside(folder) ??
    bestRanked(folder.notes, (name) => !isTemplateName(name)) ??
    (marked.length === 1 ? marked[0] : standIn());
}

// Which folders hold projects: `Projects` and its like, and the groups inside those.

/** A projects folder that lies deeper than this is part of some program or course. */
const MAX_DEPTH = 5;
/** Further down, a list of clients is the address book of one business. */
const MAX_CLIENTS_DEPTH = 3;

function depthOf({ path }: Folder): number {
  return path.split("/").length;
}

export function isProjectsFolder(folder: Folder): boolean {
  const { name } = folder;
  if (namesClients(name)) return depthOf(folder) <= MAX_CLIENTS_DEPTH;
  // Further down, a folder called `Project` holds the files of one.
  return namesProjects(name)
    ? depthOf(folder) <= MAX_DEPTH && !namesExamples(name)
    : isProjectWord(name) && depthOf(folder) <= 2;
}

/**
 * Whether a folder in a projects folder only groups projects. It does if it has a name such as
 * `Active` or `2026`, or if it has no main note and nearly all that is in it has one.
 */
export function isGroup(
  folder: Folder,
  facts: Record<string, Traits>,
  pointers: Pointers,
): boolean {
  const { name, notes, folders } = folder;
  const main = mainNote(folder) ?? noteBeside(folder);
  if (isGroupFolder(name) || isFinishedFolder(name)) return !facts[main ?? ""]?.marked;
  if (main || notes.some((path) => plainName(noteName(path)).startsWith(name))) return false;
  const standsAlone = (path: string): boolean =>
    !!facts[path]?.marked && !pointers.belongsElsewhere(path, true);
  const projects = notes.filter((path) => standsAlone(path) && facts[path]!.status).length +
    folders.filter((child) => mainNote(child) ?? child.notes.find(standsAlone)).length;
  return projects > 1 && projects >= 0.75 * (notes.length + folders.length);
}
