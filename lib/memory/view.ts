import type { Project } from "../config/types.ts";
import type { Policy } from "../privacy/policy.ts";
import type { Context } from "../session/context.ts";
import { DAY } from "../text/durations.ts";
import { readNote } from "../vault/read_note.ts";
import type { IndexedNote } from "./index/entry.ts";
import { Graph } from "./index/graph.ts";
import { type Index, type IndexOptions, withIndex } from "./index/open_index.ts";
import { isUnder, rootsOf } from "./scope.ts";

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

type Surroundings = Pick<Context, "places" | "config" | "deadline" | "files">;

function indexOptions(ctx: Surroundings, options: ViewOptions): IndexOptions {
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
  ctx: Surroundings & Pick<Context, "now" | "policy">,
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
  ctx: Surroundings,
  vault: string,
  progress?: IndexOptions["progress"],
): Promise<number> {
  return withIndex(indexOptions(ctx, { vault, progress }), ({ notes }) => notes.count);
}
