import type { Mapping, Project, Settings } from "../config/fields.ts";
import { respeller } from "../notes/file.ts";
import { isInside } from "../platform/paths.ts";
import type { ProjectScope } from "./catalog.ts";
import { type Dependencies, dependenciesOf } from "./discovery/changes.ts";
import { describeProjects } from "./discovery/describe.ts";
import { discover, type Weighed } from "./discovery/discover.ts";
import { factsOf, type Scan } from "./discovery/scan.ts";
import type { KnownIds } from "./ids.ts";
import { mergeMappings, usualHandoff } from "./mappings.ts";

/** What the config says about projects. */
export interface ProjectConfig {
  mappings: Mapping[];
  settings: Pick<Settings, "discover" | "ignore">;
}

export interface Assembly {
  /** The mapped projects in the config's order, then those that were only found. */
  projects: Project[];
  scopes: ProjectScope[];
  ids: KnownIds;
  dependencies: Dependencies;
}

function respellMapping(mapping: Mapping, respell: (path: string) => string): Mapping {
  const spelled = { ...mapping, context: mapping.context?.map(respell) };
  for (const key of ["path", "folder", "signals"] as const) {
    if (mapping[key]) spelled[key] = respell(mapping[key]);
  }
  return spelled;
}

/** Ignoring a project leaves those inside it. Ignoring any other folder drops all that is in it. */
function withoutIgnored(found: Weighed[], ignored: string[]): Weighed[] {
  const folders = ignored.filter((path) => !found.some((each) => each.path === path));
  return found.filter(({ path }) =>
    !ignored.includes(path) && !folders.some((folder) => isInside(folder, path, "/"))
  );
}

function unlistedScope({ path, folder, note }: Weighed): ProjectScope {
  const own = { path, note: note ?? null };
  const handoff = usualHandoff({ ...own, folder: folder ? path : null });
  return { id: null, ...own, handoff, manual: false };
}

/** A private main note closes its project, and each project inside that one. */
function markPrivate(projects: Project[], closed: ProjectScope[]): void {
  for (const scope of closed) scope.manual = true;
  for (const project of projects) {
    const { path, note } = project;
    project.private = closed.some((scope) =>
      scope.note === note || path !== null && isInside(scope.path, path, "/")
    );
    project.auto &&= !project.private;
  }
}

/** The vault's projects: those that discovery finds in `scan`, with the mappings on top. */
export function assembleProjects(
  vault: string,
  { mappings: given, settings }: ProjectConfig,
  scan: Scan,
  knownIds: KnownIds,
): Assembly {
  const respell = respeller(vault);
  const facts = (path: string) => factsOf(vault, scan, path);
  const mappings = given.map((mapping) => respellMapping(mapping, respell));
  const added = new Set(mappings.flatMap(({ path }) => path || []));
  const ignored = settings.ignore.map(respell);

  const { weighed, watched } = discover(vault, scan, added);
  const fitting = weighed.filter(({ isProject }) => isProject);
  const wanted = new Set(settings.discover ? withoutIgnored(fitting, ignored) : []);
  const found = describeProjects(
    vault,
    fitting.filter((each) => wanted.has(each) || added.has(each.path)),
    facts,
  );
  const { projects: all, ids } = mergeMappings(
    vault,
    mappings,
    found,
    settings.discover ? knownIds : [],
  );
  const isListed = ({ id, path }: Project): boolean =>
    !settings.ignore.includes(id) && !(path && ignored.includes(path));
  const projects = all.filter(isListed);

  // A project that is finished, ignored or unmapped is as private as any other.
  const described = new Set(found.map(({ path }) => path));
  const scopes = [
    ...all.flatMap((project) => {
      const { id, path, note, handoff, auto } = project;
      return path === null
        ? []
        : { id: isListed(project) ? id : null, path, note, handoff, manual: !auto };
    }),
    ...weighed.filter((each) => (each.isProject || each.isFinished) && !described.has(each.path))
      .map(unlistedScope),
  ];
  markPrivate(projects, scopes.filter(({ note }) => note && facts(note).private));
  const configured = mappings.flatMap(({ path, context, signals }) =>
    [path ?? [], context ?? [], signals ?? []].flat()
  );
  return { projects, scopes, ids, dependencies: dependenciesOf(scan, watched, configured) };
}
