import { join } from "@std/path";
import type { Deadline } from "../platform/deadline.ts";
import { isSettled, readPrivate, stampOf, stat } from "../platform/files.ts";
import { BUILD } from "../platform/version.ts";
import { CONFIG_NAMES, type Places } from "../vault/places.ts";
import type { VaultFiles } from "../vault/walk.ts";
import { decodeCatalog, type LoadedCatalog } from "./catalog_cache.ts";
import { listForDiscovery, listingStamp } from "./listing.ts";

/** Asks for the vault to be looked at again. The walk is shared with the search index. */
export interface Renewal {
  files: VaultFiles;
  deadline: Deadline;
}

/** The config file as it is now. */
export interface ConfigVersion {
  file: string | undefined;
  stamp: string;
  /** A file that was saved this instant may be saved again under the same stamp. */
  settled: boolean;
}

function configVersion(vault: string | undefined): ConfigVersion {
  for (const file of vault ? CONFIG_NAMES.map((name) => join(vault, name)) : []) {
    const info = stat(file);
    if (info) return { file, stamp: `${BUILD}:${stampOf(info)}`, settled: isSettled(info) };
  }
  return { file: undefined, stamp: BUILD, settled: true };
}

/**
 * The vault's config, or the defaults where there is none, and its projects. An edit of the config
 * applies at once. A change in the notes applies only with a `renewal`, which no prompt asks for.
 */
export async function loadCatalog(
  places: Pick<Places, "vault" | "state">,
  renewal?: Renewal,
): Promise<LoadedCatalog> {
  const version = configVersion(places.vault);
  const cacheFile = join(places.state, "config.cache");
  const cached = decodeCatalog(readPrivate(cacheFile));
  if (cached?.config.stamp === version.stamp && cached.config.file === version.file) {
    if (!renewal) return cached;
    const listing = listForDiscovery(renewal.files, renewal.deadline, cached.config.settings);
    if (cached.listing && cached.listing === listingStamp(listing)) return cached;
  }
  const { buildCatalog } = await import("./build_catalog.js");
  return decodeCatalog(buildCatalog(places, version, cacheFile, renewal))!;
}
