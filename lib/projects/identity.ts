// What makes a project the same one tomorrow. The state folder remembers each project's id with
// its place and two fingerprints, by which it is found again after a rename or a move.

import { join } from "@std/path";
import { isNoteName, walk } from "../index/walk.ts";
import { isConflictCopy } from "../notes/conflicts.ts";
import { locateNote, readNote, whyMissing } from "../notes/file.ts";
import { HANDOFF_NOTE, namesItsFolder } from "../notes/names.ts";
import { isPrivate } from "../notes/private_mark.ts";
import { linkKey } from "../notes/text.ts";
import type { Traits } from "../notes/traits.ts";
import { attempt, readPrivate, readText, stat } from "../platform/files.ts";
import { childPath, lastPart, parentPath } from "../platform/paths.ts";
import { replacePrivate } from "../platform/write.ts";
import { lazy, tally } from "../text/collections.ts";
import { shortHash } from "../text/hash.ts";
import { objectsIn, parseObject } from "../text/json.ts";
import { type Extent, followPath, ownFolderOf, type Project } from "./project.ts";

export interface Identity extends Extent {
  id: string;
  path: string;
  former: string[];
  /** Of its folder or note, and of its handoff's folder. A move within a disk keeps these. */
  files: string[];
  /** Of its main note's text, which a sync tool or git keeps when it moves the note. */
  text: string;
  private?: boolean;
  /** It was nowhere to be found. Its id and its handoff are kept from any other project. */
  gone?: boolean;
}

export function identitiesFile(state: string): string {
  return join(state, "projects.json");
}

export function readIdentities(state: string): Identity[] {
  return objectsIn(
    parseObject(readPrivate(identitiesFile(state)))?.projects,
  ) as unknown as Identity[];
}

export function writeIdentities(state: string, projects: Identity[]): void {
  const text = JSON.stringify({ projects });
  // Everything works without the state folder, but for following a move.
  if (text !== readPrivate(identitiesFile(state))) {
    attempt(() => replacePrivate(identitiesFile(state), text));
  }
}

/** A disk gives the inode of a deleted file to the next one, so its time of birth counts too. */
function fileId(info: Deno.FileInfo | undefined): string {
  return info?.birthtime?.getTime() ? `${info.ino}:${info.birthtime.getTime()}` : "";
}

function textId(vault: string, note: string | null): string {
  const file = note ? locateNote(vault, note) : "missing";
  if (typeof file === "string" || !file.size) return "";
  return `${file.size}:${shortHash(readNote(file, 4096) ?? "")}`;
}

export function identityOf(vault: string, project: Project, isMarked: boolean): Identity {
  const { id, path, note, handoff, former } = project;
  const files = [path!, ownFolderOf(handoff ?? "")]
    .map((each) => each ? fileId(stat(join(vault, each))) : "");
  const text = textId(vault, note);
  return { id, path: path!, note, handoff, former, files, text, private: isMarked || undefined };
}

/** Every folder and note of the vault, archives included. Only a move calls for this. */
function everyFile(vault: string): { path: string; id: string; size: number }[] {
  return [...walk(vault)].flatMap(({ folder, entries }) => [
    folder,
    ...entries.filter(({ name, isFile }) => isFile && isNoteName(name))
      .map(({ name }) => childPath(folder, name)),
  ]).map((path) => {
    const info = stat(`${vault}/${path}`);
    return { path, id: fileId(info), size: info?.size ?? 0 };
  });
}

/**
 * The note that has the mark of a project that was private, wherever a rename has left it. It is
 * null if that note is gone, and undefined if it is there and its mark was taken off.
 */
export function markedNote(
  vault: string,
  paths: string[],
  was: Identity,
): string | null | undefined {
  const followed = followPath(was, was.note ?? "");
  const near = paths.filter((path) => [was.path, parentPath(was.path)].includes(parentPath(path)));
  const note = followed && stat(join(vault, followed))
    ? followed
    : near.find((path) => was.text && textId(vault, path) === was.text);
  return !note ? null : isPrivate(readText(join(vault, note)) ?? "") ? note : undefined;
}

/** The link by which a saved handoff says whose it is. */
export function linkToProject({ note, path }: Extent): string {
  return (note ?? path ?? "").replace(/\.md$/i, "");
}

/** Whether a link key leads to the note or folder. Obsidian shortens a link to its last parts. */
export function leadsTo(link: string | undefined, path: string | null): boolean {
  return !!link && !!path && `/${linkKey(path)}`.endsWith(`/${link}`);
}

/**
 * The identities as the disk has them now: moved, gone, or back again. `traits` tells to which
 * project each handoff links. A name alone is never taken for a move.
 */
export function followMoves(
  vault: string,
  known: Identity[],
  traits: Record<string, Traits>,
): Identity[] {
  const all = lazy(() => everyFile(vault));
  const exists = (path: string): boolean => !!stat(join(vault, path)) || !!whyMissing(vault, path);
  const taken = new Set(known.flatMap(({ path, note, gone }) => gone ? [] : [path, note]));
  const only = (test: (file: ReturnType<typeof all>[0]) => unknown): string | undefined => {
    const found = all().filter(test);
    return found.length === 1 ? found[0]!.path : undefined;
  };
  const byFile = (id: string | undefined): string | undefined =>
    id ? only((file) => file.id === id) : undefined;

  function byContents({ path, note, handoff, text }: Identity): string | undefined {
    const isFolder = !isNoteName(path);
    const link = traits[handoff ?? ""]?.memberOf;
    const moved = only((file) =>
      !taken.has(file.path) && text.startsWith(`${file.size}:`) &&
      textId(vault, file.path) === text
    ) ?? only((file) => !taken.has(file.path) && leadsTo(link, file.path));
    if (moved) return isFolder && parentPath(note ?? "") === path ? parentPath(moved) : moved;
    // A folder's handoff moves with it, and still links to where the folder was.
    const carried = isFolder &&
      only((file) =>
        !taken.has(parentPath(file.path)) && !ownFolderOf(file.path) &&
        lastPart(file.path) === HANDOFF_NOTE && leadsTo(traits[file.path]?.memberOf, note ?? path)
      );
    return carried ? parentPath(carried) : undefined;
  }

  function placeOf(identity: Identity): string | undefined {
    const { path, files: [file], gone, note, handoff, text } = identity;

    if (gone) {
      const isBack = text && textId(vault, note) === text ||
        parentPath(handoff ?? "") === path && traits[handoff!]?.memberOf;
      return isBack ? path : undefined;
    }
    if (!path || file && fileId(stat(join(vault, path))) === file) return path;
    const moved = byFile(file);
    // An editor saves by writing a new file, and a sync tool may keep the old one as a copy.
    if (exists(path) && (!moved || isConflictCopy(lastPart(path), lastPart(moved)))) return path;
    const place = moved ?? byContents(identity);
    // A note that has become the main note of a folder has been given that folder.
    return place && isNoteName(place) && namesItsFolder(place)
      ? parentPath(place)
      : place || undefined;
  }

  return known.map((identity) => {
    const { path, former, files, handoff } = identity;
    const place = placeOf(identity);
    if (place === undefined) return { ...identity, gone: true };
    if (place === path) return { ...identity, gone: undefined };
    const folder = byFile(files[1]);
    return {
      ...identity,
      path: place,
      former: [...former.filter((each) => each !== place), path].slice(-10),
      handoff: folder ? `${folder}/${HANDOFF_NOTE}` : handoff,
    };
  });
}

export function slug(text: string): string {
  const words = text.normalize().toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["project"];
  return words.join("-");
}

/** An id for each of these new projects, by path. One whose name is `taken` gets a longer one. */
export function newIds(
  projects: { path: string; base: string; qualified: string }[],
  taken: string[],
): Map<string, string> {
  const used = new Set(taken.map((id) => id.toLowerCase()));
  const ids = new Map<string, string>();
  const give = (path: string, id: string): void => {
    if (used.has(id)) return;
    used.add(id);
    ids.set(path, id);
  };
  const wanted = tally(projects.map(({ base }) => slug(base)));
  for (const { path, base } of projects) if (wanted(slug(base)) === 1) give(path, slug(base));
  for (const { path, qualified } of projects) {
    for (let n = 1; !ids.has(path); n++) give(path, slug(n > 1 ? `${qualified} ${n}` : qualified));
  }
  return ids;
}
