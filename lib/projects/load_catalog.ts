import { join } from "@std/path";
import { isSettled, readPrivate, stampOf, stat } from "../platform/files.ts";
import { CONFIG_NAMES, type Places } from "../platform/places.ts";
import { loadBundle } from "../platform/sandbox.ts";
import { BUILD } from "../platform/version.ts";
import {
  CATALOG_FILE,
  type ConfigVersion,
  decodeCatalog,
  FRESHNESS_FILE,
  freshnessMark,
  type LoadedCatalog,
  type Renewal,
} from "./catalog_cache.ts";
import { listForDiscovery } from "./listing.ts";

function loadBuilder(): Promise<typeof import("./build_catalog.js")> {
  return loadBundle(import.meta.resolve("./build_catalog.js"));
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
  const cached = decodeCatalog(readPrivate(join(places.state, CATALOG_FILE)));
  if (cached?.config.stamp !== version.stamp || cached.config.file !== version.file) {
    return (await loadBuilder()).buildCatalog(places, version, renewal);
  }
  if (!renewal) return cached;
  const listing = listForDiscovery(renewal.files, renewal.deadline, cached.config.settings);
  const mark = freshnessMark(cached.catalog, listing);
  if (mark && mark === readPrivate(join(places.state, FRESHNESS_FILE))) return cached;
  const { buildCatalog, confirmCatalog } = await loadBuilder();
  return confirmCatalog(places, cached.catalog, listing, mark)
    ? cached
    : buildCatalog(places, version, renewal);
}
