import type { Project } from "../config/types.ts";
import { lastPart, linkKey } from "../vault/links.ts";
import type { IndexedNote } from "./index/entry.ts";
import type { Catalog } from "../projects/catalog.ts";

/** `previous` asks about the note as the summary of the last session. */
export type Allows = (note: IndexedNote, previous?: boolean) => boolean;

/**
 * A test for the notes that may go beside those in `skip`: no repeat, no other project's handoff,
 * and nothing of a project that loads by `ctx` alone. A session with no project has no "other",
 * so it may hear where the last one stopped.
 */
export function unshown({ manualFolders }: Catalog, projects: Project[], skip: string[]): Allows {
  const shown = new Set(skip.map(linkKey));
  const own = projects.map(({ folder }) => linkKey(`${folder ? `${folder}/` : ""}_last-session`));
  const closed = manualFolders.filter((manual) =>
    !projects.some(({ folder }) => `${folder}/`.startsWith(manual))
  );
  return ({ path, kind }, previous) => {
    if (closed.some((folder) => path.startsWith(folder))) return false;
    if (!shown.size && kind !== "handoff") return true;
    const key = linkKey(path);
    if (shown.has(key)) return false;
    return !lastPart(key).startsWith("_last-session") || own.includes(key) ||
      !!previous && !projects.length;
  };
}
