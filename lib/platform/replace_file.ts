import { basename, dirname, join } from "@std/path";
import { attempt, remove, stat, withPrivateFolder, writeAll } from "./files.ts";

type Content = string | Uint8Array;

/** Windows refuses a rename while a virus scanner or a sync tool has the file open. */
const RETRY_PAUSES_MS = [10, 30, 100, 300, 600];

function rename(from: string, to: string, pauses: number[]): void {
  try {
    Deno.renameSync(from, to);
  } catch (error) {
    const { code = "" } = error as { code?: string };
    const isHeld = error instanceof Deno.errors.PermissionDenied || code === "EBUSY";
    if (!isHeld || !pauses.length) throw error;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauses[0]);
    rename(from, to, pauses.slice(1));
  }
}

function replace(path: string, content: Content, mode: number | undefined, durable: boolean): void {
  const unique = Math.random().toString(36).slice(2);
  const sibling = join(dirname(path), `.${basename(path)}.${unique}.tmp`);
  try {
    const file = Deno.openSync(sibling, { write: true, createNew: true, mode });
    try {
      writeAll(file, content);
      if (durable) file.syncDataSync();
    } finally {
      file.close();
    }
    // The umask may have narrowed the mode. Windows and some drives have none to set.
    if (durable && mode) attempt(() => Deno.chmodSync(sibling, mode));
    // Another process may be reading the file right now.
    rename(sibling, path, durable ? RETRY_PAUSES_MS : []);
  } catch (error) {
    remove(sibling);
    throw error;
  }
}

/** Replaces a user's file whole and durably, keeping its mode. `path` is its real path. */
export function replaceFile(path: string, content: Content, mode = stat(path)?.mode): void {
  replace(path, content, mode ? mode & 0o777 : undefined, true);
}

/** Replaces a file of the state folder whole. */
export function replacePrivate(path: string, content: Content): void {
  withPrivateFolder(path, () => replace(path, content, 0o600, false));
}
