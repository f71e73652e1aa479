import type { Settings } from "../../config/types.ts";
import type { Deadline } from "../../platform/deadline.ts";
import { listFolder, modifiedAt, remove } from "../../platform/files.ts";
import { BUILD } from "../../platform/version.ts";
import { hash } from "../../text/hash.ts";
import { MINUTE } from "../../text/phrases.ts";
import { walkNotes } from "../../vault/walk.ts";
import { loadExclusions } from "./exclusions.ts";
import { markLive } from "./mark_live.ts";
import { Notes } from "./notes.ts";
import { Damaged, openSegment, type Segment } from "./segment.ts";

export interface Index {
  vault: string;
  /** Each as it is on disk now. */
  notes: Notes;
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
    if (temporary && Date.now() - modifiedAt(path) < MINUTE) return [];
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
  const wanted = excluded.apply(paths);
  const { changed, current, checked } = markLive(segments, vault, wanted, deadline);
  const listed = complete && checked;
  // Rows of deleted notes are dropped once they make up half of the index.
  const rows = segments.reduce((sum, { paths }) => sum + paths.length, 0);
  const unread = changed.length || rows && rows >= current * 2
    ? (await import("./update.js")).update(segments, changed, listed, store, {
      ...options,
      deadline,
    })
    : 0;
  return { vault, notes: new Notes(segments), unread, partial: !listed || unread > 0 };
}
