import type { Settings } from "../config/fields.ts";
import type { VaultFiles, VaultListing } from "../index/walk.ts";
import { whyMissing } from "../notes/file.ts";
import { isSetAside } from "../notes/names.ts";
import type { Deadline } from "../platform/deadline.ts";
import { HISTORY_FOLDER, lastPart } from "../platform/paths.ts";

export interface DiscoveryListing extends VaultListing {
  /**
   * What may be a project although it cannot be read: evicted notes, and links out of the vault.
   * A link to a folder ends in a slash. Loading such a project says what is wrong with it.
   */
  unreadable: string[];
}

/** Where a link leads cannot be looked at, so only its name can tell a note or a folder. */
function linksOut(vault: string, links: string[]): string[] {
  return links.filter((path) => !isSetAside(path) && !/\.(?!md$)[a-z\d]{1,5}$/i.test(path))
    .filter((path) => whyMissing(vault, path))
    .map((path) => /\.md$/i.test(path) ? path : `${path}/`);
}

/** The notes among which projects are looked for. */
export function listForDiscovery(
  files: VaultFiles,
  deadline: Deadline,
  settings?: Settings,
): DiscoveryListing {
  // Without `discover`, projects are only looked for to keep private ones out of the memories.
  const skip = settings && !settings.discover
    ? settings.recall.exclude.map((rule) => rule.replace(/^\/|[/*]+$/g, ""))
    : [];
  const isSkipped = (folder: string): boolean =>
    isSetAside(folder) || lastPart(folder) === HISTORY_FOLDER || skip.includes(folder);
  const listing = files.walk(deadline, isSkipped, Infinity);
  return { ...listing, unreadable: [...listing.evicted, ...linksOut(files.vault, listing.links)] };
}

/** The same for two listings only if no note came, went or changed. "" if that cannot be told. */
export function listingStamp({ notes, unreadable, complete }: DiscoveryListing): string {
  if (!complete || !notes.every(({ settled }) => settled)) return "";
  // Joining and comparing the whole text is native work, and quicker than hashing it.
  return `${unreadable.join()}\n${notes.map(({ path, stamp }) => `${path}:${stamp}`).join("\n")}`;
}
