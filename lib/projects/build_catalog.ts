// The slow half of loading the catalog, in a bundle of its own: from the index's rows and the
// config to the projects.

import { readConfig } from "../config/read_config.ts";
import type { Index, Look } from "../index/open_index.ts";
import { storeTable } from "../index/table.ts";
import { HISTORY_FOLDER } from "../notes/names.ts";
import { parentPath } from "../platform/paths.ts";
import type { Places } from "../platform/places.ts";
import { BUILD } from "../platform/version.ts";
import { shortHash } from "../text/hash.ts";
import { assembleProjects, surveyOf } from "./assemble.ts";
import {
  Catalog,
  catalogFile,
  type CatalogHead,
  type ConfigVersion,
  indexOf,
  type LoadedCatalog,
  sourceOf,
} from "./catalog.ts";
import { readIdentities, writeIdentities } from "./identity.ts";
import type { Project } from "./project.ts";

/** Of the other notes in the projects' folders, routing reads no more than these. */
const MAX_OF_PROJECT = 40;
const MAX_IN_ALL = 600;

/** For each project with a folder, some of its other notes. One in another project is that one's. */
function notesByProject(paths: string[], projects: Project[]): [string, string[]][] {
  const owners = new Map(projects.map(({ path, id }) => [path, id]));
  const ownerOf = (path: string): string | undefined =>
    path ? owners.get(path) ?? ownerOf(parentPath(path)) : undefined;
  const most = Math.min(MAX_OF_PROJECT, Math.floor(MAX_IN_ALL / projects.length));
  const notes = paths.filter((path) => !path.split("/").includes(HISTORY_FOLDER));
  return [...Map.groupBy(notes, ownerOf)].filter(([id]) => id).map(([id, own]) => [
    `notes ${id}`,
    // The order of a listing differs between systems, and the catalog should not.
    own.sort().sort((a, b) => a.split("/").length - b.split("/").length).slice(0, most + 2),
  ]);
}

function isLinked({ dirs, remotes, branches, channels, repos }: Project): boolean {
  return [dirs, remotes, branches, channels, repos].some(({ length }) => length);
}

/** Reads the config, finds the projects, and stores both. `opened` is an index for this config. */
export async function buildCatalog(
  places: Places,
  { file, stamp, settled }: ConfigVersion,
  look: Look | undefined,
  opened: Index | undefined,
): Promise<LoadedCatalog> {
  const { vault, state } = places;
  const { mappings, settings, broken, problems } = readConfig(file);
  // Mending a file's permissions leaves its stamp as it is, so a failure is not relied on.
  const config = {
    file,
    settings,
    broken,
    problems,
    stamp: settled && !broken ? stamp : "unsettled",
  };
  const index = opened ?? indexOf(places, config, look);
  const [rows, survey] = !index
    ? []
    : await index.use((rows) => [rows, surveyOf(vault!, rows)] as const)
      // The mappings hold even where the vault cannot be walked.
      .catch(() => [undefined, surveyOf(vault!)] as const);
  const assembly = survey &&
    assembleProjects(survey, { mappings, settings }, readIdentities(state));
  if (assembly) writeIdentities(state, assembly.identities);
  const { projects = [], leftBehind = [] } = assembly ?? {};
  const live = projects.filter(({ finished }) => !finished);
  const scopes = projects.map(({ id, path, note, handoff, auto, present, finished, lostMark }) => (
    { id, path, note, handoff, auto, present, finished, lostMark }
  ));
  const lines: [string, unknown][] = [
    ["scopes", scopes],
    ...projects.map((project): [string, unknown] => [`project ${project.id}`, project]),
    ...notesByProject(survey?.searched ?? [], projects),
  ];
  const head: CatalogHead = {
    config,
    stamp: `${BUILD}:${shortHash(JSON.stringify(lines))}`,
    source: rows ? sourceOf(rows, scopes) : "",
    indexed: !!rows && !rows.partial && survey!.paths.length === survey!.searched.length,
    size: live.length,
    linked: live.filter(isLinked).map(({ id }) => id),
    leftBehind,
  };
  const table = storeTable(catalogFile(state), BUILD, [["head", head], ...lines]);
  return { config, catalog: new Catalog(table), index };
}
