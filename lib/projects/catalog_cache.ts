// The config and the projects in the form that a prompt reads. Parsing the one and finding the
// others cost more than a whole hook may, so both are stored, and decoded only as far as asked.

import type { Config, Project } from "../config/fields.ts";
import type { VaultFiles } from "../index/walk.ts";
import type { Deadline } from "../platform/deadline.ts";
import { shortHash } from "../text/hash.ts";
import { parseObject } from "../text/json.ts";
import type { Catalog, ProjectScope } from "./catalog.ts";
import { type DiscoveryListing, listingStamp } from "./listing.ts";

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

export interface LoadedCatalog {
  config: Config;
  catalog: Catalog;
}

/** The first line. The second holds the scopes, and each further line is one project. */
interface Header extends Pick<Catalog, "stamp" | "size"> {
  config: Config;
  linked: string[];
  /** Of the other lines, to tell a file that was cut short. */
  length: number;
}

/** Holds the config and the projects. */
export const CATALOG_FILE = "config.cache";
/** Holds the `freshnessMark` of the last renewal. */
export const FRESHNESS_FILE = "discovery.stamp";

/** Says that a catalog is right for a listing of the vault. "" if that cannot be relied on. */
export function freshnessMark(catalog: Catalog, listing: DiscoveryListing): string {
  const stamp = listingStamp(listing);
  return stamp && `${catalog.stamp} ${stamp}`;
}

function isLinked({ dirs, branches, channels, repos }: Project): boolean {
  return dirs.length + branches.length + channels.length + repos.length > 0;
}

export function encodeCatalog(
  config: Config,
  projects: Project[],
  scopes: ProjectScope[],
): string {
  const lines = `\n${[scopes, ...projects].map((each) => `${JSON.stringify(each)}\n`).join("")}`;
  const header: Header = {
    config,
    stamp: `${config.stamp}:${shortHash(lines)}`,
    size: projects.length,
    linked: projects.filter(isLinked).map(({ id }) => id),
    length: lines.length,
  };
  return JSON.stringify(header) + lines;
}

export function decodeCatalog(text: string): LoadedCatalog | undefined {
  const start = text.indexOf("\n");
  const header = parseObject(text.slice(0, start)) as Header | undefined;
  if (!header?.config || header.length !== text.length - start) return undefined;
  const lineAt = <T>(at: number): T => JSON.parse(text.slice(at, text.indexOf("\n", at)));
  const project = (id: string): Project | undefined => {
    const at = text.indexOf(`\n{"id":${JSON.stringify(id)},`, start) + 1;
    return at ? lineAt(at) : undefined;
  };
  const projects = (): Project[] => text.split("\n").slice(2, -1).map((line) => JSON.parse(line));
  // Each look-up by id scans the text, so many are slower than decoding all.
  const linked = (): Project[] =>
    header.linked.length < 20
      ? header.linked.map((id) => project(id)!)
      : projects().filter(isLinked);
  let decoded: ProjectScope[] | undefined;
  const scopes = (): ProjectScope[] => decoded ??= lineAt<ProjectScope[]>(start + 1);
  const { config, stamp, size } = header;
  return {
    config,
    catalog: { stamp, size, project, projects, linked, scopes },
  };
}
