// The slow half of loading the catalog, in a bundle of its own.

import { join } from "@std/path";
import { readConfig } from "../config/read_config.ts";
import type { Config } from "../config/types.ts";
import { attempt, readPrivate } from "../platform/files.ts";
import { replacePrivate } from "../platform/replace_file.ts";
import { BUILD } from "../platform/version.ts";
import { VaultFiles } from "../vault/walk.ts";
import { assembleProjects, type Assembly, type ProjectConfig } from "./assemble.ts";
import {
  type CatalogRequest,
  encodeCatalog,
  type Renewal,
  stampOfProjects,
} from "./catalog_cache.ts";
import { EMPTY_SCAN, isSameForDiscovery, type Scan, UNREAD, updateScan } from "./discovery/scan.ts";
import type { KnownIds } from "./ids.ts";
import { listForDiscovery, listingStamp } from "./listing.ts";

interface StoredScan extends Scan {
  build: string;
  /** The stamp of the catalog that was made from it. */
  catalog: string;
}

/** How long a prompt may look for projects if nothing has ever done so. */
const FIRST_LOOK_MS = 250;

function firstLook(vault: string): Renewal {
  const end = Date.now() + FIRST_LOOK_MS;
  return { files: new VaultFiles(vault), deadline: () => end - Date.now() };
}

/** A state file that is read once, and written again only if its value has changed. */
function stored<T>(file: string): { value: T | undefined; save(value: T): void } {
  const text = readPrivate(file);
  const save = (value: T): void => {
    const next = JSON.stringify(value);
    if (next !== text) attempt(() => replacePrivate(file, next));
  };
  return { value: attempt(() => JSON.parse(text)), save };
}

/** Ids outlive a build, so they have a file of their own. `whole` says that no note was missed. */
function assembleWithIds(
  vault: string,
  state: string,
  config: ProjectConfig,
  scan: Scan,
  whole: boolean,
): Assembly {
  const file = stored<KnownIds>(join(state, "project-ids.json"));
  const known = Array.isArray(file.value) ? file.value : [];
  const assembly = assembleProjects(vault, config, scan, known);
  // A project that a hurried scan lacks must find its id again.
  if (config.settings.discover) file.save([...new Map([...whole ? [] : known, ...assembly.ids])]);
  return assembly;
}

function findProjects(
  { vault, state, renewal, cached }: CatalogRequest,
  config: Config,
  given: ProjectConfig,
): string {
  if (!vault || config.broken) return encodeCatalog(config, [], [], "");
  const file = stored<StoredScan>(join(state, "discovery.cache"));
  const old = file.value?.build === BUILD ? file.value : undefined;
  const look = renewal ?? (!old && config.settings.discover ? firstLook(vault) : undefined);
  const listing = look && listForDiscovery(look.files, look.deadline, config.settings);
  const scan = listing
    ? updateScan(vault, old ?? EMPTY_SCAN, listing, look.deadline)
    : old ?? structuredClone(EMPTY_SCAN);
  const whole = !!listing?.complete && !scan.stamps.includes(UNREAD);
  // Most edits are of notes that have no bearing on which projects there are.
  const { projects, scopes } =
    cached && old?.catalog === cached.stamp && isSameForDiscovery(old, scan)
      ? { projects: cached.projects(), scopes: cached.scopes() }
      : assembleWithIds(vault, state, given, scan, whole);
  if (listing || old) {
    file.save({ ...scan, build: BUILD, catalog: stampOfProjects(config, projects, scopes) });
  }
  return encodeCatalog(config, projects, scopes, listing && whole ? listingStamp(listing) : "");
}

/** Reads the config and finds the projects. Returns them in the cache's form, and stores that. */
export function buildCatalog(request: CatalogRequest): string {
  const { file, stamp, settled } = request.version;
  const contents = readConfig(file);
  const { settings, broken, problems } = contents;
  const config = {
    file,
    settings,
    broken,
    problems,
    stamp: settled ? stamp : `${stamp}:${Math.random()}`,
  };
  const text = findProjects(request, config, contents);
  // Mending a file's permissions leaves its stamp as it is, so a failure is not remembered.
  if (settled && !broken) attempt(() => replacePrivate(request.cacheFile, text));
  return text;
}
