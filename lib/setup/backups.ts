import { basename, join } from "@std/path";
import { listFolder, pruneFolder } from "../platform/files.ts";
import { replacePrivate } from "../platform/replace_file.ts";
import { shortHash } from "../text/hash.ts";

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
