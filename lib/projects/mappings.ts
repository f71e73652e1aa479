import { CONTEXT_NOTE, HANDOFF_NOTE, type Mapping, type Project } from "../config/fields.ts";
import { childPath, isInside, lastPart, parentPath } from "../platform/paths.ts";
import type { FoundProject } from "./discovery/describe.ts";
import { noteName } from "./discovery/folders.ts";
import { separateHandoffs } from "./handoffs.ts";
import { assignIds, type KnownIds } from "./ids.ts";

/** Where a project keeps its handoff if it cannot have the one of a folder. */
export function handoffBelow(folder: string, name: string): string {
  return childPath(folder, `_sessions/${name}/${HANDOFF_NOTE}`);
}

/** The usual place of the handoff of a folder or a single note. */
export function usualHandoff({ folder, note }: Pick<Project, "folder" | "note">): string | null {
  if (folder !== null) return childPath(folder, HANDOFF_NOTE);
  return note && handoffBelow(parentPath(note), noteName(note));
}

function deepest(paths: string[], name: string): string | undefined {
  const depth = (path: string): number => path.split("/").length;
  return paths.filter((path) => lastPart(path).toLowerCase() === name)
    .sort((a, b) => depth(a) - depth(b)).at(-1);
}

/** The folder that a mapping gives, or that of its deepest handoff or `_context.md`. */
export function mappedFolder({ folder, context = [] }: Mapping): string | null {
  const note = deepest(context, HANDOFF_NOTE) ?? deepest(context, CONTEXT_NOTE);
  return folder ?? (note === undefined ? null : parentPath(note));
}

/** The project that a mapping describes, on top of what was found of it, if anything was. */
export function toProject(mapping: Mapping, found?: FoundProject): Project {
  const folder = mapping.folder ?? (found ? found.folder : mappedFolder(mapping));
  const own = deepest(mapping.context ?? [], CONTEXT_NOTE);
  const note = found?.note ?? (own && parentPath(own) === folder ? own : null);
  const name = mapping.name ?? found?.name ?? mapping.id;
  // The main note loads whether it is listed or not. A `path` that is gone is reported on loading.
  const main = found ? found.note : mapping.path;
  const context = [...mapping.context ?? found?.context ?? [], ...main ? [main] : []];
  return {
    // The catalog finds a project's line by its start, so the id comes first.
    id: mapping.id,
    name,
    label: mapping.label ?? (name.replace(/ ?\([^()]*\)$/, "") || name),
    keywords: mapping.keywords ?? found?.keywords ?? [],
    patterns: mapping.patterns ?? [],
    context: [...new Set(context)],
    signals: mapping.signals ?? found?.signals ?? null,
    suggestSkills: mapping.suggestSkills ?? [],
    priority: mapping.priority ?? found?.priority ?? 1,
    loadChildren: mapping.loadChildren ?? found?.loadChildren ?? false,
    dirs: mapping.dirs ?? [],
    branches: mapping.branches ?? [],
    channels: mapping.channels ?? [],
    auto: mapping.auto ?? true,
    folder,
    path: found?.path ?? folder,
    note,
    handoff: usualHandoff({ folder, note }),
    private: false,
    repos: found?.repos ?? [],
  };
}

/**
 * Pairs each mapping with the found project that has its path, id, folder or note, if one has. No
 * project is given twice. `ids` holds the ids that the found projects would have, by path.
 */
function matchMappings(
  mappings: Mapping[],
  found: FoundProject[],
  ids: Map<string, string>,
): Map<Mapping, FoundProject> {
  const byPath = new Map<unknown, FoundProject>(found.map((each) => [each.path, each]));
  const byNote = new Map<unknown, FoundProject>(found.map((each) => [each.note, each]));
  const byId = new Map(found.map((each) => [ids.get(each.path), each]));
  // A mapping with a folder of its own is not about a project elsewhere, whatever else they share.
  const nearby = (mapping: Mapping, project: FoundProject | undefined): typeof project => {
    const folder = mappedFolder(mapping);
    return project && (!folder || isInside(folder, project.path, "/")) ? project : undefined;
  };
  const rules: ((mapping: Mapping) => FoundProject | undefined)[] = [
    ({ path }) => byPath.get(path),
    ({ folder }) => byPath.get(folder),
    (mapping) => nearby(mapping, byId.get(mapping.id.toLowerCase())),
    (mapping) => mapping.context?.flatMap((note) => nearby(mapping, byNote.get(note)) ?? []).at(-1),
    (mapping) => byPath.get(mappedFolder(mapping)),
  ];
  const pairs = new Map<Mapping, FoundProject>();
  const free = new Set(found);
  for (const rule of rules) {
    for (const mapping of mappings) {
      const mayMatch = !pairs.has(mapping) && (rule === rules[0] || mapping.path === undefined);
      const project = mayMatch && rule(mapping);
      if (project && free.delete(project)) pairs.set(mapping, project);
    }
  }
  return pairs;
}

/** One project for each mapping and for each find that has none, and the ids to remember. */
export function mergeMappings(
  vault: string,
  mappings: Mapping[],
  found: FoundProject[],
  knownIds: KnownIds,
): { projects: Project[]; ids: KnownIds } {
  const pairs = matchMappings(mappings, found, assignIds(found, knownIds, []));
  const paired = new Set(pairs.values());
  const unmapped = found.filter((project) => !paired.has(project));
  const ids = assignIds(unmapped, knownIds, mappings.map(({ id }) => id));
  for (const [{ id }, { path }] of pairs) ids.set(path, id.toLowerCase());

  // A mapping that only added to a found project goes when that project does.
  const pathsById = new Map(knownIds.map(([path, id]) => [id, path]));
  const current = mappings.filter((mapping) => {
    const { id, path, folder, context } = mapping;
    const former = pathsById.get(id.toLowerCase());
    if (
      former === undefined || pairs.has(mapping) || (path ?? folder ?? context?.[0]) !== undefined
    ) return true;
    if (!ids.has(former)) ids.set(former, id.toLowerCase());
    return false;
  });

  const claims = [
    ...current.map((mapping) => ({
      project: toProject(mapping, pairs.get(mapping)),
      mapped: toProject(mapping).handoff,
    })),
    ...unmapped.map((each) => ({
      project: toProject({ id: ids.get(each.path)! }, each),
      mapped: null,
    })),
  ];
  separateHandoffs(vault, claims);
  return { projects: claims.map(({ project }) => project), ids: [...ids] };
}
