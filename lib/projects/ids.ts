import { tally } from "../text/collections.ts";
import type { FoundProject } from "./discovery/describe.ts";

/** The id that each found project has had so far, by its path. */
export type KnownIds = [path: string, id: string][];

export function slug(text: string): string {
  const words = text.normalize().toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["project"];
  return words.join("-");
}

/**
 * An id for each project, by path. A project keeps the id that it had, so one that comes later with
 * the same name gets a longer one. `taken` holds the ids of the mappings.
 */
export function assignIds(
  projects: Pick<FoundProject, "path" | "base" | "qualified">[],
  known: KnownIds,
  taken: string[],
): Map<string, string> {
  const used = new Set(taken.map((id) => id.toLowerCase()));
  const ids = new Map<string, string>();
  const give = (path: string, id: string | undefined): void => {
    if (!id || used.has(id)) return;
    used.add(id);
    ids.set(path, id);
  };
  const earlier = new Map(known);
  for (const { path } of projects) give(path, earlier.get(path));
  const fresh = projects.filter(({ path }) => !ids.has(path));
  const wanted = tally(fresh.map(({ base }) => slug(base)));
  for (const { path, base } of fresh) if (wanted(slug(base)) === 1) give(path, slug(base));
  for (const { path, qualified } of fresh) {
    for (let n = 1; !ids.has(path); n++) give(path, slug(n > 1 ? `${qualified} ${n}` : qualified));
  }
  return ids;
}
