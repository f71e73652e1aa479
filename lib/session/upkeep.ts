import { dirname } from "@std/path";
import { pruneFolder, readText } from "../platform/files.ts";
import { replacePrivate } from "../platform/replace_file.ts";
import { parseObject } from "../platform/stdin.ts";
import { DAY } from "../text/phrases.ts";
import { markersFolder } from "./files.ts";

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
