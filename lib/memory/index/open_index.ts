import type { Project, Settings } from "../../config/types.ts";
import type { Scene } from "../../context/scene.ts";
import type { Deadline } from "../../platform/deadline.ts";
import { isSettled, listFolder, remove, stat } from "../../platform/files.ts";
import { BUILD } from "../../platform/version.ts";
import { hash } from "../../text/hash.ts";
import { MINUTE } from "../../text/phrases.ts";
import { walkNotes } from "../../vault/walk.ts";
import type { Entry, Found } from "./entry.ts";
import { loadExclusions } from "./exclusions.ts";
import { MAX_ROWS, stampOf, UNSETTLED } from "./layout.ts";
import { Damaged, openSegment, type Segment } from "./segment.ts";

export interface Index {
  vault: string;
  /** Each as it is on disk now, by id. */
  notes: Entry[];
  segments: Segment[];
  /** How many notes the deadline left unread. */
  unread: number;
  /** The deadline passed before every note was listed and read. */
  partial: boolean;
}

export interface IndexOptions {
  vault: string;
  /** The vault's part of the state folder. */
  state: string;
  settings: Settings["recall"];
  deadline: Deadline;
  /** The most time to spend on reading notes, whatever the deadline allows. */
  readMs?: number;
  /** The notes to read before all others, if not all can be read. */
  first?(path: string): boolean;
  progress?(done: number, total: number): void;
}

export function isInProject({ folder, context }: Project, path: string): boolean {
  return folder ? path.startsWith(`${folder}/`) : context.includes(path);
}

/** The options of an index of the scene's vault that reads these projects' notes first. */
export function indexOptions(scene: Scene, vault: string, projects: Project[]): IndexOptions {
  return {
    vault,
    state: scene.places.state,
    settings: scene.config.settings.recall,
    deadline: scene.deadline,
    first: (path) => projects.some((project) => isInProject(project, path)),
  };
}

/** Where segments are kept, and the version of those that this call can use. */
export interface Store {
  folder: string;
  version: number;
}

/** Time kept back for ranking and for the rest of the brief. */
const RESERVE_MS = 120;

/**
 * Runs `use` on an index that agrees with the disk. A row counts only while its file is unchanged,
 * so segments never depend on each other, and calls that run at once need no lock.
 */
export async function withIndex<T>(
  options: IndexOptions,
  use: (index: Index) => T | Promise<T>,
): Promise<T> {
  const version = hash(`${BUILD} ${options.settings.snippetChars}`);
  const store = { folder: `${options.state}/index`, version };
  for (let attempt = 0;; attempt++) {
    // Whatever damaged one segment may have reached the others, so none is trusted again.
    const segments = attempt ? [] : openSegments(store);
    try {
      return await use(await refresh(segments, store, options));
    } catch (error) {
      if (!(error instanceof Damaged) || attempt) throw error;
      segments.forEach(({ file }) => remove(file));
    } finally {
      segments.forEach((segment) => segment.close());
    }
  }
}

/** Oldest first. Removes what cannot be used, and what a killed writer left. */
function openSegments({ folder, version }: Store): Segment[] {
  return listFolder(folder).sort((a, b) => a.name < b.name ? -1 : 1).flatMap(({ name, isFile }) => {
    const path = `${folder}/${name}`;
    const temporary = name[0] === ".";
    if (temporary && Date.now() - (stat(path)?.mtime?.getTime() ?? 0) < MINUTE) return [];
    const segment = isFile && !temporary && openSegment(path, version);
    if (!segment) remove(path);
    return segment || [];
  });
}

async function refresh(segments: Segment[], store: Store, options: IndexOptions): Promise<Index> {
  const { vault } = options;
  const deadline = (): number => options.deadline() - RESERVE_MS;
  const excluded = await loadExclusions(vault, options.settings.exclude);
  const { paths, complete } = walkNotes(vault, deadline, excluded.folder);
  const rows = new Map<string, number>();
  segments.forEach(({ paths }, at) => {
    for (let row = 0; row < paths.length; row++) rows.set(paths[row]!, at * MAX_ROWS + row);
  });
  const index: Index = { vault, notes: [], segments, unread: 0, partial: !complete };
  const changed: Found[] = [];
  for (let at = 0; at < paths.length; at++) {
    if (at % 256 === 255 && deadline() <= 0) {
      index.partial = true;
      break;
    }
    const path = paths[at]!;
    const info = !excluded.file?.(path) && stat(`${vault}/${path}`);
    if (!info || !info.isFile) continue;
    const modified = info.mtime?.getTime() ?? 0;
    const stamp = stampOf(info);
    const place = rows.get(path);
    const segment = place === undefined ? undefined : segments[place / MAX_ROWS | 0];
    if (segment?.isCurrent(place! % MAX_ROWS, stamp, modified)) {
      index.notes.push(segment.adopt(place! % MAX_ROWS, index.notes.length, info.size, modified));
    } else {
      changed.push({ path, size: info.size, modified, stamp: isSettled(info) ? stamp : UNSETTLED });
    }
  }
  // With more rows than live notes twice over, most of the index is about what is gone.
  const rowCount = segments.reduce((sum, { paths }) => sum + paths.length, 0);
  if (changed.length || rowCount >= index.notes.length * 2 && rowCount) {
    (await import("./update.ts")).update(index, changed, store, { ...options, deadline });
  }
  return index;
}
