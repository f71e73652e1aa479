import type { Settings } from "../config/fields.ts";
import type { Deadline } from "../platform/deadline.ts";
import { isFailure } from "../platform/failure.ts";
import { attempt, listFolder, modifiedAt, remove } from "../platform/files.ts";
import { loadBundle } from "../platform/sandbox.ts";
import { MINUTE } from "../text/format.ts";
import { loadExclusions } from "./exclusions.ts";
import { type Found, MAX_ROWS } from "./layout.ts";
import { Notes } from "./notes.ts";
import { openSegmentFile, Segment, type Store, storeIn } from "./segment.ts";
import { type ListedNote, VaultFiles } from "./walk.ts";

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
  /** The folders that this call has listed already. */
  files?: VaultFiles;
  settings: Settings["recall"];
  deadline: Deadline;
  /** The most time to spend on reading notes, whatever the deadline allows. */
  readMs?: number;
  /** The notes to read before all others, if not all can be read. */
  first?(path: string): boolean;
  progress?(done: number, total: number): void;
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
  const store = storeIn(options.state, options.settings.snippetChars);
  for (let retried = false;; retried = true) {
    // Whatever damaged one segment may have reached the others, so none is trusted again.
    const segments = retried ? [] : openSegments(store);
    try {
      return await use(await refresh(segments, store, options));
    } catch (error) {
      if (!isFailure(error, "index-damaged") || retried) throw error;
      segments.forEach(({ file }) => remove(file.path));
    } finally {
      segments.forEach(({ file }) => file.close());
    }
  }
}

/** Oldest first. Removes what cannot be used, and what a killed writer left. */
function openSegments({ folder, version }: Store): Segment[] {
  return listFolder(folder).sort((a, b) => a.name < b.name ? -1 : 1).flatMap(({ name, isFile }) => {
    const path = `${folder}/${name}`;
    const temporary = name[0] === ".";
    if (temporary && Date.now() - modifiedAt(path) < MINUTE) return [];
    const file = isFile && !temporary ? openSegmentFile(path, version) : undefined;
    const segment = file && attempt(() => new Segment(file));
    if (segment) return segment;
    file?.close();
    remove(path);
    return [];
  });
}

async function refresh(segments: Segment[], store: Store, options: IndexOptions): Promise<Index> {
  const { vault } = options;
  const deadline = (): number => options.deadline() - RESERVE_MS;
  const excluded = loadExclusions(vault, options.settings.exclude);
  const files = options.files ?? new VaultFiles(vault);
  const { notes, complete: listed } = files.walk(deadline, excluded.folder);
  const wanted = notes.filter(({ path }) => !excluded.note(path));
  const changed = markLive(segments, wanted);
  const current = wanted.length - changed.length;
  // Rows of deleted notes are dropped once they make up half of the index.
  const rows = segments.reduce((sum, { paths }) => sum + paths.length, 0);
  const unread = changed.length || rows && rows >= current * 2
    ? (await loadIndexer()).update(
      segments,
      changed,
      listed,
      store,
      {
        ...options,
        deadline,
      },
    )
    : 0;
  return { vault, notes: new Notes(segments), unread, partial: !listed || unread > 0 };
}

/** Reading notes needs the Markdown and YAML parsers, so it is a bundle of its own. */
function loadIndexer(): Promise<typeof import("./update.js")> {
  return loadBundle(import.meta.resolve("./update.js"));
}

/** Marks the rows that still describe their files, and returns the files that no row describes. */
export function markLive(segments: Segment[], files: ListedNote[]): Found[] {
  const changed: Found[] = [];
  let places: Map<string, number> | undefined;
  let segment = segments[0];
  let row = -1;
  for (let at = 0; at < files.length; at++) {
    const file = files[at]!;
    const { stamp } = file;
    // Rows were written in the order of the walk, so the next one is nearly always the right one.
    if (segment?.paths[++row] !== file.path || segment.stamps[row] !== stamp) {
      const place = (places ??= placesOf(segments)).get(file.path) ?? -MAX_ROWS;
      segment = segments[place / MAX_ROWS | 0];
      row = place % MAX_ROWS;
    }
    if (segment?.stamps[row] === stamp) segment.live[row] = 1;
    else changed.push({ ...file, stamp: file.settled ? stamp : "" });
  }
  return changed;
}

/** For each path, its newest row. */
function placesOf(segments: Segment[]): Map<string, number> {
  const places = new Map<string, number>();
  segments.forEach(({ paths }, at) => {
    for (let row = 0; row < paths.length; row++) places.set(paths[row]!, at * MAX_ROWS + row);
  });
  return places;
}
