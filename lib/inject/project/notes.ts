import { join } from "@std/path";
import { CONTEXT_NOTE, HANDOFF_NOTE, type Project } from "../../config/fields.ts";
import type { Context } from "../../journal/context.ts";
import { locateNote, type NoteFile, whyMissing } from "../../notes/file.ts";
import { isSetAside } from "../../notes/names.ts";
import type { Deadline } from "../../platform/deadline.ts";
import { listFolder, modifiedAt, realPath } from "../../platform/files.ts";
import { HISTORY_FOLDER, isInside, lastPart } from "../../platform/paths.ts";
import { firstLines } from "../../text/budget.ts";
import { escapeFrames } from "../../text/frames.ts";
import { agentPath } from "../paths.ts";

export interface ProjectNote extends NoteFile {
  role: "context" | "handoff" | "signals";
  /** The project's `context` names it. */
  mapped: boolean;
  /** It was found in the project's folder, and is not one of the project's own notes. */
  secondary: boolean;
}

export interface ProjectNotes {
  /** The most specific and most recent first. */
  notes: ProjectNote[];
  /** Folders that were too large to search to their end. */
  unsearched: string[];
}

/** How many of its latest notes stand in for the main note of a project that has none. */
const STAND_INS = 3;

function byUse(a: ProjectNote, b: ProjectNote): number {
  if (a.secondary || b.secondary) return +a.secondary - +b.secondary || b.modified - a.modified;
  return b.path.split("/").length - a.path.split("/").length ||
    +(b.role === "handoff") - +(a.role === "handoff") || b.modified - a.modified;
}

function isChildNote(path: string): boolean {
  return [CONTEXT_NOTE, HANDOFF_NOTE].includes(lastPart(path).toLowerCase());
}

function latest(vault: string, paths: string[]): string[] {
  return paths.slice(0, 200).map((path) => ({ path, time: modifiedAt(`${vault}/${path}`) }))
    .sort((a, b) => b.time - a.time).slice(0, STAND_INS).map(({ path }) => path);
}

/** The notes that these projects load, each once. What cannot be loaded is reported. */
export function projectNotes(
  ctx: Context,
  projects: Project[],
): ProjectNotes {
  const { vault } = ctx.places;
  const found = new Map<string, ProjectNote>();
  const tried = new Set<string>();
  const unsearched: string[] = [];
  if (!vault) return { notes: [], unsearched };

  const add = (path: string, { id }: Project, traits: Partial<ProjectNote> = {}): void => {
    if (tried.has(path)) return;
    tried.add(path);
    const role = path.toLowerCase().endsWith(HANDOFF_NOTE) ? "handoff" : "context";
    const file = locateNote(vault, path);
    if (typeof file !== "string") {
      const note: ProjectNote = { ...file, role, mapped: false, secondary: false, ...traits };
      if (!found.has(file.real)) found.set(file.real, note);
      return;
    }
    const cause = whyMissing(vault, path);
    if (cause) ctx.report(cause);
    else if (role !== "handoff" || file !== "missing") {
      ctx.report({
        code: "note-unreadable",
        message: `Project "${id}" cannot load ${path}: it is ${file}.`,
        fix: `Mend its path in ${ctx.config.file}.`,
      });
    }
  };

  for (const project of projects) {
    for (const path of project.context) add(path, project, { mapped: true });
  }
  for (const project of projects) {
    const handoff = project.handoff;
    if (handoff) add(handoff, project);
    if (project.signals) add(project.signals, project, { role: "signals" });
  }
  for (const project of projects) {
    const { folder, loadChildren } = project;
    const lacksNote = ctx.config.settings.discover && !!folder && !project.context.length;
    if (folder === null || !loadChildren && !lacksNote) continue;
    const { paths, whole } = notesBelow(vault, folder, ctx.deadline);
    const allowed = paths.filter((path) => !tried.has(path) && ctx.policy.mayShowPath(path));
    const wanted = loadChildren ? allowed.filter(isChildNote) : latest(vault, allowed);
    for (const path of wanted) add(path, project, { secondary: true });
    if (!whole && loadChildren) unsearched.push(folder);
  }
  return { notes: [...found.values()].sort(byUse), unsearched };
}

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

const PATHS_CHARS = 1000;

const ROLES = { context: "", handoff: " (the last handoff)", signals: " (Signals)" };

/** What a subagent is told: the projects' names and paths, and none of the notes' text. */
export function subagentContext(ctx: Context, projects: Project[]): string {
  if (!projects.length) return "";
  const mayShow = ({ path, mapped }: ProjectNote): boolean => ctx.policy.mayShowFile(path, mapped);
  const names = projects.map(({ name, folder }) =>
    folder ? `${name} (in ${agentPath(ctx, folder)})` : name
  );
  const rows = projectNotes(ctx, projects).notes.slice(0, 30).filter(mayShow)
    .map(({ path, role }) => `- ${agentPath(ctx, path)}${ROLES[role]}`);
  return escapeFrames([
    `The session that started you is working on the user's project ${names.join(" and ")}.`,
    ...rows.length ? ["Its notes, if your task needs them:"] : [],
    ...firstLines(rows, PATHS_CHARS, (left) => `- and ${left} more`),
  ].join("\n"));
}
