import type { Project } from "../config/types.ts";
import { lastPart, linkKey } from "../vault/links.ts";
import type { Entry } from "./index/entry.ts";

/** A test for the notes that may go beside those in `skip`: no repeat, and no other's handoff. */
export function unshown(projects: Project[], skip: string[]): (note: Entry) => boolean {
  const shown = new Set(skip.map(linkKey));
  const own = projects.map(({ folder }) => linkKey(`${folder ? `${folder}/` : ""}_last-session`));
  return ({ path, kind }) => {
    if (!shown.size && kind !== "handoff") return true;
    const key = linkKey(path);
    return !shown.has(key) && (!lastPart(key).startsWith("_last-session") || own.includes(key));
  };
}
