import { dirname, join } from "@std/path";

/** The result of a file operation, or undefined where the file is missing or unreadable. */
export function attempt<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch {
    return undefined;
  }
}

export function stat(path: string): Deno.FileInfo | undefined {
  return attempt(() => Deno.statSync(path));
}

/** When the file last changed, in epoch milliseconds; 0 if it is missing. */
export function modifiedAt(path: string): number {
  return stat(path)?.mtime?.getTime() ?? 0;
}

export function realPath(path: string): string | undefined {
  return attempt(() => Deno.realPathSync(path));
}

export function listFolder(path: string): Deno.DirEntry[] {
  return attempt(() => [...Deno.readDirSync(path)]) ?? [];
}

export function remove(path: string): void {
  attempt(() => Deno.removeSync(path, { recursive: true }));
}

export interface Writable {
  writeSync(bytes: Uint8Array): number;
}

/** One write may take only part of the bytes. */
export function writeAll(to: Writable, content: string | Uint8Array): void {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  for (let done = 0; done < bytes.length;) done += to.writeSync(bytes.subarray(done));
}

/** Up to `length` bytes of an open file, from `start`. */
export function readFrom(file: Deno.FsFile, start: number, length: number): Uint8Array {
  file.seekSync(start, Deno.SeekMode.Start);
  const bytes = new Uint8Array(length);
  let size = 0;
  for (let count; size < length && (count = file.readSync(bytes.subarray(size)));) size += count;
  return bytes.subarray(0, size);
}

/** Likewise by path. The caller has checked that this is a regular file. */
export function readRange(path: string, start: number, length: number): Uint8Array {
  const file = Deno.openSync(path);
  try {
    return readFrom(file, start, length);
  } finally {
    file.close();
  }
}

/** A whole regular file as text, without its BOM. Opening a FIFO would hang, hence the check. */
export function readText(path: string): string | undefined {
  if (!stat(path)?.isFile) return undefined;
  return attempt(() => new TextDecoder().decode(Deno.readFileSync(path)));
}

/** A file of the state folder, where only ctxhook writes, as text; "" if there is none. */
export function readPrivate(path: string): string {
  return attempt(() => Deno.readTextFileSync(path)) ?? "";
}

/** When the file or its times last changed. Not every runtime and disk keeps `ctime`. */
function changedAt(info: Deno.FileInfo): number {
  return (info.ctime ?? info.mtime)?.getTime() ?? 0;
}

/**
 * The one rule of freshness: what was made from a file holds while the file's stamp does. It
 * changes whenever the file does, but for edits within one tick of the file system's clock.
 */
export function stampOf(info: Deno.FileInfo | undefined): string {
  return info ? `${info.size}:${info.mtime?.getTime()}:${changedAt(info)}:${info.ino}` : "";
}

/** Whether the file is old enough that its next edit must change its stamp. */
export function isSettled(info: Deno.FileInfo): boolean {
  const [changed, now] = [changedAt(info), Date.now()];
  // A whole-second time suggests a file system that keeps nothing finer.
  const tick = changed % 1000 ? 20 : 2000;
  // A tool that has just made a file, and given it an old time, may still be writing it.
  return Math.abs(now - changed) > tick && Math.abs(now - (info.birthtime?.getTime() ?? 0)) > tick;
}

/** Runs a write into the state folder, and makes the folder, private, if that is what it lacks. */
export function withPrivateFolder(path: string, write: () => void): void {
  try {
    write();
  } catch {
    Deno.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    write();
  }
}

/** Adds to a private file in one write, so that parallel writers do not interleave. */
export function appendPrivate(path: string, text: string): void {
  withPrivateFolder(path, () => Deno.writeTextFileSync(path, text, { append: true, mode: 0o600 }));
}

/** Keeps at most `keep` of a folder's entries, the newest, and none older than `maxAge`. */
export function pruneFolder(folder: string, keep: number, maxAge = Infinity): void {
  listFolder(folder)
    .map(({ name }) => join(folder, name))
    .map((path) => ({ path, age: Date.now() - modifiedAt(path) }))
    .sort((a, b) => a.age - b.age)
    .forEach(({ path, age }, rank) => (rank >= keep || age > maxAge) && remove(path));
}

/** The text of bytes that are UTF-8. UTF-16 without its mark is valid UTF-8, but full of NULs. */
export function decodeUtf8(bytes: Uint8Array): string | undefined {
  const text = attempt(() =>
    new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes)
  );
  return text?.includes("\0") ? undefined : text;
}
