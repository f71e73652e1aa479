import { basename, dirname, join } from "@std/path";
import { Failure, reason } from "../platform/failure.ts";
import { attempt, listFolder, pruneFolder, realPath, stat } from "../platform/files.ts";
import { ancestors } from "../platform/git.ts";
import { replacePrivate, rewriteFile } from "../platform/write.ts";
import { shortHash } from "../text/hash.ts";

/** A planned change to one file. `before` or `after` is undefined where there is no file. */
export interface Change {
  /** A real path, so that a link into the user's dotfiles stays a link. */
  path: string;
  about: string;
  before?: string;
  after?: string;
  /** The file is the user's, so its old text is backed up. */
  theirs?: boolean;
  /** Where the old text went, once the change is made. */
  backup?: string;
}

/** The real path that a file has, or will have once it is made. */
export function realTarget(path: string): string {
  const real = realPath(path);
  if (real) return real;
  if (attempt(() => Deno.lstatSync(path))) {
    throw new Failure({
      code: "dangling-link",
      message: `Cannot use ${path}: it is a link to nothing.`,
      fix: "Mend or remove it.",
    });
  }
  return path === dirname(path) ? path : join(realTarget(dirname(path)), basename(path));
}

/** A file's text with its BOM, or undefined if it is missing. Throws if it cannot be read. */
export function readExactly(path: string): string | undefined {
  const info = stat(path);
  if (!info) return undefined;
  try {
    if (!info.isFile) throw new Error("it is not a regular file");
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true })
      .decode(Deno.readFileSync(path));
  } catch (error) {
    throw new Failure({
      code: "unreadable-file",
      message: `Cannot read ${path}: ${reason(error)}.`,
      fix: "Make it a readable UTF-8 file, and run the command again.",
    });
  }
}

/** The change that `edit` makes to a file, as a list that is empty if it makes none. */
export function planEdit(
  file: string,
  about: string,
  edit: (text: string | undefined, path: string) => string | undefined,
): Change[] {
  const path = realTarget(file);
  const before = readExactly(path);
  const after = edit(before, path);
  return after === before ? [] : [{ path, about, before, after }];
}

/** The folders that these changes will make. */
export function missingFolders(changes: Change[]): string[] {
  return changes.flatMap(({ path }) => {
    const folders = ancestors(dirname(path));
    return folders.slice(0, folders.findIndex((folder) => stat(folder)));
  });
}

export async function applyChanges(changes: Change[], stateRoot: string): Promise<void> {
  for (const change of changes) {
    const { path, before, after } = change;
    // Several changes may be to one file.
    const expected = changes.slice(0, changes.indexOf(change)).findLast((each) =>
      each.path === path
    )?.after ?? before;
    try {
      if (change.theirs && before !== undefined) change.backup = backUp(stateRoot, path, before);
      if (after === undefined) Deno.removeSync(path);
      else {
        Deno.mkdirSync(dirname(path), { recursive: true });
        await rewriteFile(path, stateRoot, () => {
          const now = readExactly(path);
          if (now !== expected && now !== after) {
            throw new Error("another program has just changed it");
          }
          return after;
        });
      }
    } catch (error) {
      throw new Failure({
        code: "unwritable-file",
        message: `Cannot change ${path}: ${reason(error)}.`,
        fix: "Mend that and run the command again.",
      });
    }
  }
}

const KEPT = 10;

// Settings can hold keys, so copies go to the private state folder, where git never sees them.
function backupFolder(stateRoot: string, path: string): string {
  return join(stateRoot, "backups", shortHash(path));
}

export function backUp(stateRoot: string, path: string, text: string): string {
  const folder = backupFolder(stateRoot, path);
  const backup = join(folder, `${Date.now()}-${basename(path)}.bak`);
  replacePrivate(backup, text);
  pruneFolder(folder, KEPT);
  return backup;
}

/** The paths of a file's backups, newest first. */
export function backupsOf(stateRoot: string, path: string): string[] {
  const folder = backupFolder(stateRoot, path);
  return listFolder(folder).map(({ name }) => join(folder, name)).sort().reverse();
}
