import type { Mapping, Project, Settings } from "../config/types.ts";
import { respeller } from "../vault/respell.ts";
import type { ProjectScope } from "./catalog.ts";
import { describeProjects } from "./discovery/describe.ts";
import { discover } from "./discovery/discover.ts";
import { factsOf, type Scan } from "./discovery/scan.ts";
import { toProject, usualHandoff } from "./from_mapping.ts";
import { separateHandoffs } from "./handoffs.ts";
import { assignIds, type KnownIds } from "./ids.ts";
import { isWithin, matchMappings } from "./match_mappings.ts";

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
}

function respellMapping(mapping: Mapping, respell: (path: string) => string): Mapping {
  const spelled = { ...mapping, context: mapping.context?.map(respell) };
  for (const key of ["path", "folder", "signals"] as const) {
    if (mapping[key]) spelled[key] = respell(mapping[key]);
  }
  return spelled;
}

/** Marks the projects whose main note is private, and those inside such a project's folder. */
function markPrivate(
  projects: Project[],
  scopes: ProjectScope[],
  isPrivate: (note: string) => boolean,
): void {
  const closed = scopes.filter(({ note }) => note && isPrivate(note));
  for (const scope of closed) scope.manual = true;
  for (const project of projects) {
    const { path, note } = project;
    project.private = path !== null &&
      closed.some((scope) => scope.note === note || isWithin(scope.path, path));
    project.auto &&= !project.private;
  }
}

/** The vault's projects: those that discovery finds in `scan`, with the mappings on top. */
export function assembleProjects(
  vault: string,
  config: ProjectConfig,
  scan: Scan,
  knownIds: KnownIds,
): Assembly {
  const respell = respeller(vault);
  const facts = (path: string) => factsOf(vault, scan, path);
  const mappings = config.mappings.map((mapping) => respellMapping(mapping, respell));
  const added = new Set(mappings.flatMap(({ path }) => path ?? []));
  const ignored = config.settings.ignore.map(respell);
  const weighed = discover(vault, scan, added);
  const wanted = weighed.filter(({ path, isProject }) =>
    added.has(path) || isProject && config.settings.discover &&
      !ignored.some((each) => each === path || isWithin(each, path) && !isProjectAt(each))
  );
  function isProjectAt(path: string): boolean {
    return weighed.some((each) => each.isProject && each.path === path);
  }
  const found = describeProjects(vault, wanted, facts);

  const pairs = matchMappings(mappings, found, assignIds(found, knownIds, []));
  const paired = new Set(pairs.values());
  const unmapped = found.filter((project) => !paired.has(project));
  const ids = assignIds(unmapped, knownIds, mappings.map(({ id }) => id));
  const claims = [
    ...mappings.map((mapping) => ({
      project: toProject(mapping, pairs.get(mapping)),
      mapped: toProject(mapping).handoff,
    })),
    ...unmapped.map((each) => ({
      project: toProject({ id: ids.get(each.path)! }, each),
      mapped: null,
    })),
  ].map(({ project, mapped }) => {
    project.handoff &&= respell(project.handoff);
    return { project, mapped: mapped && respell(mapped) };
  });
  separateHandoffs(vault, claims);
  const projects = claims.map(({ project }) => project);

  const listed = new Set(found.map(({ path }) => path));
  const scopes: ProjectScope[] = [
    ...projects.flatMap(({ id, path, note, handoff, auto }) =>
      path === null ? [] : { id, path, note, handoff, manual: !auto }
    ),
    // A project that is finished, ignored or unmapped is as private as any other.
    ...weighed.filter(({ path, isProject, isFinished }) =>
      (isProject || isFinished) && !listed.has(path)
    )
      .map(({ path, folder, note = null }) => {
        const handoff = usualHandoff({ folder: folder ? path : null, note });
        return { id: null, path, note, handoff, manual: false };
      }),
  ];
  markPrivate(projects, scopes, (note) => !!facts(note).private);
  const mappedIds = [...pairs].map(([{ id }, { path }]): KnownIds[0] => [path, id.toLowerCase()]);
  return { projects, scopes, ids: [...ids, ...mappedIds] };
}
