import type { Mapping } from "../config/fields.ts";
import { CONTEXT_NOTE, HANDOFF_NOTE, noteName } from "../notes/names.ts";
import { childPath, isInside, lastPart, parentPath } from "../platform/paths.ts";
import type { FoundProject } from "./discovery/describe.ts";
import { bareProject, handoffBelow, type Project } from "./project.ts";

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
  const { base: _base, qualified: _qualified, ...fromVault } = found ?? {};
  const folder = mapping.folder ?? (found ? found.folder : mappedFolder(mapping));
  const own = deepest(mapping.context ?? [], CONTEXT_NOTE);
  const note = mapping.note ?? found?.note ?? (own && parentPath(own) === folder ? own : null);
  const name = mapping.name ?? found?.name ?? mapping.id;
  // The main note loads whether it is listed or not. A `path` that is gone is reported on loading.
  const main = mapping.note ?? (found ? found.note : mapping.path);
  const around = found?.context.filter((path) => path !== found.note) ?? [];
  const context = [...mapping.context ?? around, ...main ? [main] : []];
  return {
    ...bareProject(mapping.id),
    ...fromVault,
    ...mapping,
    name,
    label: mapping.label ?? (name.replace(/ ?\([^()]*\)$/, "") || name),
    listsKeywords: !!mapping.keywords?.length,
    context: [...new Set(context)],
    folder,
    path: found?.path ?? folder ?? note,
    note,
    handoff: mapping.handoff ?? usualHandoff({ folder, note }),
    // A mapping that lists its own notes stands by itself, whatever one of them says.
    finished: !!found?.finished && !mapping.context?.length,
  };
}

/**
 * Pairs each mapping with the found project that has its path, id, folder or note, if one has. No
 * project is given twice. `ids` holds the ids that the found projects would have, by path.
 */
export function matchMappings(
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

/** The mapping with each of its paths changed by `update`. */
export function withPaths(mapping: Mapping, update: (path: string) => string): Mapping {
  const changed = { ...mapping };
  if (mapping.context) changed.context = mapping.context.map(update);
  for (const key of ["path", "folder", "note", "handoff", "signals"] as const) {
    if (mapping[key]) changed[key] = update(mapping[key]);
  }
  return changed;
}

/** Whether the mapping says where its project is. */
export function hasPlace({ path, folder, note, context }: Mapping): boolean {
  return (path ?? folder ?? note ?? context?.[0]) !== undefined;
}
