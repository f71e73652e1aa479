import { attempt, pruneFolder, readFrom, readPrivate } from "../platform/files.ts";
import { replacePrivate } from "../platform/replace_file.ts";
import { DAY } from "../text/durations.ts";
import { markersFolder } from "./checkpoint/markers.ts";
import { type Session, sessionsFolder, sumChanges } from "./store.ts";

const MAX_SESSIONS = 300;
const MAX_MARKERS = 100;
const MAX_SESSION_AGE = 60 * DAY;

/** A session's file is compacted when that would save about this much. */
const SPARE_CHARS = 24_000;

/** Rewrites a list of changes as its sum, and keeps what others append to it meanwhile. */
export function compactSession(path: string): void {
  const old = Deno.openSync(path);
  const readAll = (): string => new TextDecoder().decode(readFrom(old, 0, old.statSync().size));
  try {
    const before = readAll();
    replacePrivate(path, JSON.stringify(sumChanges(before)));
    const after = readAll();
    // The last line may have been half written at the first read, so it is carried over too.
    const added = after.slice(Math.max(0, before.lastIndexOf("\n")));
    if (after !== before) Deno.writeTextFileSync(path, `\n${added}`, { append: true });
  } finally {
    old.close();
  }
}

/** Compacts the session's file once it holds many values that were replaced since. */
export function compactIfLong({ file, storedChars }: Session): void {
  if (!file || storedChars < SPARE_CHARS) return;
  const needed = JSON.stringify(sumChanges(readPrivate(file))).length;
  if (storedChars > SPARE_CHARS + needed) attempt(() => compactSession(file));
}

/** Called for each new session. One call in 32 drops the sessions and markers idle longest. */
export function pruneSometimes(state: string): void {
  if (Math.random() >= 1 / 32) return;
  pruneFolder(sessionsFolder(state), MAX_SESSIONS, MAX_SESSION_AGE);
  pruneFolder(markersFolder(state), MAX_MARKERS, MAX_SESSION_AGE);
}
