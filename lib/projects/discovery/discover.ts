import { CONTEXT_NOTE, HANDOFF_NOTE } from "../../config/types.ts";
import {
  type Folder,
  foldersOf,
  include,
  mainNote,
  noteCalled,
  noteName,
  parentPath,
} from "./folders.ts";
import { FINISHED_FOLDER, GROUP_FOLDER, ONE_PROJECT, plainName, PROJECTS_FOLDER } from "./names.ts";
import type { NoteFacts } from "./note_facts.ts";
import { Pointers } from "./pointers.ts";
import { factsOf, type Scan } from "./scan.ts";
import { type Candidate, type Sign, SIGNS, THRESHOLD } from "./signs.ts";

export interface Weighed extends Candidate {
  signs: Sign[];
  isProject: boolean;
  /** It would be a project if it were not finished. */
  isFinished: boolean;
}

/** Where in the vault a folder's contents stand. */
type Position = Pick<Candidate, "above" | "listed" | "nested"> & {
  /** Below a folder of finished projects. */
  over: boolean;
};

/** A projects folder below this many others is some program's or course's. */
const MAX_DEPTH = 4;

/**
 * Weighs each folder and note that shows any sign of a project, parents first. `added` holds the
 * paths that the user has made projects.
 */
export function discover(vault: string, scan: Scan, added: Set<string>): Weighed[] {
  const folders = foldersOf(scan.paths);
  for (const path of added) include(vault, folders, path);
  const pointers = new Pointers(scan.facts);
  const isMarked = (path: string): boolean => !!scan.facts[path]?.marked;
  const mains = new Set<string>();
  const weighed: Weighed[] = [];
  // Folders with a note that says anything about projects; all others need no closer look.
  const telling = new Set(Object.keys(scan.facts).filter(isMarked).map(parentPath));

  function weigh(
    { over, ...given }: Position & Omit<Candidate, "facts" | "members" | "memberOfAnother">,
  ): boolean {
    const facts: NoteFacts = given.note ? factsOf(vault, scan, given.note) : {};
    const members = pointers.members(given.path);
    const memberOfAnother = !given.folder && pointers.belongsElsewhere(given.path, !given.listed);
    const candidate = { ...given, facts, members, memberOfAnother };
    const signs = SIGNS.filter(({ test }) => test(candidate));
    const fits = signs.reduce((sum, { weight }) => sum + weight, 0) >= THRESHOLD;
    const isProject = added.has(given.path) || fits && !facts.finished && !over;
    weighed.push({ ...candidate, signs, isProject, isFinished: fits && !isProject });
    return isProject || fits;
  }

  /** A folder with no main note of its own, nearly all of whose contents are projects. */
  function isGroup(folder: Folder): boolean {
    if (GROUP_FOLDER.test(folder.name) || FINISHED_FOLDER.test(folder.name)) {
      return !isMarked(mainNote(folder, () => false) ?? "");
    }
    if (mainNote(folder, () => false)) return false;
    const projects =
      folder.notes.filter((path) => isMarked(path) && scan.facts[path]!.tracked).length +
      folder.folders.filter((child) => mainNote(child, isMarked)).length;
    return projects > 1 && projects >= 0.75 * (folder.notes.length + folder.folders.length);
  }

  function visit(folder: Folder, position: Position): void {
    const { path, name, parent } = folder;
    const { above, listed } = position;
    const holdsProjects = !added.has(path) &&
      (PROJECTS_FOLDER.test(name) && above.length <= MAX_DEPTH || listed && isGroup(folder));
    const inner = parent ? [...above, name] : [];
    let encloses = false;
    if (
      added.has(path) || noteCalled(folder, CONTEXT_NOTE) ||
      parent && (listed || !above.length || telling.has(path) || ONE_PROJECT.test(name) ||
          noteCalled(folder, HANDOFF_NOTE))
    ) {
      const note = mainNote(folder, (note) => (listed || added.has(path)) && isMarked(note));
      encloses = weigh({
        ...position,
        path,
        name,
        folder,
        note,
        holdsProjects,
        extendsSibling: false,
      });
      if (note && (encloses || holdsProjects)) mains.add(note);
    }
    const nested = !holdsProjects && (position.nested || encloses && !!parent);
    const inside = {
      above: inner,
      listed: holdsProjects,
      nested,
      over: position.over || FINISHED_FOLDER.test(name),
    };
    for (const child of folder.folders) visit(child, inside);
    visitNotes(folder, inside);
  }

  function visitNotes(folder: Folder, position: Position): void {
    const notes = folder.notes.filter((path) =>
      added.has(path) || !mains.has(path) &&
        (position.listed || isMarked(path) || pointers.members(path))
    ).map((path) => ({ path, name: plainName(noteName(path)) }));
    const siblings = new Set(
      [...notes, ...notes.length ? folder.folders : []].map(({ name }) => name),
    );
    for (const { path, name } of notes) {
      const words = name.split(" ");
      const extendsSibling = words.some((_, at) =>
        at && siblings.has(words.slice(0, at).join(" "))
      );
      weigh({ ...position, path, name, note: path, holdsProjects: false, extendsSibling });
    }
  }

  visit(folders.get("")!, { above: [], listed: false, nested: false, over: false });
  return weighed;
}
