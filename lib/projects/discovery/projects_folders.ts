// Which folders hold projects: `Projects` and its like, and the groups inside those.

import { type Folder, noteName } from "./folders.ts";
import { likelyMainNote, mainNote, noteBeside } from "./main_note.ts";
import {
  CLIENTS_FOLDER,
  FINISHED_FOLDER,
  GROUP_FOLDER,
  NOT_OWN_PROJECTS,
  plainName,
  PROJECT_WORD,
  PROJECTS_FOLDER,
} from "./names.ts";
import type { Pointers } from "./pointers.ts";
import type { Scan } from "./scan.ts";

/** A projects folder that lies deeper than this is part of some program or course. */
const MAX_DEPTH = 5;
/** Further down, a list of clients is the address book of one business. */
const MAX_CLIENTS_DEPTH = 3;

export function depthOf({ path }: Folder): number {
  return path.split("/").length;
}

export function isProjectsFolder(folder: Folder): boolean {
  const { name } = folder;
  if (CLIENTS_FOLDER.test(name)) return depthOf(folder) <= MAX_CLIENTS_DEPTH;
  // Further down, a folder called `Project` holds the files of one.
  return PROJECTS_FOLDER.test(name)
    ? depthOf(folder) <= MAX_DEPTH && !NOT_OWN_PROJECTS.test(name)
    : PROJECT_WORD.test(name) && depthOf(folder) <= 2;
}

/**
 * Whether a folder in a projects folder only groups projects. It does if it has a name such as
 * `Active` or `2026`, or if it has no main note and nearly all that is in it has one.
 */
export function isGroup(folder: Folder, facts: Scan["facts"], pointers: Pointers): boolean {
  const { name, notes, folders } = folder;
  const main = mainNote(folder) ?? noteBeside(folder);
  if (GROUP_FOLDER.test(name) || FINISHED_FOLDER.test(name)) return !facts[main ?? ""]?.marked;
  if (main || notes.some((path) => plainName(noteName(path)).startsWith(name))) return false;
  const standsAlone = (path: string): boolean =>
    !!facts[path]?.marked && !pointers.belongsElsewhere(path, true);
  const projects = notes.filter((path) => standsAlone(path) && facts[path]!.status).length +
    folders.filter((child) => likelyMainNote(child, standsAlone)).length;
  return projects > 1 && projects >= 0.75 * (notes.length + folders.length);
}
