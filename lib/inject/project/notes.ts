import { join } from "@std/path";
import { lastCommit } from "../../handoff/age.ts";
import { isNoteName, walk } from "../../index/walk.ts";
import type { Context } from "../../journal/context.ts";
import { locateNote, type NoteFile } from "../../notes/file.ts";
import { CONTEXT_NOTE, HANDOFF_NOTE, HISTORY_FOLDER, isSetAside } from "../../notes/names.ts";
import type { Provenance } from "../../notes/newest.ts";
import type { Deadline } from "../../platform/deadline.ts";
import { realPath } from "../../platform/files.ts";
import { childPath, isInside, lastPart } from "../../platform/paths.ts";
import type { Project } from "../../projects/project.ts";
import { firstLines } from "../../text/budget.ts";
import { lazy } from "../../text/collections.ts";
import { MINUTE, oneLine, remarksOn } from "../../text/format.ts";
import { escapeFrames } from "../../text/frames.ts";
import { giveHandoff, savedWhere } from "../handoff.ts";
import { loadShortener } from "../load_shortener.ts";
import type { BlockNote } from "./block.ts";

export interface ProjectNote extends NoteFile {
  project: Project;
  role: "context" | "handoff" | "signals";
  /** The project's `context` names it. */
  mapped: boolean;
  /** It was found in the project's folder, and is not one of the project's own notes. */
  secondary: boolean;
}

export interface ProjectNotes {
  /** Handoffs first, then the most specific and most recent. The Reader has yet to be asked about each. */
  notes: ProjectNote[];
  /** Folders that were too large to search to their end. */
  unsearched: string[];
}

/** A prompt must not wait for a walk of a whole large vault. */
const MAX_ENTRIES = 5000;

/** A longer main note is given as a digest, unless it was written for agents. */
const WHOLE_CHARS = 6000;
const DIGEST_CHARS = 3000;
const SECONDARY_DIGEST_CHARS = 1000;
const PATHS_CHARS = 1000;

function byUse(a: ProjectNote, b: ProjectNote): number {
  if (a.secondary || b.secondary) return +a.secondary - +b.secondary || b.modified - a.modified;
  return +(b.role === "handoff") - +(a.role === "handoff") ||
    b.path.split("/").length - a.path.split("/").length || b.modified - a.modified;
}

function isChildNote(path: string): boolean {
  return [CONTEXT_NOTE, HANDOFF_NOTE].includes(lastPart(path).toLowerCase());
}

/** The notes in and below a project's folder, and whether all of it was searched. */
export function notesBelow(
  vault: string,
  root: string,
  deadline: Deadline,
): { paths: string[]; whole: boolean } {
  const paths: string[] = [];
  let seen = 0;
  if (!isInside(vault, realPath(join(vault, root)) ?? "")) return { paths, whole: true };
  const skip = (folder: string): boolean =>
    lastPart(folder) === HISTORY_FOLDER || isSetAside(folder);
  for (const { folder, entries } of walk(vault, root, skip)) {
    if (seen > MAX_ENTRIES || deadline() < 200) return { paths, whole: false };
    seen += entries.length;
    const notes = entries.filter(({ name, isDirectory }) => !isDirectory && isNoteName(name));
    for (const path of notes.map(({ name }) => childPath(folder, name)).sort()) paths.push(path);
  }
  return { paths, whole: true };
}

/** The notes that these projects load, each once. What cannot be loaded is reported. */
export function projectNotes(ctx: Context, projects: Project[]): ProjectNotes {
  const { places: { vault }, reader } = ctx;
  const found = new Map<string, ProjectNote>();
  const tried = new Set<string>();
  const unsearched: string[] = [];
  if (!vault) return { notes: [], unsearched };

  const add = (path: string, project: Project, traits: Partial<ProjectNote> = {}): void => {
    if (tried.has(path)) return;
    tried.add(path);
    const role = path === project.handoff || path.toLowerCase().endsWith(HANDOFF_NOTE)
      ? "handoff"
      : "context";
    const file = locateNote(vault, path);
    if (typeof file !== "string") {
      const note: ProjectNote = {
        ...file,
        project,
        role,
        mapped: false,
        secondary: false,
        ...traits,
      };
      if (!found.has(file.real)) found.set(file.real, note);
      return;
    }
    const why = reader.whyUnreadable(path);
    if (typeof why === "object") ctx.report(why);
    else if (why && (!path.toLowerCase().endsWith(HANDOFF_NOTE) || why !== "missing")) {
      ctx.report({
        code: "note-unreadable",
        message: `Project "${project.id}" cannot load ${path}: it is ${why}.`,
        fix: `Mend its path in ${ctx.config.file}.`,
      });
    }
  };

  for (const project of projects) {
    for (const path of project.context) add(path, project, { mapped: true });
  }
  for (const project of projects) {
    if (project.handoff) add(project.handoff, project);
    if (project.signals) add(project.signals, project, { role: "signals" });
  }
  for (const project of projects) {
    const { folder, loadChildren } = project;
    if (folder === null || !loadChildren) continue;
    const { paths, whole } = notesBelow(vault, folder, ctx.deadline);
    const wanted = paths.filter((path) => isChildNote(path) && reader.isInReach(path));
    for (const path of wanted) add(path, project, { secondary: true });
    if (!whole) unsearched.push(folder);
  }
  return { notes: [...found.values()].sort(byUse), unsearched };
}

/**
 * Reads a note for the block. There is none if it cannot be read or may not be shown. `changed` is
 * when it last changed, if that is known.
 */
export async function readBlockNote(
  ctx: Context,
  { path, project, role, mapped, secondary }: ProjectNote,
  changed: number | undefined,
): Promise<BlockNote | undefined> {
  const { inject, sessionContext: { maxHandoffChars } } = ctx.config.settings;
  const note = ctx.reader.read(path, mapped);
  if (!note && path === project.handoff && ctx.reader.isClosed(path)) {
    // Without this, the project would seem to have no handoff.
    const message = `The handoff of ${project.name} is marked private, and was left out.`;
    ctx.report({
      code: "private",
      message,
      fix:
        `Type ${ctx.host.skillPrefix}ctx ${project.id} to load it, or take \`private\` out of its properties.`,
    });
  }
  if (!note) return undefined;
  const { label, text: whole } = note;
  if (role === "signals") return { heading: "", listing: `${label} (Signals)` };
  const handoff = role === "handoff" && whole !== undefined
    ? await giveHandoff(ctx, note, project)
    : undefined;
  const time = handoff ? ctx.now - handoff.age : changed;
  const age = handoff && handoff.age < MINUTE ? " (just saved)" : remarksOn(ctx.now, time);
  const warning = handoff?.remarks.join(" ") || undefined;
  const listed = { heading: oneLine(path) + age, listing: label + age, warning, secondary, time };
  if (inject === "paths" || whole === undefined) return listed;
  if (handoff?.outdated) return { ...listed, warning: undefined, text: handoff.outdated };
  const text = handoff
    ? [savedWhere(whole), handoff.properties + handoff.text].filter(Boolean).join("\n")
    : whole.trim();
  const most = secondary ? SECONDARY_DIGEST_CHARS : handoff ? maxHandoffChars : DIGEST_CHARS;
  const provenance = lazy(async (): Promise<Provenance> => ({
    modified: note.modified,
    before: await (await lastCommit(ctx, note.real))?.before(),
  }));
  const digest = async (room: number): Promise<string> =>
    handoff ? handoff.shorten(Math.min(most, room)) : (await loadShortener()).digest(
      whole,
      Math.min(most, room),
      note.lineFinder(),
      await provenance(),
    );
  const isLong = !handoff && path === project.note && !isChildNote(path) &&
    text.length > WHOLE_CHARS;
  return { ...listed, text: text || "(empty)", digest, isLong };
}

const ROLES = { context: "", handoff: " (the last handoff)", signals: " (Signals)" };

/** What a subagent is told: the projects' names and paths, and none of the notes' text. */
export function subagentContext(ctx: Context, projects: Project[]): string {
  if (!projects.length) return "";
  const names = projects.map(({ name, folder }) => {
    const label = folder && ctx.reader.label(folder);
    return label ? `${name} (in ${label})` : name;
  });
  const rows = projectNotes(ctx, projects).notes.slice(0, 30).flatMap(({ path, role, mapped }) => {
    const note = ctx.reader.name(path, mapped);
    return note ? `- ${note.label}${ROLES[role]}` : [];
  });
  return escapeFrames([
    `The session that started you is working on the user's project ${names.join(" and ")}.`,
    ...rows.length ? ["Its notes, if your task needs them:"] : [],
    ...firstLines(rows, PATHS_CHARS, (left) => `- and ${left} more`),
  ].join("\n"));
}
