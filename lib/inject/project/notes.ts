import { HANDOFF_NOTE, handoffPath, type Project } from "../../config/types.ts";
import { locateNote, type NoteFile } from "../../vault/read_note.ts";
import type { Context } from "../../session/context.ts";
import { childNotes } from "./child_notes.ts";
import { locateRespelled } from "../../vault/respell.ts";

export interface ProjectNote extends NoteFile {
  role: "context" | "handoff" | "signals";
  /** `context` names it, so it loads even if it is private. */
  named: boolean;
}

export interface ProjectNotes {
  /** The most specific and most recent first. */
  notes: ProjectNote[];
  /** Folders that were too large to search to their end. */
  unsearched: string[];
}

function byUse(a: ProjectNote, b: ProjectNote): number {
  return b.path.split("/").length - a.path.split("/").length ||
    +(b.role === "handoff") - +(a.role === "handoff") || b.modified - a.modified;
}

/** The notes that these projects load, each once. What cannot be loaded is reported. */
export async function projectNotes(ctx: Context, projects: Project[]): Promise<ProjectNotes> {
  const found = new Map<string, ProjectNote>();
  const tried = new Set<string>();
  const add = async (
    path: string,
    { id }: Project,
    named: boolean,
    signals = false,
  ): Promise<void> => {
    if (tried.has(path) || !ctx.places.vault) return;
    tried.add(path);
    const handoff = path.toLowerCase().endsWith(HANDOFF_NOTE);
    const { vault } = ctx.places;
    let file = locateNote(vault, path);
    if (file === "missing" && (named || signals) && !handoff) {
      file = locateRespelled(vault, path);
    }
    if (typeof file !== "string") {
      const role = signals ? "signals" : handoff ? "handoff" : "context";
      if (!found.has(file.real)) found.set(file.real, { ...file, role, named });
    } else if (!handoff || file !== "missing") {
      ctx.report(
        `Project "${id}" cannot load ${path}: it is ${file}. Mend its path in ${ctx.config.file}.`,
      );
    }
  };
  for (const project of projects) {
    for (const path of project.context) await add(path, project, true);
  }
  for (const project of projects) {
    const handoff = handoffPath(project);
    if (handoff) await add(handoff, project, false);
    if (project.signals) await add(project.signals, project, false, true);
  }
  const own = found.size;
  const unsearched: string[] = [];
  for (const project of projects) {
    if (!project.loadChildren || project.folder === null) continue;
    const { paths, whole } = childNotes(ctx, project.folder);
    for (const path of paths) await add(path, project, false);
    if (!whole) unsearched.push(project.folder);
  }
  const all = [...found.values()];
  const children = all.slice(own).sort((a, b) => b.modified - a.modified);
  return { notes: [...all.slice(0, own).sort(byUse), ...children], unsearched };
}
