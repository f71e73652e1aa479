import type { Settings } from "../config/types.ts";
import type { Deadline } from "../platform/deadline.ts";
import { hash } from "../text/hash.ts";
import { isSetAside } from "../vault/set_aside.ts";
import type { Listing, VaultFiles } from "../vault/walk.ts";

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

/** The same for two listings only if no note came, went or changed. "" if that cannot be told. */
export function listingStamp({ notes, evicted, complete }: Listing): string {
  let sum = hash(evicted.join());
  for (const { path, stamp, settled } of notes) {
    if (!settled) return "";
    sum = hash(stamp, hash(path, sum));
  }
  return complete ? `${notes.length}:${sum}` : "";
}
