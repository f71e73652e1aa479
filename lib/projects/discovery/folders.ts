import { join } from "@std/path";
import { listFolder, realPath, stat } from "../../platform/files.ts";
import { isInside } from "../../platform/paths.ts";
import { lastPart, parentPath } from "../../vault/note_path.ts";
import { plainName } from "./names.ts";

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
