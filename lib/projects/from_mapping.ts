import { CONTEXT_NOTE, HANDOFF_NOTE, type Mapping, type Project } from "../config/types.ts";
import { childPath, lastPart, parentPath } from "../vault/note_path.ts";
import type { FoundProject } from "./discovery/describe.ts";
import { noteName } from "./discovery/folders.ts";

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
