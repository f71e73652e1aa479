import { basename, dirname, join, relative } from "@std/path";
import { listFolder } from "../platform/files.ts";
import { ancestors } from "../platform/git.ts";
import { isInside, withSlashes } from "../platform/paths.ts";
import type { Places } from "../platform/places.ts";

export const SESSION_CONTEXT = ".claude/session-context.md";

/**
 * The nearest file at `path`, with its name in any letter case, from the launch folder up to the
 * work folder. The result is from the work folder. One that iCloud has evicted counts.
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
    if (name) return withSlashes(relative(work, join(folder, name)));
  }
}
