// Most notes that come, go or change have no bearing on projects. Telling that is much quicker
// than finding the projects again.

import type { ListedNote } from "../../index/walk.ts";
import { mainNoteRank, nameKey, plainName, WORKING_NOTE } from "../../notes/names.ts";
import { mayConcernProjects } from "../../notes/traits.ts";
import { parentPath } from "../../platform/paths.ts";
import { tally } from "../../text/collections.ts";
import type { DiscoveryListing } from "../listing.ts";
import { MAX_FOLDER_NOTES } from "./discover.ts";
import { noteName } from "./folders.ts";
import { factsOnDisk, readHead, type Scan, UNREAD } from "./scan.ts";

/** What the projects depend on, besides the facts in the scan. */
export interface Dependencies {
  /** How many notes each folder holds. */
  sizes: [folder: string, notes: number][];
  /** The folders in which any note counts, whatever its name. */
  folders: string[];
  /** The name keys of the paths that the config gives. */
  names: string[];
}

/** Changes add up until the next scan, and each is looked at again every time. */
const MAX_CHANGES = 30;

function keyOf(path: string): string {
  return nameKey(plainName(noteName(path)));
}

export function dependenciesOf(scan: Scan, folders: string[], configured: string[]): Dependencies {
  const sizes = new Map<string, number>();
  for (const folder of scan.paths.map(parentPath)) sizes.set(folder, (sizes.get(folder) ?? 0) + 1);
  return {
    sizes: [...sizes],
    folders,
    names: [...new Set(configured.map(keyOf))],
  };
}

/** Whether it matters that a note is at this path, whatever it says. */
function pathMatters(path: string, { folders, names }: Dependencies): boolean {
  const name = plainName(noteName(path));
  const folder = parentPath(path);
  return folders.includes(folder) || [keyOf(folder), ...names].includes(nameKey(name)) ||
    name === "signals" || name === "last session" || WORKING_NOTE.test(name) ||
    mainNoteRank(name) >= 0;
}

/** Whether a folder got its first note, lost its last, or passed the size of a collection. */
function foldersChanged(added: string[], removed: string[], { sizes }: Dependencies): boolean {
  const before = new Map(sizes);
  const [gained, lost] = [tally(added.map(parentPath)), tally(removed.map(parentPath))];
  return [...added, ...removed].map(parentPath).some((folder) => {
    const old = before.get(folder) ?? 0;
    const now = old + gained(folder) - lost(folder);
    return !old || !now || old > MAX_FOLDER_NOTES !== now > MAX_FOLDER_NOTES;
  });
}

function saysTheSame(vault: string, scan: Scan, note: ListedNote): boolean {
  const known = scan.facts[note.path];
  if (known) return JSON.stringify(known) === JSON.stringify(factsOnDisk(vault, note.path));
  const head = readHead(vault, note);
  return head !== undefined && !mayConcernProjects(head);
}

/** Whether the vault, as it is listed now, has the projects that were found in `scan`. */
export function stillHolds(
  vault: string,
  scan: Scan,
  dependencies: Dependencies,
  { notes, unreadable, complete }: DiscoveryListing,
): boolean {
  if (!complete || scan.stamps.includes(UNREAD)) return false;
  const unseen = new Map<string, string>();
  scan.paths.forEach((path, at) => unseen.set(path, scan.stamps[at]!));
  const added = unreadable.filter((path) => !unseen.delete(path));
  const changed = notes.filter(({ path, stamp }) => {
    const known = unseen.get(path);
    if (!unseen.delete(path)) added.push(path);
    return known !== stamp;
  });
  const removed = [...unseen.keys()];
  return changed.length + removed.length <= MAX_CHANGES &&
    !removed.some((path) => scan.facts[path]) &&
    !foldersChanged(added, removed, dependencies) &&
    ![...added, ...removed].some((path) => pathMatters(path, dependencies)) &&
    changed.every((note) => saysTheSame(vault, scan, note));
}
