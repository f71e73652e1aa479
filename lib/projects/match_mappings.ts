import type { Mapping } from "../config/types.ts";
import { isInside } from "../platform/paths.ts";
import type { FoundProject } from "./discovery/describe.ts";
import { mappedFolder } from "./from_mapping.ts";

/** Whether a vault path is a folder, or lies below it. */
export function isWithin(folder: string, path: string): boolean {
  return folder === "" || isInside(folder, path, "/");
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
    return project && (folder === null || isWithin(folder, project.path)) ? project : undefined;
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
