import { basename, dirname, join } from "@std/path";
import { remove, stat, withPrivateFolder, writeAll } from "./files.ts";

type Content = string | Uint8Array;

function replace(path: string, content: Content, mode: number | undefined, sync: boolean): void {
  const unique = Math.random().toString(36).slice(2);
  const sibling = join(dirname(path), `.${basename(path)}.${unique}.tmp`);
  try {
    const file = Deno.openSync(sibling, { write: true, createNew: true, mode });
    try {
      writeAll(file, content);
      if (sync) file.syncDataSync();
    } finally {
      file.close();
    }
    // Another process may be reading the file right now.
    Deno.renameSync(sibling, path);
  } catch (error) {
    remove(sibling);
    throw error;
  }
}

/** Replaces a user's file whole and durably, keeping its mode. `path` is its real path. */
export function replaceFile(path: string, content: Content): void {
  const mode = stat(path)?.mode;
  replace(path, content, mode ? mode & 0o777 : undefined, true);
}

/** Replaces a file of the state folder whole. */
export function replacePrivate(path: string, content: Content): void {
  withPrivateFolder(path, () => replace(path, content, 0o600, false));
}
