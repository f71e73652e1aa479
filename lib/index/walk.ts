// The one walk of a folder tree.

import type { Deadline } from "../platform/deadline.ts";
import { Failure } from "../platform/failure.ts";
import { isSettled, listFolder, stampOf, stat } from "../platform/files.ts";
import { childPath } from "../platform/paths.ts";
import type { Found } from "./layout.ts";

export const MAX_NOTES = 200_000;

/** A folder, by its path from the root with forward slashes, and all that is directly in it. */
export interface Listed {
  folder: string;
  entries: Deno.DirEntry[];
}

/**
 * The folder `from` and those below it, shallower ones first. It enters no link, no hidden folder,
 * no `node_modules`, no backup of Logseq's and nothing that `skip` names.
 */
export function* walk(
  root: string,
  from = "",
  skip?: (folder: string) => boolean,
): Generator<Listed> {
  const queue = [from];
  for (const folder of queue) {
    const entries = listFolder(`${root}/${folder}`);
    yield { folder, entries };
    for (const { name, isDirectory } of entries) {
      if (!isDirectory || name[0] === "." || name === "node_modules") continue;
      const path = childPath(folder, name);
      if (!isLogseqBackup(path) && !skip?.(path)) queue.push(path);
    }
  }
}

function isLogseqBackup(folder: string): boolean {
  return ["bak", "version-files"].some((name) => `/${folder}`.endsWith(`/logseq/${name}`));
}

export function isNoteName(name: string): boolean {
  return name[0] !== "." && (name.endsWith(".md") || name.slice(-3).toLowerCase() === ".md");
}

export interface VaultListing {
  notes: Found[];
  /** Notes of which iCloud has left only a placeholder. */
  evicted: string[];
  /** Symbolic links. None is followed: what one leads to inside the vault is found anyway. */
  links: string[];
  /** False if the deadline passed before every folder was listed. */
  complete: boolean;
}

/** The notes in the folders of a walk of `vault`. Throws past the limit. */
export function listNotes(
  vault: string,
  folders: Iterable<Listed>,
  deadline: Deadline,
): VaultListing {
  const all: VaultListing = { notes: [], evicted: [], links: [], complete: false };
  const { notes } = all;
  for (const { folder, entries } of folders) {
    const prefix = folder && `${folder}/`;
    for (const { name, isFile, isSymlink } of entries) {
      const path = prefix + name;
      if (name[0] === ".") {
        if (name.endsWith(".md.icloud")) {
          all.evicted.push(prefix + name.slice(1, -".icloud".length));
        }
      } else if (isSymlink) all.links.push(path);
      else if (isFile && isNoteName(name)) {
        if (notes.length % 64 === 0 && deadline() <= 0) return all;
        const info = stat(`${vault}/${path}`);
        if (!info) continue;
        const stamp = isSettled(info) ? stampOf(info) : "";
        notes.push({ path, size: info.size, modified: info.mtime?.getTime() ?? 0, stamp });
      }
    }
    if (notes.length > MAX_NOTES) {
      throw new Failure({
        code: "vault-too-large",
        message: `Cannot read the vault ${vault}: it is over the limit of ${MAX_NOTES} notes.`,
        fix: "Use a smaller folder as the vault, or list folders under recall.exclude.",
      });
    }
  }
  return { ...all, complete: true };
}
