import type { Project } from "../config/types.ts";
import type { Context } from "../session/context.ts";
import { shorten } from "./excerpt.ts";
import { formatBlock } from "./format.ts";
import type { History } from "./profiles/auto.ts";
import { recall } from "./recall.ts";
import { unshown } from "./unshown.ts";
import type { View } from "./view.ts";

export interface BriefRequest {
  /** The session's projects. */
  projects: Project[];
  /** The vault paths that the brief already shows. */
  skip: string[];
  history: History;
  /** In the units of the host's `measure`. */
  room: number;
  /** A view that the caller has open, which saves a second walk of the vault. */
  view?: View;
}

const SHORTER = [170, 130, 100];

/** The brief's block of memories, or "" with nothing to say. It keeps to the context's deadline. */
export async function briefMemories(
  ctx: Context,
  { projects, skip, history, room, view }: BriefRequest,
): Promise<string> {
  const { places: { vault, outside }, config, catalog, shared, host } = ctx;
  const { limits, recall: { profile } } = config.settings;
  // A config that cannot be read may have exclusions that are not known.
  if (!vault || outside || shared || config.broken || !limits.memories || room < 150) return "";
  const allows = unshown(catalog, projects, skip);
  const found = await recall(ctx, {
    vault,
    query: "",
    profile,
    projects,
    history: () => history,
    allows,
    view,
  });
  // Shorter snippets lose less than fewer memories do.
  for (const max of SHORTER) {
    if (host.measure(formatBlock(found)) <= room) break;
    for (const memory of found.memories) memory.snippet = shorten(memory.snippet, max);
  }
  for (;;) {
    const block = formatBlock(found);
    if (host.measure(block) <= room) return block;
    if (found.memories.pop()) continue;
    if (!found.previous) return "";
    found.previous = undefined;
  }
}
