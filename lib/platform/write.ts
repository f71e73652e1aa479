import { basename, dirname, join } from "@std/path";
import { within } from "./deadline.ts";
import { Failure, isFailure } from "./failure.ts";
import {
  appendPrivate,
  attempt,
  listFolder,
  readText,
  remove,
  stampOf,
  stat,
  withPrivateFolder,
  writeAll,
} from "./files.ts";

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

/** Returns false, and changes nothing, if `mayGoOn` says so at the last moment. */
function replace(
  path: string,
  content: Content,
  mode: number | undefined,
  durable: boolean,
  mayGoOn = () => true,
): boolean {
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
    if (durable && mode) attempt(() => Deno.chmodSync(sibling, mode & 0o777));
    if (!mayGoOn()) {
      remove(sibling);
      return false;
    }
    // Another process may be reading the file right now.
    rename(sibling, path, durable ? RETRY_PAUSES_MS : []);
    return true;
  } catch (error) {
    remove(sibling);
    throw error;
  }
}

/** Writes a new file of the user's whole and durably. */
export function writeDurably(path: string, content: Content, mode: number): void {
  replace(path, content, mode, true);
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

/** An editor that saves this often while we work is not going to stop. */
const MAX_TRIES = 50;

/**
 * The one way to change a user's file, by its real path. `edit` reads it and gives the new text, or
 * nothing to leave it. It runs again if another program writes the file meanwhile.
 *
 * Other ctxhooks wait for a lock on the folder itself, which leaves no file, holds across state
 * folders, and ends when its process does. Windows and network drives cannot lock a folder, so there
 * a file in `stateRoot` is locked.
 */
export async function rewriteFile(
  path: string,
  stateRoot: string,
  edit: () => string | undefined,
): Promise<void> {
  const folder = dirname(path);
  const held = await lock(folder).catch((error) => {
    if (isFailure(error)) throw error;
    const spare = join(stateRoot, "write.lock");
    appendPrivate(spare, "");
    return lock(spare);
  });
  const version = (): string =>
    `${stampOf(stat(path))} ${(stat(path)?.size ?? 0) < 1 << 24 && readText(path)}`;
  try {
    // With the lock held, any temporary file of this one is what a killed writer left.
    for (const { name } of listFolder(folder)) {
      if (name.startsWith(`.${basename(path)}.`) && name.endsWith(".tmp")) {
        remove(join(folder, name));
      }
    }
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      const before = version();
      const text = edit();
      const mode = stat(path)?.mode ?? undefined;
      if (text === undefined || replace(path, text, mode, true, () => version() === before)) return;
    }
  } finally {
    held.close();
  }
  const message = `Cannot write ${path}: another program keeps changing it.`;
  throw new Failure({ code: "locked", message, fix: "Try again when it has finished." });
}
