import type { Project } from "../config/types.ts";
import type { Policy } from "../privacy/policy.ts";
import { linkKey } from "../vault/links.ts";
import { lastPart } from "../vault/note_path.ts";
import { HISTORY, type IndexedNote } from "./index/entry.ts";

/** `previous` asks about the note as the summary of the last session. */
export type Allows = (note: IndexedNote, previous?: boolean) => boolean;

/**
 * A test for the notes that may be offered beside those in `skip`: no repeat, no history, and no
 * other project's handoff. A session with no project has no "other", so it may hear where the last
 * one stopped.
 */
export function unshown(policy: Policy, projects: Project[], skip: string[]): Allows {
  const shown = new Set(skip.map(linkKey));
  const own = projects.map((project) => linkKey(project.handoff ?? ""));
  return ({ path, flags }, previous) => {
    const key = linkKey(path);
    if (flags & HISTORY || shown.has(key) || !policy.maySuggestPath(path)) return false;
    return !lastPart(key).startsWith("_last-session") || own.includes(key) ||
      !!previous && !projects.length;
  };
}
