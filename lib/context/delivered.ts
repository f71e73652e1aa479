import { handoffPath, type Project } from "../config/types.ts";
import { stampOf, stat } from "../platform/files.ts";
import type { Slot } from "../state/session.ts";
import { ACTIVE } from "./active.ts";
import type { Scene } from "./scene.ts";

/** The stamp of each note as this session last had it; led by "!" if it was withheld. */
export const DELIVERED: Slot<Record<string, string>> = { key: "delivered", empty: {} };

/**
 * Whether a session that is on these projects lacks something: it has not had their notes, its
 * host does not keep them, or someone else has changed a handoff.
 */
export function isOwed({ session, places, host }: Scene, projects: Project[]): boolean {
  const had = session.get(DELIVERED);
  if (!host.keepsContext || !session.get(ACTIVE).length || !Object.keys(had).length) return true;
  return projects.map(handoffPath).some((path) => {
    const stamp = path && stampOf(stat(`${places.vault}/${path}`));
    return stamp && had[path]?.replace("!", "") !== stamp;
  });
}
