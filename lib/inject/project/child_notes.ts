import { join } from "@std/path";
import { CONTEXT_NOTE, HANDOFF_NOTE } from "../../config/types.ts";
import { listFolder, realPath } from "../../platform/files.ts";
import { isInside } from "../../platform/paths.ts";
import type { Context } from "../../session/context.ts";

/** A prompt must not wait for a walk of a whole large vault. */
const MAX_ENTRIES = 5000;

const SKIPPED = ["_sessions", "node_modules"];

/** Each `_context.md` and `_last-session.md` below a folder, and whether all was searched. */
export function childNotes(
  { places, catalog, shared, deadline }: Context,
  folder: string,
): { paths: string[]; whole: boolean } {
  const vault = places.vault!;
  const paths: string[] = [];
  if (!isInside(vault, realPath(join(vault, folder)) ?? "")) return { paths, whole: true };
  const others = shared ? catalog.projects().filter(({ id }) => !shared.includes(id)) : [];
  const queue = [folder];
  let entries = 0;
  for (const parent of queue) {
    if (entries > MAX_ENTRIES || deadline() < 200) return { paths, whole: false };
    for (
      const { name, isDirectory } of listFolder(join(vault, parent)).sort((a, b) =>
        a.name < b.name ? -1 : 1
      )
    ) {
      entries++;
      const path = parent ? `${parent}/${name}` : name;
      if (!isDirectory) {
        if ([CONTEXT_NOTE, HANDOFF_NOTE].includes(name.toLowerCase())) paths.push(path);
      } else if (
        name[0] !== "." && !SKIPPED.includes(name) && !others.some((other) => other.folder === path)
      ) {
        queue.push(path);
      }
    }
  }
  return { paths, whole: true };
}
