import { basename, dirname, join } from "@std/path";
import { within } from "./deadline.ts";
import { Failure, isFailure } from "./failure.ts";
import { appendPrivate, attempt, remove, stat, withPrivateFolder, writeAll } from "./files.ts";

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

const PATIENCE_MS = 20_000;

async function lock(path: string): Promise<Deno.FsFile> {
  const file = Deno.openSync(path, { write: Deno.statSync(path).isFile, read: true });
  if (await within(PATIENCE_MS, file.lock(true).then(() => true))) return file;
  throw new Failure({
    code: "locked",
    message: `Cannot write in ${path}: another process has held its lock for 20 seconds.`,
    fix: "Try again when it has finished.",
  });
}

/**
 * Runs `work` while no other ctxhook writes in the folder. The lock is on the folder itself, so
 * it leaves no file, holds across state folders, and ends when its process does. Windows and
 * network drives cannot lock a folder; there `spare`, a file in the state folder, is locked.
 */
export async function withFolderLock<T>(folder: string, spare: string, work: () => T): Promise<T> {
  const held = await lock(folder).catch((error) => {
    if (isFailure(error)) throw error;
    appendPrivate(spare, "");
    return lock(spare);
  });
  try {
    return work();
  } finally {
    held.close();
  }
}
