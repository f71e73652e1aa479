import type { Project } from "../config/fields.ts";
import type { IndexedNote } from "../index/entry.ts";
import { Graph } from "../index/graph.ts";
import { type Index, type IndexOptions, withIndex } from "../index/open_index.ts";
import type { Context } from "../journal/context.ts";
import { readNote } from "../notes/file.ts";
import { HISTORY_FOLDER } from "../platform/paths.ts";
import type { Policy } from "../reader/reader.ts";
import { DAY } from "../text/format.ts";

/** The vault as one call sees it: its notes, their links and their ages. */
export interface View extends Index {
  graph: Graph;
  now: number;
  policy: Policy;
  /** When the note with this id was last about something new. */
  timeOf(id: number): number;
  /** In days, and never below 0. */
  ageOf(note: IndexedNote): number;
  /** Asks the policy, which reads the private marks anew. Call it for each note that is about to be shown. */
  mayShow(note: IndexedNote): boolean;
  textOf(note: IndexedNote): string;
}

export interface ViewOptions extends Pick<IndexOptions, "vault" | "first" | "readMs" | "progress"> {
  /** Their notes are indexed first, in case there is no time for all. */
  projects?: Project[];
}

function indexOptions(ctx: Context, options: ViewOptions): IndexOptions {
  const roots = options.projects?.flatMap(rootsOf) ?? [];
  return {
    ...options,
    state: ctx.places.state,
    files: ctx.files?.vault === options.vault ? ctx.files : undefined,
    settings: ctx.config.settings.recall,
    deadline: ctx.deadline,
    first: (path) => roots.some((root) => isUnder(root, path)) || !!options.first?.(path),
  };
}

/**
 * Brings the index up to date and runs `use` on it. If the index proves damaged, it is rebuilt and
 * `use` runs again.
 */
export function withView<T>(
  ctx: Context,
  options: ViewOptions,
  use: (view: View) => T | Promise<T>,
): Promise<T> {
  const { now, policy } = ctx;
  return withIndex(indexOptions(ctx, options), (index) => {
    const { notes, vault } = index;
    const timeOf = (id: number): number => notes.timeOf(id, now);
    let graph: Graph | undefined;
    return use({
      ...index,
      now,
      policy,
      get graph() {
        return graph ??= new Graph(notes);
      },
      timeOf,
      ageOf: ({ id }) => Math.max(0, now - timeOf(id)) / DAY,
      mayShow: ({ path }) => policy.mayShowFile(path),
      textOf: ({ path, size }) => readNote({ real: `${vault}/${path}`, size }) ?? "",
    });
  });
}

/** Brings the index up to date, and returns how many notes can be searched. */
export function buildIndex(
  ctx: Context,
  vault: string,
  progress?: IndexOptions["progress"],
): Promise<number> {
  return withIndex(indexOptions(ctx, { vault, progress }), ({ notes }) => notes.count);
}

/** Whether `path` is the note `root`, or lies in the folder `root`. "" is the whole vault. */
export function isUnder(root: string, path: string): boolean {
  return !root || path.startsWith(root) && (path[root.length] ?? "/") === "/";
}

/** The folders and notes that are a project's own. The vault's root belongs to no project. */
export function rootsOf(project: Project): string[] {
  const { path, context } = project;
  if (path && !path.toLowerCase().endsWith(".md")) return [path];
  const handoff = project.handoff ?? "";
  const history = handoff.split("/").includes(HISTORY_FOLDER)
    ? handoff.slice(0, handoff.lastIndexOf("/"))
    : "";
  return [path ?? "", history, ...context].filter(Boolean);
}
