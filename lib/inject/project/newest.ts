// What has happened around a project lately. It is a bundle of its own, since few prompts need it.

import type { IndexedNote } from "../../index/entry.ts";
import { loadExclusions } from "../../index/exclusions.ts";
import { Graph } from "../../index/graph.ts";
import { changedAt, showsEdit } from "../../index/notes.ts";
import { cached } from "../../index/table.ts";
import type { Context } from "../../journal/context.ts";
import { DAILY } from "../../notes/kinds.ts";
import { modifiedAt } from "../../platform/files.ts";
import { askGit } from "../../platform/git.ts";
import { vaultRepository } from "../../platform/places.ts";
import { readPosition } from "../../platform/refs.ts";
import { contains, type Project, rootsOf } from "../../projects/project.ts";
import { type View, withView } from "../../reader/view.ts";
import { unshown } from "../../search/focus.ts";
import { parseQuery } from "../../search/query.ts";
import { lazy } from "../../text/collections.ts";
import { DAY, HOUR } from "../../text/format.ts";

/** A note that is named, and not quoted. */
export interface ListedNote {
  label: string;
  /** When it last changed, if that is known. */
  time?: number;
  /** Its state, if it is superseded or otherwise over. */
  ended?: string;
}

export interface Newest {
  /** The projects' own notes and those from elsewhere, each the newest first. */
  own: ListedNote[];
  elsewhere: ListedNote[];
  /** When each of the notes that load last changed, where that is known. */
  times: Map<string, number | undefined>;
}

const MAX_OWN = 8;
const LATELY = 30 * DAY;
/** In a larger project, the index alone says which notes are new. */
const MAX_CHECKED = 1000;
const GIT_MS = 300;

/** When the files in these places were last committed, as far as the latest commits tell. */
async function commitTimes(
  { places, deadline }: Context,
  roots: string[],
): Promise<Map<string, number>> {
  const times = new Map<string, number>();
  const repository = vaultRepository(places);
  const commit = roots.length && repository && readPosition(repository).commit;
  if (!commit) return times;
  // Running git would double the time of every load.
  const log = await cached(places.state, `commits ${roots}`, commit, () =>
    askGit(
      { ...repository, root: places.vault! },
      [
        "log",
        "-200",
        "--format=/%at",
        "--name-only",
        "--no-renames",
        "--relative",
        "-z",
        "--",
        ...roots.map((root) => `:(literal)${root}`),
      ],
      () => Math.min(GIT_MS, deadline()),
    ));
  let time = 0;
  for (const field of log?.split(/\0\n?/) ?? []) {
    if (field[0] === "/") time = Number(field.slice(1)) * 1000;
    else if (!times.has(field)) times.set(field, time);
  }
  return times;
}

/** The notes of the last weeks that link to the project's notes, or have its name. */
function mentions({ notes, now }: View, graph: Graph, project: Project): IndexedNote[] {
  const isLate = (id: number): boolean => {
    const note = notes.entry(id);
    return now - (changedAt(note.modified, note, notes) ?? 0) <= LATELY;
  };
  const linking = notes.under(rootsOf(project)).flatMap((id) => graph.linksTo(notes.entry(id)));
  const naming = [...new Set([project.label, project.name])].flatMap((name) =>
    notes.withPhrase(parseQuery(name).sequence.map(({ key }) => key), isLate)
  );
  return [...new Set([...linking.filter(isLate), ...naming])].map((id) => notes.entry(id));
}

async function newestIn(
  ctx: Context,
  view: View,
  projects: Project[],
  loaded: string[],
  onDisk: string[],
): Promise<Newest> {
  const { notes, reader } = view;
  const { places: { vault }, config: { settings } } = ctx;
  const roots = projects.flatMap(rootsOf);
  const ids = notes.under([...projects.flatMap(({ path }) => path ?? []), ...loaded]);
  const isOwn = new Set(ids);
  const graph = new Graph(
    notes,
    (id) => isOwn.has(id) || view.now - notes.columns.seconds[id]! * 1000 <= LATELY,
  );
  const others = projects.flatMap((project) => mentions(view, graph, project))
    .filter(({ path }) => !projects.some((project) => contains(project, path)));
  const indexed = new Map(
    [...ids.map((id) => notes.entry(id)), ...others].map((note) => [note.path, note]),
  );
  // The index is as old as the session, so the disk is asked for what has changed since.
  const checked = new Map(
    [...loaded, ...onDisk.slice(0, MAX_CHECKED)].map((
      path,
    ) => [path, modifiedAt(`${vault}/${path}`)]),
  );
  const modified = (path: string): number => checked.get(path) ?? indexed.get(path)!.modified;
  const excluded = lazy(() => loadExclusions(vault!, settings.recall.exclude));
  const isUnseen = (path: string): boolean =>
    !indexed.has(path) && !notes.isHidden(path, modified(path));
  const own = [...ids.map((id) => notes.paths[id]!), ...[...checked.keys()].filter(isUnseen)];

  const isCopied = (path: string): boolean => !showsEdit(modified(path), notes);
  const committed = await commitTimes(ctx, own.some(isCopied) ? roots : []);
  const timeOf = (path: string): number | undefined => {
    const facts = indexed.get(path) ?? { stated: 0, flags: 0 };
    const time = changedAt(modified(path), facts, notes);
    const commit = isCopied(path) && !(facts.flags & DAILY) && committed.get(path);
    return commit ? Math.min(commit, modified(path)) : time;
  };

  const allows = unshown(reader, projects, [...loaded, settings.todos.file]);
  // Of the notes of one sitting, those that many others link to are the likeliest to go on changing.
  const links = (path: string): number => graph.backlinks[indexed.get(path)?.id ?? -1] ?? 0;
  const hour = (time = 0): number => Math.floor(time / HOUR);
  const list = (paths: string[], most: number): ListedNote[] =>
    [...new Set(paths)].map((path) => ({ path, time: timeOf(path) }))
      .sort((a, b) =>
        hour(b.time) - hour(a.time) || links(b.path) - links(a.path) ||
        (b.time ?? 0) - (a.time ?? 0) || (a.path < b.path ? 1 : -1)
      ).values()
      .flatMap(({ path, time }) => {
        const note = indexed.get(path);
        const file = allows({ path, flags: note?.flags ?? 0 }) && !excluded().note(path) &&
          reader.name(path);
        if (!file || !file.size) return [];
        const isCurrent = note && Math.abs(note.modified - file.modified) < 1000;
        return [{
          label: file.label,
          time,
          ended: isCurrent ? view.open(note)?.card.ended : undefined,
        }];
      }).take(most).toArray();
  return {
    own: list(own, MAX_OWN),
    elsewhere: list(others.map(({ path }) => path), settings.limits.relatedNotes),
    times: new Map(loaded.map((path) => [path, timeOf(path)])),
  };
}

/**
 * The newest notes beside those that are `loaded`, from the index as it stands. `onDisk` are the
 * notes that lie in the projects' folders now.
 */
export function newestNotes(
  ctx: Context,
  projects: Project[],
  loaded: string[],
  onDisk: string[],
): Promise<Newest> {
  return withView(ctx, (view) => newestIn(ctx, view, projects, loaded, onDisk));
}
