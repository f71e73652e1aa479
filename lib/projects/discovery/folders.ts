import { join } from "@std/path";
import { CONTEXT_NOTE } from "../../config/types.ts";
import { listFolder, realPath, stat } from "../../platform/files.ts";
import { isInside } from "../../platform/paths.ts";
import { lastPart } from "../../vault/links.ts";
import { HAS_PROJECT_WORD, mainNoteRank, plainName, TEMPLATE_NOTE } from "./names.ts";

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

export function parentPath(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** A note's file name without `.md`. */
export function noteName(path: string): string {
  return lastPart(path).replace(/\.md$/i, "");
}

function folderAt(all: Map<string, Folder>, path: string): Folder {
  if (all.has(path)) return all.get(path)!;
  const parent = folderAt(all, parentPath(path));
  const folder = { path, name: plainName(lastPart(path)), parent, folders: [], notes: [] };
  parent.folders.push(folder);
  all.set(path, folder);
  return folder;
}

/** The folders of these notes, by path. */
export function foldersOf(paths: string[]): Map<string, Folder> {
  const all = new Map<string, Folder>([["", { path: "", name: "", folders: [], notes: [] }]]);
  for (const path of paths) folderAt(all, parentPath(path)).notes.push(path);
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

/** A plain name as it compares with another: `Project Apollo` and `apollo` are one. */
export function nameKey(name: string): string {
  return (name.replace(HAS_PROJECT_WORD, "").trim() || name).replaceAll(" ", "");
}

/**
 * A folder's `_context.md`, else the note named like it (in it or beside it), else its README,
 * overview or the like, else the only note in it that says it is a project.
 */
export function mainNote(folder: Folder, isMarked: (path: string) => boolean): string | undefined {
  const context = noteCalled(folder, CONTEXT_NOTE);
  if (context) return context;
  const key = nameKey(folder.name);
  const notes = folder.notes.toSorted().map((path) => ({ path, name: plainName(noteName(path)) }))
    .filter(({ name }) => !TEMPLATE_NOTE.test(name));
  const alike = notes.find(({ name }) => nameKey(name) === key)?.path ?? noteBeside(folder);
  const ranked = notes.map(({ path, name }) => ({ path, rank: mainNoteRank(name) }))
    .filter(({ rank }) => rank >= 0).sort((a, b) => a.rank - b.rank);
  const marked = notes.filter(({ path }) => isMarked(path));
  return alike ?? ranked[0]?.path ?? (marked.length === 1 ? marked[0]!.path : undefined);
}

const notesByName = new WeakMap<Folder, Map<string, string>>();

function noteBeside({ name, parent }: Folder): string | undefined {
  if (!parent) return undefined;
  if (!notesByName.has(parent)) {
    const keyed = parent.notes.toSorted().map((
      path,
    ): [string, string] => [nameKey(plainName(noteName(path))), path]);
    notesByName.set(parent, new Map(keyed));
  }
  return notesByName.get(parent)!.get(nameKey(name));
}
