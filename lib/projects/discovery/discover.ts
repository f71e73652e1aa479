import { CONTEXT_NOTE, HANDOFF_NOTE } from "../../config/fields.ts";
import { FINISHED_FOLDER, ONE_PROJECT, plainName, TEMPLATE_NAME } from "../../notes/names.ts";
import { parentPath } from "../../platform/paths.ts";
import {
  depthOf,
  type Folder,
  foldersOf,
  include,
  isGroup,
  isProjectsFolder,
  likelyMainNote,
  mainNote,
  noteBeside,
  noteCalled,
  noteName,
} from "./folders.ts";
import { Pointers } from "./pointers.ts";
import { factsOf, type Scan } from "./scan.ts";
import { type ProjectCandidate, type Sign, SIGNS, THRESHOLD } from "./signs.ts";

export interface Weighed extends ProjectCandidate {
  signs: Sign[];
  isProject: boolean;
  /** It would be a project if it were not finished. */
  isFinished: boolean;
}

export interface Discovery {
  weighed: Weighed[];
  /** The folders in which any note that comes or goes may change the projects. */
  watched: string[];
}

/** Where in the vault a folder's contents stand. */
interface Position extends Pick<ProjectCandidate, "above" | "buried" | "listed" | "nested"> {
  /** Below a folder such as `Done` or `Project Template`. */
  closed: boolean;
}

/** A folder with more notes than this is a collection, unless it shows a surer sign. */
export const MAX_FOLDER_NOTES = 100;

/**
 * Goes through the vault from the top, and weighs each folder and note that could be a project.
 * `added` holds the paths that the user has made projects.
 */
export function discover(vault: string, scan: Scan, added: Set<string>): Discovery {
  const folders = foldersOf(scan.paths);
  for (const path of added) include(vault, folders, path);
  const pointers = new Pointers(scan.facts);
  const firstDepth = Math.min(...[...folders.values()].filter(isProjectsFolder).map(depthOf));
  const isMarked = (path: string): boolean => !!scan.facts[path]?.marked;
  const withMarks = new Set(Object.keys(scan.facts).filter(isMarked).map(parentPath));
  const mainNotes = new Set<string | undefined>();
  const weighed: Weighed[] = [];
  const watched: string[] = [];

  /** Returns whether it is a project, finished or not. */
  function weigh(
    { closed, ...position }: Position,
    own: Pick<
      ProjectCandidate,
      "path" | "name" | "folder" | "note" | "holdsProjects" | "extendsSibling"
    >,
  ): boolean {
    const { path, folder, note } = own;
    const candidate: ProjectCandidate = {
      ...position,
      ...own,
      facts: note ? factsOf(vault, scan, note) : {},
      memberOfAnother: !folder && pointers.belongsElsewhere(path, !position.listed),
    };
    const signs = SIGNS.filter(({ test }) => test(candidate));
    const fits = signs.reduce((sum, { weight }) => sum + weight, 0) >= THRESHOLD;
    const isProject = added.has(path) || fits && !candidate.facts.finished && !closed;
    weighed.push({ ...candidate, signs, isProject, isFinished: fits && !isProject });
    return isProject || fits;
  }

  /** Finding a folder's main note takes time, so only a folder with some sign is weighed. */
  function isWorthWeighing(folder: Folder, { above, listed }: Position): boolean {
    const { path, name, notes, parent } = folder;
    if (listed || added.has(path) || noteCalled(folder, CONTEXT_NOTE)) return true;
    return !!parent && (!!noteCalled(folder, HANDOFF_NOTE) || ONE_PROJECT.test(name) ||
      notes.length <= MAX_FOLDER_NOTES && (!above.length || withMarks.has(path)));
  }

  function visitFolder(folder: Folder, position: Position): void {
    const { path, name, parent } = folder;
    const { above, listed } = position;
    const holdsProjects = !added.has(path) &&
      (isProjectsFolder(folder) || listed && isGroup(folder, scan.facts, pointers));
    const mayBeGroup = listed && (folder.folders.length > 1 || withMarks.has(path));
    if (holdsProjects || mayBeGroup && !mainNote(folder)) watched.push(path);
    let isProject = false;
    if (isWorthWeighing(folder, position)) {
      const isKnown = listed && !holdsProjects || added.has(path);
      const note = isKnown ? likelyMainNote(folder, isMarked) : mainNote(folder);
      const own = { path, name, folder, note, holdsProjects, extendsSibling: false };
      isProject = weigh(position, own);
      if (isProject) mainNotes.add(note);
    }
    if (holdsProjects) mainNotes.add(mainNote(folder)).add(listed ? noteBeside(folder) : undefined);
    const inside: Position = {
      above: parent ? [...above, name] : [],
      listed: holdsProjects,
      buried: holdsProjects && (listed ? position.buried : depthOf(folder) > firstDepth + 2),
      // A project at the vault's root would otherwise hide all others.
      nested: !holdsProjects && (position.nested || isProject && !!parent),
      closed: position.closed || FINISHED_FOLDER.test(name) || TEMPLATE_NAME.test(name),
    };
    for (const child of folder.folders) visitFolder(child, inside);
    visitNotes(folder, inside);
  }

  function visitNotes(folder: Folder, position: Position): void {
    const notes = folder.notes.filter((path) =>
      added.has(path) ||
      !mainNotes.has(path) && (position.listed || isMarked(path))
    ).sort().map((path) => ({ path, name: plainName(noteName(path)) }));
    if (!notes.length) return;
    const siblings = new Set([...notes, ...folder.folders].map(({ name }) => name));
    for (const { path, name } of notes) {
      const words = name.split(" ");
      const extendsSibling = words.some((_, count) =>
        count && siblings.has(words.slice(0, count).join(" "))
      );
      weigh(position, { path, name, note: path, holdsProjects: false, extendsSibling });
    }
  }

  visitFolder(folders.get("")!, {
    above: [],
    buried: false,
    listed: false,
    nested: false,
    closed: false,
  });
  // The order in which a disk lists a folder must not decide ids or the order of the list.
  return { weighed: weighed.sort((a, b) => a.path < b.path ? -1 : 1), watched };
}
