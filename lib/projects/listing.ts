import type { Settings } from "../config/types.ts";
import type { Deadline } from "../platform/deadline.ts";
import { hash } from "../text/hash.ts";
import { isSetAside } from "../vault/set_aside.ts";
import type { ListedNote, Listing, VaultFiles } from "../vault/walk.ts";

/** The coarsest clock that a file system keeps. Within one tick, an edit may not show. */
const TICK_MS = 2000;

/** The notes among which projects are looked for. */
export function listForDiscovery(
  files: VaultFiles,
  deadline: Deadline,
  settings?: Settings,
): Listing {
  // Without `discover`, projects are only looked for to keep private ones out of the memories.
  const skip = settings && !settings.discover
    ? settings.recall.exclude.map((rule) => rule.replace(/^\/|[/*]+$/g, ""))
    : [];
  const isSkipped = (folder: string): boolean =>
    isSetAside(folder) || folder.endsWith("_sessions") || skip.includes(folder);
  return files.walk(deadline, isSkipped, Infinity);
}

/** Changes whenever the note does. It is 0 for a note that changed too recently to tell. */
export function noteStamp({ size, modified, ino }: ListedNote, now = Date.now()): number {
  if (Math.abs(now - modified) < TICK_MS) return 0;
  return (Math.imul(size, 0x9e3779b1) ^ modified ^ Math.imul(ino, 0x85ebca6b)) >>> 1 || 1;
}

/** The same for two listings only if no note came, went or changed. "" if that cannot be told. */
export function listingStamp({ notes, evicted, complete }: Listing): string {
  const now = Date.now();
  let sum = hash(evicted.join());
  for (const note of notes) {
    const stamp = noteStamp(note, now);
    if (!stamp) return "";
    sum = hash(note.path, sum ^ stamp);
  }
  return complete ? `${notes.length}:${sum}` : "";
}
