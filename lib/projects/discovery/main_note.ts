import { CONTEXT_NOTE } from "../../config/types.ts";
import { type Folder, noteCalled, noteName } from "./folders.ts";
import { isMainNoteName, mainNoteRank, nameKey, plainName, TEMPLATE_NAME } from "./names.ts";

const notesByName = new WeakMap<Folder, Map<string, string>>();

/** The note in `folder` that has this plain name, numbering and the word "project" aside. */
function noteNamed(folder: Folder, name: string): string | undefined {
  if (!notesByName.has(folder)) {
    const keyOf = (path: string): string => nameKey(plainName(noteName(path)));
    notesByName.set(folder, new Map(folder.notes.toSorted().map((path) => [keyOf(path), path])));
  }
  return notesByName.get(folder)!.get(nameKey(name));
}

function bestRanked(notes: string[], test: (name: string) => boolean): string | undefined {
  return notes.toSorted().map((path) => ({ path, name: plainName(noteName(path)) }))
    .filter(({ name }) => test(name)).map(({ path, name }) => ({ path, rank: mainNoteRank(name) }))
    .filter(({ rank }) => rank >= 0).sort((a, b) => a.rank - b.rank)[0]?.path;
}

/** A folder's `_context.md`, else the note named like it, else its README, overview or the like. */
export function mainNote(folder: Folder): string | undefined {
  return noteCalled(folder, CONTEXT_NOTE) ?? noteNamed(folder, folder.name) ??
    bestRanked(folder.notes, isMainNoteName);
}

/** The note that stands beside a folder and has its name. */
export function noteBeside({ parent, name }: Folder): string | undefined {
  return parent && noteNamed(parent, name);
}

/**
 * The main note of a folder that is known to be a project. Less will do there: the note beside it,
 * a longer name such as `Apollo Index`, or being the only note that is marked as a project.
 */
export function likelyMainNote(
  folder: Folder,
  isMarked: (path: string) => boolean,
): string | undefined {
  const marked = folder.notes.filter(isMarked);
  return noteCalled(folder, CONTEXT_NOTE) ?? noteNamed(folder, folder.name) ?? noteBeside(folder) ??
    bestRanked(folder.notes, (name) => !TEMPLATE_NAME.test(name)) ??
    (marked.length === 1 ? marked[0] : undefined);
}
