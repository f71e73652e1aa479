import { whyMissing } from "../../notes/file.ts";
import {
  CONTEXT_NOTE,
  HANDOFF_NOTE,
  HISTORY_FOLDER,
  isFinishedFolder,
  isSetAside,
  isTemplateName,
  namesProjects,
  pageName,
  plainName,
} from "../../notes/names.ts";
import { pagePath } from "../../notes/text.ts";
import type { Traits } from "../../notes/traits.ts";
import { lastPart, parentPath } from "../../platform/paths.ts";
import type { Identity } from "../identity.ts";
import {
  type Folder,
  foldersOf,
  include,
  isGroup,
  isProjectsFolder,
  likelyMainNote,
  mainNote,
  noteBeside,
  noteCalled,
} from "./folders.ts";
import { Pointers } from "./pointers.ts";
import { type ProjectCandidate, type Sign, SIGNS, THRESHOLD } from "./signs.ts";

/** What is known of the vault's notes when projects are looked for. */
export interface Survey {
  vault: string;
  /** Every note, readable or not. A path that ends in a slash is a link to a folder elsewhere. */
  paths: string[];
  /** Those that are in the index. */
  searched: string[];
  /** Of the notes that are projects or belong to one. */
  traits: Record<string, Traits>;
  /** Reads a note that may be a project's main one. */
  traitsOfMain(path: string): Traits;
  /** The whole vault was walked just now. */
  complete: boolean;
}

export interface Weighed extends ProjectCandidate {
  signs: Sign[];
  isProject: boolean;
  /** It is done or archived, or was a project and shows no sign of one now. */
  finished: boolean;
}

/** Where in the vault a folder's contents stand. */
interface Position extends Pick<ProjectCandidate, "above" | "listed" | "nested"> {
  /** Below a folder such as `Done` or `Project Template`. */
  closed: boolean;
}

/** An agent's memory has `type: project` on what it knows of any work, and MEMORY.md as its index. */
function withoutAgentMemory({ paths, traits }: Survey): string[] {
  const indexed = new Set(paths.filter((path) => lastPart(path) === "MEMORY.md").map(parentPath));
  return paths.filter((path) => {
    const folder = parentPath(path);
    return !indexed.has(folder) || lastPart(folder) !== "memory" && !traits[path]?.remembered;
  });
}

/** Logseq has no folders, so its list of projects is a namespace, as in `Projects/Kiln`. */
function isInProjectsNamespace(path: string): boolean {
  const page = pagePath(path);
  return page !== path && namesProjects(plainName(lastPart(parentPath(page))));
}

/**
 * Goes through the vault from the top, and weighs each folder and note that could be a project.
 * `added` has the paths that the user made projects, with any main note given, and `known` those that were projects.
 */
export function discover(
  survey: Survey,
  added: Map<string, string | null | undefined>,
  known: Identity[] = [],
): Weighed[] {
  const { vault, traits } = survey;
  const folders = foldersOf(
    withoutAgentMemory(survey).filter((path) => !path.split("/").includes(HISTORY_FOLDER)),
  );
  const earlier = new Map(known.map((identity) => [identity.path, identity]));
  const isGiven = (path: string): boolean => added.has(path) || earlier.has(path);
  for (const path of [...added.keys(), ...earlier.keys()]) include(vault, folders, path);
  const pointers = new Pointers(traits);
  const isMarked = (path: string): boolean => !!traits[path]?.marked;
  const withMarks = new Set(Object.keys(traits).filter(isMarked).map(parentPath));
  const mainNotes = new Set<string | undefined>();
  const weighed: Weighed[] = [];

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
      facts: note ? survey.traitsOfMain(note) : {},
      memberOfAnother: !folder && pointers.belongsElsewhere(path, !position.listed),
    };
    const signs = SIGNS.filter(({ test }) => test(candidate));
    const fits = signs.reduce((sum, { weight }) => sum + weight, 0) >= THRESHOLD;
    const hasMoved = !!earlier.get(path)?.former.length;
    const isShelved = closed || path.split("/").slice(0, -1).some(isSetAside);
    // Whoever adds a path in an archive means it, but moving a project there finishes it.
    const isOver = !!candidate.facts.finished || isShelved && (hasMoved || !added.has(path));
    // What cannot be read shows no signs, and is a project still.
    const stays = hasMoved || earlier.has(path) && !!whyMissing(vault, path);
    const isProject = (fits || added.has(path) || stays) && !isOver;
    weighed.push({
      ...candidate,
      signs,
      isProject,
      finished: !isProject && (fits || isGiven(path)),
    });
    return fits || isGiven(path);
  }

  /** Finding a folder's main note takes time, so only a folder with some sign is weighed. */
  function isWorthWeighing(folder: Folder, { listed }: Position): boolean {
    if (listed || isGiven(folder.path) || noteCalled(folder, CONTEXT_NOTE)) return true;
    return !!folder.parent && (!!noteCalled(folder, HANDOFF_NOTE) || withMarks.has(folder.path));
  }

  function visitFolder(folder: Folder, position: Position): void {
    const { path, name, parent } = folder;
    const { above, listed } = position;
    const holdsProjects = !added.has(path) &&
      (isProjectsFolder(folder) || listed && isGroup(folder, traits, pointers));

    let isProject = false;
    if (isWorthWeighing(folder, position)) {
      const isKnown = listed && !holdsProjects || added.has(path) ||
        !!earlier.get(path)?.former.length;
      const note = added.get(path) ??
        (isKnown ? likelyMainNote(folder, isMarked) : mainNote(folder));
      const own = { path, name, folder, note, holdsProjects, extendsSibling: false };
      isProject = weigh(position, own);
      if (isProject) mainNotes.add(note);
    }
    if (holdsProjects) mainNotes.add(mainNote(folder)).add(listed ? noteBeside(folder) : undefined);
    const inside: Position = {
      above: parent ? [...above, name] : [],
      listed: holdsProjects,

      // A mark alone may be a mistake, which must not hide all the projects below it.
      nested: !holdsProjects && (position.nested ||
        isProject && !!parent && (listed || added.has(path) || !!noteCalled(folder, CONTEXT_NOTE))),
      closed: position.closed || isFinishedFolder(name) || isTemplateName(name),
    };
    for (const child of folder.folders) visitFolder(child, inside);
    visitNotes(folder, inside);
  }

  function visitNotes(folder: Folder, position: Position): void {
    const isListed = (path: string): boolean => position.listed || isInProjectsNamespace(path);
    const notes = folder.notes.filter((path) =>
      added.has(path) ||
      !mainNotes.has(path) && (isListed(path) || isMarked(path) || earlier.has(path))
    ).sort().map((path) => ({ path, name: plainName(pageName(path)) }));
    if (!notes.length) return;
    const siblings = new Set([...notes, ...folder.folders].map(({ name }) => name));
    for (const { path, name } of notes) {
      const words = name.split(" ");
      const extendsSibling = words.some((_, count) =>
        count && siblings.has(words.slice(0, count).join(" "))
      );
      weigh({ ...position, listed: isListed(path) }, {
        path,
        name,
        note: path,
        holdsProjects: false,
        extendsSibling,
      });
    }
  }

  visitFolder(folders.get("")!, {
    above: [],

    listed: false,
    nested: false,
    closed: false,
  });
  // The order in which a disk lists a folder must not decide ids or the order of the list.
  return weighed.sort((a, b) => a.path < b.path ? -1 : 1);
}
