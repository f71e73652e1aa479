// When a project was last worked on. That is when it was chosen with `ctx`, handed off or changed,
// and not when a prompt merely loaded it. Asking every journal would take too long, so each notes
// these moments here too.

import { isAbsolute, join } from "@std/path";
import { locateNote, readNote } from "../notes/file.ts";
import { handoffWrittenAt } from "../notes/written_at.ts";
import { attempt, readPrivate } from "../platform/files.ts";
import type { Places } from "../platform/places.ts";
import { replacePrivate } from "../platform/write.ts";
import type { Project } from "../projects/project.ts";
import { objectsIn, parseObject } from "../text/json.ts";
import type { Context } from "./context.ts";

export interface Worked {
  ids: string[];
  /** The work folder of the session. */
  work: string;
  at: number;
  /** For a handoff, the real time of its save, and the name of the journal that made it. */
  saved?: { clock: number; journal?: string };
}

const MAX_WORKED = 200;

export function workedFile(state: string): string {
  return join(state, "last-worked.json");
}

/** The latest first. */
export function readWorked(state: string): Worked[] {
  return objectsIn(parseObject(readPrivate(workedFile(state)))?.entries) as unknown as Worked[];
}

export function rememberWork(
  { places, now, reader }: Context,
  ids: string[],
  saved?: Worked["saved"],
): void {
  if (!ids.length || reader.isShared) return;
  const { state, work } = places;
  const others = readWorked(state)
    .filter((entry) =>
      entry.work !== work || entry.ids.join() !== ids.join() || !entry.saved !== !saved
    );
  const entries = [{ ids, work, at: now, saved }, ...others].slice(0, MAX_WORKED);
  // Saving the journal reports a state folder that cannot be written.
  attempt(() => replacePrivate(workedFile(state), JSON.stringify({ entries })));
}

/** When the project's handoff was written, if it has one. Another machine may have written it. */
export function handoffTime({ vault }: Places, { handoff }: Project): number | undefined {
  const file = handoff && vault && !isAbsolute(handoff) ? locateNote(vault, handoff) : "missing";
  return typeof file === "string"
    ? undefined
    : handoffWrittenAt(readNote(file) ?? "", file.modified);
}

/**
 * The projects, each with when it was last worked on or 0, the latest first. For a session outside
 * the vault, `here` counts only the work in its own folder.
 */
export function byLastWorked(
  { places }: Context,
  projects: Project[],
  here = false,
  savedAt = (project: Project) => handoffTime(places, project),
): { project: Project; at: number }[] {
  const times = new Map<string, number>();
  for (const { ids, work, at } of readWorked(places.state)) {
    if (here && work !== places.work) continue;
    for (const id of ids) times.set(id, Math.max(at, times.get(id) ?? 0));
  }
  return projects.map((project) => {
    const saved = here ? 0 : savedAt(project) ?? 0;
    return { project, at: Math.max(times.get(project.id) ?? 0, saved) };
  }).sort((a, b) => b.at - a.at);
}

/** The projects that "pick up where we left off" means. Several tie if they were chosen together. */
export function lastWorkedProjects(ctx: Context): { project: Project; at: number }[] {
  const ranked = byLastWorked(ctx, ctx.catalog.projects(), !ctx.reader.seesVault)
    .filter(({ at }) => at);
  const first = ranked.find(({ project }) => ctx.reader.mayLoad(project, "linked"));
  return ranked.filter(({ project, at }) =>
    at === first?.at && ctx.reader.mayLoad(project, "linked")
  );
}
