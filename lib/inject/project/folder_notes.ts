import { join } from "@std/path";
import type { Deadline } from "../../platform/deadline.ts";
import { listFolder, realPath } from "../../platform/files.ts";
import { isInside } from "../../platform/paths.ts";
import { HISTORY_FOLDER } from "../../vault/note_path.ts";
import { isSetAside } from "../../vault/set_aside.ts";

/** A prompt must not wait for a walk of a whole large vault. */
const MAX_ENTRIES = 5000;

const SKIPPED = [HISTORY_FOLDER, "node_modules"];

/** The notes in and below a project's folder, and whether all of it was searched. */
export function notesBelow(
  vault: string,
  folder: string,
  deadline: Deadline,
): { paths: string[]; whole: boolean } {
  const paths: string[] = [];
  if (!isInside(vault, realPath(join(vault, folder)) ?? "")) return { paths, whole: true };
  const queue = [folder];
  let seen = 0;
  for (const parent of queue) {
    if (seen > MAX_ENTRIES || deadline() < 200) return { paths, whole: false };
    const entries = listFolder(join(vault, parent)).sort((a, b) => a.name < b.name ? -1 : 1);
    seen += entries.length;
    for (const { name, isDirectory } of entries) {
      const path = parent ? `${parent}/${name}` : name;
      if (name[0] === "." || SKIPPED.includes(name)) continue;
      if (!isDirectory && name.toLowerCase().endsWith(".md")) paths.push(path);
      else if (isDirectory && !isSetAside(path)) queue.push(path);
    }
  }
  return { paths, whole: true };
}
