import { join } from "@std/path";
import type { Project } from "../../config/types.ts";
import { loadExclusions } from "../../memory/index/exclusions.ts";
import type { Context } from "../../session/context.ts";
import { isQuotable } from "../../vault/read_note.ts";
import { VaultFiles } from "../../vault/walk.ts";

/** The notes that speak for a project. */
export interface OwnNotes {
  /** Those that its mapping or discovery gave it, and its handoff. */
  main: string[];
  /** The other notes of its folder, the shallowest first. */
  rest: string[];
}

/** Of the other notes in the projects' folders, no more than these are read. */
const MAX_OF_PROJECT = 40;
const MAX_IN_ALL = 600;

/** No more subfolders of one project than this are listed. */
const MAX_FOLDERS = 20;

export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));

/** Each project's own notes. One that lies in another project is that project's. */
export function findOwnNotes(
  { places, catalog, config, deadline }: Pick<
    Context,
    "places" | "catalog" | "config" | "deadline"
  >,
  projects: Project[],
): Map<string, OwnNotes> {
  const vault = places.vault!;
  const taken = new Set(catalog.projects().flatMap(({ folder, path }) => [folder, path]));
  const exclusions = loadExclusions(vault, config.settings.recall.exclude);
  const most = Math.min(MAX_OF_PROJECT, Math.floor(MAX_IN_ALL / projects.length));
  const below = (folder: string): string[] => {
    let listed = 0;
    const skip = (inner: string): boolean =>
      taken.has(`${folder}/${inner}`) || exclusions.folder(`${folder}/${inner}`) ||
      ++listed > MAX_FOLDERS;
    const paths = new VaultFiles(join(vault, folder)).walk(deadline, skip, Infinity).notes
      .map(({ path }) => `${folder}/${path}`).filter((path) => !taken.has(path));
    // The order of a listing differs between systems, and the table should not.
    return paths.filter((path) => !exclusions.note(path)).sort()
      .sort((a, b) => a.split("/").length - b.split("/").length);
  };
  return new Map(projects.map((project) => {
    const { id, folder, note, context } = project;
    const handoff = project.handoff;
    const isOwn = (path: string): boolean =>
      path === note || path === handoff || folderOf(path) === folder || !taken.has(folderOf(path));
    const main = [...new Set([...context, note ?? "", handoff ?? ""])]
      .filter((path) => isQuotable(path) && isOwn(path));
    const rest = folder && most ? below(folder).filter((path) => !main.includes(path)) : [];
    return [id, { main, rest: rest.slice(0, most) }];
  }));
}
