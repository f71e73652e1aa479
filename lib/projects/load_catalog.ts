import { join } from "@std/path";
import { isSettled, readPrivate, stampOf, stat } from "../platform/files.ts";
import { BUILD } from "../platform/version.ts";
import { CONFIG_NAMES, type Places } from "../vault/places.ts";
import {
  type ConfigVersion,
  decodeCatalog,
  type LoadedCatalog,
  type Renewal,
} from "./catalog_cache.ts";
import { listForDiscovery, listingStamp } from "./listing.ts";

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
  const { vault, state } = places;
  const version = configVersion(vault);
  const cacheFile = join(state, "config.cache");
  const stored = decodeCatalog(readPrivate(cacheFile));
  const cached = stored?.config.stamp === version.stamp && stored.config.file === version.file
    ? stored
    : undefined;
  if (cached) {
    if (!renewal) return cached;
    const listing = listForDiscovery(renewal.files, renewal.deadline, cached.config.settings);
    if (cached.listing && cached.listing === listingStamp(listing)) return cached;
  }
  const { buildCatalog } = await import("./build_catalog.js");
  return decodeCatalog(
    buildCatalog({ vault, state, version, cacheFile, renewal, cached: cached?.catalog }),
  )!;
}
