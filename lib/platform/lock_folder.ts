import { within } from "./deadline.ts";
import { Failure, isFailure } from "./failure.ts";
import { appendPrivate } from "./files.ts";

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
