import { dirname, join } from "@std/path";
import { listFolder, modifiedAt, readText, remove } from "../platform/files.ts";
import { replacePrivate } from "../platform/replace_file.ts";
import { parseObject } from "../platform/stdin.ts";
import { DAY } from "../text/phrases.ts";
import { markersFolder } from "./session.ts";

const MAX_SESSIONS = 300;
const MAX_MARKERS = 100;
const MAX_SESSION_AGE = 60 * DAY;

/** Rewrites a session's list of changes as its sum. */
export function compactSession(file: string): void {
  const changes = (readText(file) ?? "").split("\n").map(parseObject);
  replacePrivate(file, JSON.stringify(Object.assign({}, ...changes)));
}

/** Drops the sessions beside this one that were idle longest, and the oldest markers. */
export function pruneSessions(file: string): void {
  pruneFolder(dirname(file), MAX_SESSIONS, MAX_SESSION_AGE);
  pruneFolder(markersFolder(dirname(dirname(file))), MAX_MARKERS, MAX_SESSION_AGE);
}

/** Keeps at most `keep` of a folder's entries, the newest, and none older than `maxAge`. */
export function pruneFolder(folder: string, keep: number, maxAge = Infinity): void {
  listFolder(folder)
    .map(({ name }) => join(folder, name))
    .map((path) => ({ path, age: Date.now() - modifiedAt(path) }))
    .sort((a, b) => a.age - b.age)
    .forEach(({ path, age }, rank) => (rank >= keep || age > maxAge) && remove(path));
}
