import { join } from "@std/path";
import type { Project } from "../config/types.ts";
import { attempt, modifiedAt, readPrivate } from "../platform/files.ts";
import { replacePrivate } from "../platform/replace_file.ts";
import { parseObject } from "../text/json.ts";
import type { Places } from "../vault/places.ts";
import type { Context } from "./context.ts";

/** Projects were chosen, handed off or edited. One that a prompt merely loaded does not count. */
export interface Worked {
  ids: string[];
  /** The work folder of the session. */
  work: string;
  at: number;
}

const MAX_ENTRIES = 200;

function workedFile({ state }: Places): string {
  return join(state, "last-worked.json");
}

/** The latest first. */
export function readWorked(places: Places): Worked[] {
  const entries = parseObject(readPrivate(workedFile(places)))?.entries;
  return Array.isArray(entries) ? entries : [];
}

/** Notes that these projects, or else the active ones, were worked on now. */
export function rememberWork(
  { session, places, now, policy }: Pick<Context, "now" | "places" | "policy" | "session">,
  ids: string[] = session.get("active").map(({ id }) => id),
): void {
  if (!ids.length || policy.isShared) return;
  const others = readWorked(places)
    .filter((entry) => entry.work !== places.work || entry.ids.join() !== ids.join());
  const entries = [{ ids, work: places.work, at: now }, ...others].slice(0, MAX_ENTRIES);
  // Saving the session reports a state folder that cannot be written.
  attempt(() => replacePrivate(workedFile(places), JSON.stringify({ entries })));
}

/** When each project was last worked on here, or its handoff last changed. It opens no note. */
export function lastWorkedTimes(
  { places }: Pick<Context, "places">,
  projects: Project[],
): Map<string, number> {
  const times = new Map<string, number>();
  const note = (id: string, at: number): void => {
    if (at > (times.get(id) ?? 0)) times.set(id, at);
  };
  for (const { ids, at } of readWorked(places)) ids.forEach((id) => note(id, at));
  for (const project of projects) {
    const path = project.handoff;
    if (path) note(project.id, modifiedAt(`${places.vault}/${path}`));
  }
  return times;
}
