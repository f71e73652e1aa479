// The config and the projects in the form that a prompt reads. Parsing the one and finding the
// others cost more than a whole hook may, so both are stored, and decoded only as far as asked.

import type { Config, Project } from "../config/types.ts";
import type { Deadline } from "../platform/deadline.ts";
import { parseObject } from "../platform/stdin.ts";
import { digest } from "../text/hash.ts";
import type { VaultFiles } from "../vault/walk.ts";
import type { Catalog, ProjectScope } from "./catalog.ts";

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

/** All that building the catalog starts from. */
export interface CatalogRequest {
  vault: string | undefined;
  state: string;
  version: ConfigVersion;
  cacheFile: string;
  renewal: Renewal | undefined;
  /** The stored catalog, if it was made from this version of the config. */
  cached: Catalog | undefined;
}

export interface LoadedCatalog {
  config: Config;
  catalog: Catalog;
  /** The `listingStamp` of the notes among which the projects were found. */
  listing: string;
}

/** The first line. The second holds the scopes, and each further line is one project. */
interface Header extends Pick<Catalog, "stamp" | "size"> {
  config: Config;
  listing: string;
  linked: string[];
  /** Of the other lines, to tell a file that was cut short. */
  length: number;
}

function isLinked({ dirs, branches, channels, repos }: Project): boolean {
  return dirs.length + branches.length + channels.length + repos.length > 0;
}

export function stampOfProjects(
  config: Config,
  projects: Project[],
  scopes: ProjectScope[],
): string {
  return `${config.stamp}:${digest(JSON.stringify([scopes, projects]))}`;
}

export function encodeCatalog(
  config: Config,
  projects: Project[],
  scopes: ProjectScope[],
  listing: string,
): string {
  const lines = `\n${[scopes, ...projects].map((each) => `${JSON.stringify(each)}\n`).join("")}`;
  const header: Header = {
    config,
    listing,
    stamp: stampOfProjects(config, projects, scopes),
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
  const { config, listing, stamp, size } = header;
  return {
    config,
    listing,
    catalog: { stamp, size, project, projects, linked, scopes },
  };
}
