// The slow half of loading the catalog, in a bundle of its own.

import { join } from "@std/path";
import type { Config } from "../config/fields.ts";
import { readConfig } from "../config/read_config.ts";
import { VaultFiles } from "../index/walk.ts";
import { attempt, readPrivate } from "../platform/files.ts";
import type { Places } from "../platform/places.ts";
import { BUILD } from "../platform/version.ts";
import { replacePrivate } from "../platform/write.ts";
import { assembleProjects, type Assembly, type ProjectConfig } from "./assemble.ts";
import type { Catalog } from "./catalog.ts";
import {
  CATALOG_FILE,
  type ConfigVersion,
  decodeCatalog,
  encodeCatalog,
  FRESHNESS_FILE,
  freshnessMark,
  type LoadedCatalog,
  type Renewal,
} from "./catalog_cache.ts";
import { type Dependencies, stillHolds } from "./discovery/changes.ts";
import { EMPTY_SCAN, type Scan, UNREAD, updateScan } from "./discovery/scan.ts";
import type { KnownIds } from "./ids.ts";
import { type DiscoveryListing, listForDiscovery } from "./listing.ts";

const SCAN_FILE = "discovery.cache";
/** Unlike the caches, this outlives a build. */
const IDS_FILE = "project-ids.json";

/** How long a prompt may look for projects if nothing has ever done so. */
const FIRST_LOOK_MS = 250;

interface StoredScan extends Scan {
  build: string;
  /** The stamp of the catalog that was made from it. */
  catalog: string;
  dependencies: Dependencies;
}

/** Everything works without the state folder, only more slowly. */
function store(state: string, name: string, text: string): void {
  attempt(() => replacePrivate(join(state, name), text));
}

function readScan(state: string): StoredScan | undefined {
  const scan = attempt<StoredScan>(() => JSON.parse(readPrivate(join(state, SCAN_FILE))));
  return scan?.build === BUILD ? scan : undefined;
}

function firstLook(vault: string): Renewal {
  const end = Date.now() + FIRST_LOOK_MS;
  return { files: new VaultFiles(vault), deadline: () => end - Date.now() };
}

/** `whole` says that the scan is of this moment and missed no note. */
function assembleWithIds(
  vault: string,
  state: string,
  config: ProjectConfig,
  scan: Scan,
  whole: boolean,
): Assembly {
  const before = readPrivate(join(state, IDS_FILE));
  const known = attempt<KnownIds>(() => [...new Map<string, string>(JSON.parse(before))]) ?? [];
  const assembly = assembleProjects(vault, config, scan, known);
  // A project that a hurried scan lacks must find its id again.
  const after = JSON.stringify([...new Map([...whole ? [] : known, ...assembly.ids])]);
  if (config.settings.discover && after !== before) store(state, IDS_FILE, after);
  return assembly;
}

/** Whether the stored catalog still holds although notes changed. If so, that is recorded. */
export function confirmCatalog(
  { vault, state }: Pick<Places, "vault" | "state">,
  catalog: Catalog,
  listing: DiscoveryListing,
  mark: string,
): boolean {
  const scan = readScan(state);
  const holds = scan?.catalog === catalog.stamp &&
    stillHolds(vault!, scan, scan.dependencies, listing);
  if (holds) store(state, FRESHNESS_FILE, mark);
  return holds;
}

/** Reads the config, finds the projects, and stores both. */
export function buildCatalog(
  { vault, state }: Pick<Places, "vault" | "state">,
  { file, stamp, settled }: ConfigVersion,
  renewal: Renewal | undefined,
): LoadedCatalog {
  const contents = readConfig(file);
  const { settings, broken, problems } = contents;
  const config: Config = {
    file,
    settings,
    broken,
    problems,
    stamp: settled ? stamp : `${stamp}:${Math.random()}`,
  };
  const finish = ({ projects, scopes }: Pick<Assembly, "projects" | "scopes">): LoadedCatalog => {
    const text = encodeCatalog(config, projects, scopes);
    // Mending a file's permissions leaves its stamp as it is, so a failure is not remembered.
    if (settled && !broken) store(state, CATALOG_FILE, text);
    return decodeCatalog(text)!;
  };
  if (!vault || broken) return finish({ projects: [], scopes: [] });

  const old = readScan(state);
  const look = renewal ?? (!old && settings.discover ? firstLook(vault) : undefined);
  if (!look) {
    return finish(
      assembleWithIds(vault, state, contents, old ?? structuredClone(EMPTY_SCAN), false),
    );
  }

  const listing = listForDiscovery(look.files, look.deadline, settings);
  const scan = updateScan(vault, old ?? EMPTY_SCAN, listing, look.deadline);
  const whole = listing.complete && !scan.stamps.includes(UNREAD);
  const { dependencies, ...assembly } = assembleWithIds(vault, state, contents, scan, whole);
  const loaded = finish(assembly);
  const stored: StoredScan = { ...scan, dependencies, build: BUILD, catalog: loaded.catalog.stamp };
  store(state, SCAN_FILE, JSON.stringify(stored));
  store(state, FRESHNESS_FILE, whole ? freshnessMark(loaded.catalog, listing) : "");
  return loaded;
}
