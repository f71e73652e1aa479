import type { Project } from "../config/types.ts";
import { HISTORY_FOLDER } from "../vault/note_path.ts";

/** Whether `path` is the note `root`, or lies in the folder `root`. "" is the whole vault. */
export function isUnder(root: string, path: string): boolean {
  return !root || path.startsWith(root) && (path[root.length] ?? "/") === "/";
}

/** The folders and notes that are a project's own. The vault's root belongs to no project. */
export function rootsOf(project: Project): string[] {
  const { path, context } = project;
  if (path && !path.toLowerCase().endsWith(".md")) return [path];
  const handoff = project.handoff ?? "";
  const history = handoff.split("/").includes(HISTORY_FOLDER)
    ? handoff.slice(0, handoff.lastIndexOf("/"))
    : "";
  return [path ?? "", history, ...context].filter(Boolean);
}
