import type { Settings } from "../config/fields.ts";
import { readFormats } from "../notes/formats.ts";
import { GONE } from "../notes/kinds.ts";
import { isSetAside } from "../notes/names.ts";
import type { Deadline } from "../platform/deadline.ts";
import { isFailure } from "../platform/failure.ts";
import { attempt, listFolder, modifiedAt, remove } from "../platform/files.ts";
import { loadBundle } from "../platform/sandbox.ts";
import { sum } from "../text/collections.ts";
import { MINUTE } from "../text/format.ts";
import { DAMAGED } from "./cache_file.ts";
import { loadExclusions } from "./exclusions.ts";
import { type Found, MAX_ROWS } from "./layout.ts";
import { Notes } from "./notes.ts";
import { formatsMark, openSegmentFile, Segment, type Store, storeIn } from "./segment.ts";
import { listNotes, type VaultListing, walk } from "./walk.ts";

/** The rows of the index, as one call has them. */
export interface Rows {
  notes: Notes;
  /** How many notes the deadline left unread. */
  unread: number;
  /** The deadline passed before every note was listed and read. */
  partial: boolean;
  /** What the walk found, if there was one. */
  listing?: VaultListing;
  /** The paths that the walk found and that have no row: unread, or excluded from search. */
  unindexed: string[];
}

export interface IndexOptions {
  vault: string;
  /** The vault's part of the state folder. Without it, the index lives for one call. */
  state?: string;
  settings: Settings["recall"];
  /** Projects are looked for in the folders that search leaves out, too. */
  discover: boolean;
}

/** Asks for the vault to be walked, and its changed notes to be read. */
export interface Look {
  deadline: Deadline;
  /** The most time to spend on reading notes, whatever the deadline allows. */
  readMs?: number;
  progress?(done: number, total: number): void;
}

/**
 * A vault's index. With a `look` it is first brought into line with the disk, and without one its
 * rows are taken as they stand. A row counts only while its file is unchanged, so segments never
 * depend on each other, and calls that run at once need no lock.
 */
export class Index {
  #store: Store;
  #rows?: Promise<Rows>;
  #segments: Segment[] = [];

  constructor(private options: IndexOptions, private look?: Look) {
    this.#store = storeIn(options.state, options.settings.snippetChars);
  }

  /** Runs `work` on the rows. If they prove damaged, they are rebuilt and it runs again. */
  async use<T>(work: (rows: Rows) => T | Promise<T>): Promise<T> {
    try {
      return await work(await (this.#rows ??= this.#open(openSegments(this.#store))));
    } catch (error) {
      if (!isFailure(error, DAMAGED)) throw error;
      // Whatever damaged one segment may have reached the others, so none is trusted again.
      for (const { file } of this.#segments) remove(file.cache.path);
      this.close();
      return await work(await (this.#rows = this.#open([])));
    }
  }

  close(): void {
    for (const { file } of this.#segments.splice(0)) file.cache.close();
  }

  async #open(segments: Segment[]): Promise<Rows> {
    const { look, options } = this;
    this.#segments = segments;
    if (!look) {
      for (const place of placesOf(segments).values()) {
        segments[place / MAX_ROWS | 0]!.live[place % MAX_ROWS] = 1;
      }
      return { notes: new Notes(segments), unread: 0, partial: false, unindexed: [] };
    }
    const { vault } = options;
    const excluded = loadExclusions(vault, options.settings.exclude);
    const skip = (path: string) => isSetAside(path) || !options.discover && excluded.folder(path);
    const listing = listNotes(vault, walk(vault, "", skip), look.deadline);
    const wanted = listing.notes.filter(({ path }) => !excluded.note(path));
    const formats = readFormats(vault);
    const changed = markLive(segments, wanted, formatsMark(formats));
    const stored = sum(segments.map(({ paths }) => paths.length));
    // Rows of deleted notes are dropped once they make up half of the index.
    const isSparse = stored > 0 && stored >= 2 * (wanted.length - changed.length);
    const unread = changed.length || isSparse
      ? (await loadIndexer())
        .update(segments, changed, listing.complete, this.#store, { ...options, ...look, formats })
      : 0;
    const notes = new Notes(segments);
    const indexed = unread || wanted.length < listing.notes.length
      ? new Set(livePaths(notes))
      : null;
    const unindexed = indexed
      ? listing.notes.flatMap(({ path }) => indexed.has(path) ? [] : path)
      : [];
    return { notes, unread, partial: !listing.complete || unread > 0, listing, unindexed };
  }
}

export function livePaths({ paths, columns }: Notes): string[] {
  return paths.filter((_, id) => !(columns.flags[id]! & GONE));
}

/** Marks the rows that still describe their files, and returns the files that no row describes. */
function markLive(segments: Segment[], files: Found[], mark: string): Found[] {
  const current = new Set(segments.filter(({ file }) => file.cache.path.endsWith(mark)));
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
    if (stamp && segment?.stamps[row] === stamp && current.has(segment)) segment.live[row] = 1;
    else changed.push(file);
  }
  return changed;
}

/** Oldest first. Removes what cannot be used, and what a killed writer left. */
function openSegments({ folder, version }: Store): Segment[] {
  if (!folder) return [];
  return listFolder(folder).sort((a, b) => a.name < b.name ? -1 : 1).flatMap(({ name, isFile }) => {
    const path = `${folder}/${name}`;
    const temporary = name[0] === ".";
    if (temporary && Date.now() - modifiedAt(path) < MINUTE) return [];
    const file = isFile && !temporary ? openSegmentFile(path, version) : undefined;
    const segment = file && attempt(() => new Segment(file));
    if (segment) return segment;
    file?.cache.close();
    remove(path);
    return [];
  });
}

/** For each path, its newest row. */
function placesOf(segments: Segment[]): Map<string, number> {
  const places = new Map<string, number>();
  segments.forEach(({ paths }, at) => {
    for (let row = 0; row < paths.length; row++) places.set(paths[row]!, at * MAX_ROWS + row);
  });
  return places;
}

/** Reading notes needs the Markdown and YAML parsers, so it is a bundle of its own. */
function loadIndexer(): Promise<typeof import("./update.js")> {
  return loadBundle(import.meta.resolve("./update.js"));
}
