import { join } from "@std/path";
import { type ConfigContents, readConfig } from "../config/read_config.ts";
import type { Config } from "../config/types.ts";
import { attempt, readPrivate } from "../platform/files.ts";
import { replacePrivate } from "../platform/replace_file.ts";
import { BUILD } from "../platform/version.ts";
import type { Places } from "../vault/places.ts";
import { VaultFiles } from "../vault/walk.ts";
import { assembleProjects, type Assembly } from "./assemble.ts";
import { encodeCatalog } from "./catalog_cache.ts";
import { EMPTY_SCAN, type Scan, UNREAD, updateScan } from "./discovery/scan.ts";
import type { KnownIds } from "./ids.ts";
import { listForDiscovery, listingStamp } from "./listing.ts";
import type { ConfigVersion, Renewal } from "./load_catalog.ts";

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

function findProjects(
  vault: string,
  state: string,
  contents: ConfigContents,
  asked: Renewal | undefined,
): Assembly & { listing: string } {
  const scanFile = stored<Scan & { build: string }>(join(state, "discovery.cache"));
  const idsFile = stored<KnownIds>(join(state, "project-ids.json"));
  const old = scanFile.value?.build === BUILD ? scanFile.value : undefined;
  const renewal = asked ?? (!old && contents.settings.discover ? firstLook(vault) : undefined);
  const listing = renewal && listForDiscovery(renewal.files, renewal.deadline, contents.settings);
  const scan = listing
    ? updateScan(vault, old ?? EMPTY_SCAN, listing, renewal.deadline)
    : old ?? structuredClone(EMPTY_SCAN);
  const known = Array.isArray(idsFile.value) ? idsFile.value : [];
  const assembly = assembleProjects(vault, contents, scan, known);
  if (listing || old) scanFile.save({ ...scan, build: BUILD });
  // A scan with gaps may lack projects, which must find their ids still free.
  const whole = listing?.complete && !scan.stamps.includes(UNREAD);
  const ids = [...new Map([...whole && contents.settings.discover ? [] : known, ...assembly.ids])];
  if (ids.length || known.length) idsFile.save(ids);
  return { ...assembly, listing: whole ? listingStamp(listing) : "" };
}

/** Reads the config and finds the projects. Returns them in the cache's form, and stores that. */
export function buildCatalog(
  { vault, state }: Pick<Places, "vault" | "state">,
  { file, stamp, settled }: ConfigVersion,
  cacheFile: string,
  renewal: Renewal | undefined,
): string {
  const contents = readConfig(file);
  const { settings, broken, problems } = contents;
  const config: Config = {
    file,
    settings,
    broken,
    problems,
    stamp: settled ? stamp : `${stamp}:${Math.random()}`,
  };
  const { projects, scopes, listing } = vault && !broken
    ? findProjects(vault, state, contents, renewal)
    : { projects: [], scopes: [], listing: "" };
  const text = encodeCatalog(config, projects, scopes, listing);
  // Mending a file's permissions leaves its stamp as it is, so a failure is not remembered.
  if (settled && !broken) attempt(() => replacePrivate(cacheFile, text));
  return text;
}
