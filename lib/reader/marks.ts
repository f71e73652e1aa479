import { isNoteName } from "../index/walk.ts";
import { isConflictCopy, namesConflict } from "../notes/conflicts.ts";
import { isQuotable, locateNote, readNote, whyMissing } from "../notes/file.ts";
import {
  CONTEXT_NOTE,
  HANDOFF_NOTE,
  HISTORY_FOLDER,
  isGeneralFolder,
  isGroupFolder,
  mayNameMainNote,
  nameKey,
  namesItsFolder,
  namesProjects,
  noteName,
  plainName,
  standInsFor,
} from "../notes/names.ts";
import { isPrivate } from "../notes/private_mark.ts";
import { listFolder, stat } from "../platform/files.ts";
import { childPath, lastPart, parentPath } from "../platform/paths.ts";
import type { Catalog, ProjectScope } from "../projects/catalog.ts";
import {
  contains,
  type Extent,
  historyFolder,
  ownFolderOf,
  type Project,
} from "../projects/project.ts";
import { lazy, remembering } from "../text/collections.ts";

/** The path itself, then each folder above it, ending with the vault's root, "". */
function upwards(path: string): string[] {
  return path ? [path, ...upwards(parentPath(path))] : [""];
}

/** The handoff of which a path is the history, or else the path itself. */
export function handoffBehind(path: string): string {
  const own = ownFolderOf(path);
  if (own) return `${own}/${HANDOFF_NOTE}`;
  const folder = parentPath(path);
  return lastPart(folder) === HISTORY_FOLDER ? childPath(parentPath(folder), HANDOFF_NOTE) : path;
}

/** Something that a private mark closes, and the note that has the mark, if there is one. */
export interface Closed {
  extent: Extent;
  note: string | null;
}

/**
 * Finds the private marks that bear on a path from the vault. It reads them from the disk, each
 * once a call. The catalog can only add to what the files say, so a stale one opens nothing.
 */
export class Marks {
  #byPlace = lazy(() => placeScopes(this.catalog.scopes()));
  #entries = remembering((folder) => listFolder(`${this.vault}/${folder}`));

  constructor(private vault: string | undefined, private catalog: Catalog) {}

  /** Whether the note itself has the mark. One that is there but cannot be read counts as marked. */
  isMarked = remembering((path): boolean => {
    const file = this.vault && isQuotable(path) ? locateNote(this.vault, path) : "missing";
    const text = typeof file === "string" ? "" : readNote(file);
    if (text === undefined || isPrivate(text)) return true;
    // A sync tool's copy may be from before its original got the mark.
    const [folder, name] = [parentPath(path), lastPart(path)];
    return namesConflict(name) && this.#entries(folder)
      .some((each) =>
        isNoteName(each.name) && isConflictCopy(each.name, name) &&
        this.isMarked(childPath(folder, each.name))
      );
  });

  /** The known projects that contain the path, the innermost first. It reads no note. */
  scopesOver(path: string): ProjectScope[] {
    const near = new Set(upwards(path).flatMap((above) => this.#byPlace().get(above) ?? []));
    return [...near].filter((scope) => contains(scope, path));
  }

  /** The private folders and projects that contain the path. */
  closedOver(path: string): Closed[] {
    const folders = upwards(path).filter((above) => !isNoteName(lastPart(above)) || !above);
    const byFolder = folders.flatMap((folder) =>
      this.#markedMainNotes(folder).map((note) => ({
        extent: { path: folder, note, handoff: null },
        note,
      }))
    );
    const scopes = this.scopesOver(path);
    const byProject = scopes.flatMap((scope) =>
      scope.path && (scope.lostMark || scope.note && this.isMarked(scope.note))
        ? { extent: scope, note: scope.note }
        : []
    );
    return [...byFolder, ...byProject, ...this.#closedHandoff(path, scopes)];
  }

  /** Whether the project is marked, or lies in what is. One that has moved unseen may be either. */
  isPrivate({ path, note, present }: Extent & Pick<Project, "present">): boolean {
    if (note && this.isMarked(note)) return true;
    if (path === null) return false;
    return present && !this.#exists(path) || this.closedOver(path).length > 0;
  }

  #exists(path: string): boolean {
    return !!stat(`${this.vault}/${path}`) || !!whyMissing(this.vault!, path);
  }

  /** A single note's handoff is as private as the note, and private if that cannot be found. */
  #closedHandoff(path: string, scopes: ProjectScope[]): Closed[] {
    const folder = ownFolderOf(path);
    if (!folder) return [];
    const owners = scopes.filter(({ handoff }) => handoff && historyFolder(handoff) === folder);
    const closed = owners.filter((owner) => this.isPrivate(owner));
    if (owners.length) return closed.map((extent) => ({ extent, note: extent.note }));
    const note = childPath(parentPath(parentPath(folder)), `${lastPart(folder)}.md`);
    const isLeft = this.catalog.head.leftBehind.some(({ handoff }) =>
      parentPath(handoff) === folder
    );
    const isOpen = !isLeft && this.#exists(note) && !this.isMarked(note);
    return isOpen ? [] : [{ extent: { path: folder, note: null, handoff: null }, note: null }];
  }

  #markedMainNotes = remembering((folder): string[] =>
    this.#couldBeMain(folder).filter((note) => this.isMarked(note))
  );

  /** The notes that could be the folder's main one, whether or not it is a project. */
  #couldBeMain(folder: string): string[] {
    // A README at the top of the vault does not close all of it.
    if (!folder) return [CONTEXT_NOTE];
    if (folder.split("/").includes(HISTORY_FOLDER)) return [];
    const notesIn = (each: string): string[] =>
      this.#entries(each).flatMap(({ name, isDirectory }) =>
        !isDirectory && isNoteName(name) ? childPath(each, name) : []
      );
    const name = plainName(lastPart(folder));
    const notes = notesIn(folder);
    const sure = [
      ...withWordOf(name, notes, mayNameMainNote).filter(namesItsFolder),
      ...withWordOf(name, notesIn(parentPath(folder)))
        .filter((path) => nameKey(plainName(noteName(path))) === nameKey(name)),
    ];
    const isCollection = isGeneralFolder(name) || namesProjects(name) || isGroupFolder(name);
    return sure.length || isCollection ? sure : standInsFor(name, notes);
  }
}

/** Narrows a long list of notes cheaply to those that have a word of the name, or pass `also`. */
function withWordOf(name: string, paths: string[], also?: (name: string) => boolean): string[] {
  if (paths.length < 20) return paths;
  const start = nameKey(name).slice(0, 2);
  return paths.filter((path) => {
    const own = lastPart(path).normalize().toLowerCase();
    return own.includes(start[0]!) && own.replace(/[ ._-]/g, "").includes(start) || also?.(own);
  });
}

/** The scopes by their own path, and by their handoff's folder if that lies elsewhere. */
function placeScopes(scopes: ProjectScope[]): Map<string, ProjectScope[]> {
  const byPlace = new Map<string, ProjectScope[]>();
  for (const scope of scopes) {
    const places = new Set([scope.path, scope.handoff && parentPath(scope.handoff)]);
    for (const place of places) {
      if (place !== null) byPlace.get(place)?.push(scope) ?? byPlace.set(place, [scope]);
    }
  }
  return byPlace;
}
