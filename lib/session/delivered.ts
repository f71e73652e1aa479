import { handoffPath, type Project } from "../config/types.ts";
import { stampOf, stat } from "../platform/files.ts";
import type { Session, Slot } from "../state/session.ts";
import { ACTIVE } from "./active.ts";
import type { Scene } from "./scene.ts";

/** The stamp of each note as this session last had it; led by "!" if it was withheld. */
export const DELIVERED: Slot<Record<string, string>> = { key: "delivered", empty: {} };

export function forgetDelivered(session: Session): void {
  session.set(DELIVERED, {});
}

function stampInVault({ places }: Scene, path: string): string {
  return stampOf(stat(`${places.vault}/${path}`));
}

/** Records that the session knows the note as it is now, having just written it. */
export function markDelivered(scene: Scene, path: string): void {
  scene.session.set(DELIVERED, {
    ...scene.session.get(DELIVERED),
    [path]: stampInVault(scene, path),
  });
}

/**
 * Whether a session that is on these projects lacks something: it has not had their notes, its
 * host does not keep them, or someone else has changed a handoff.
 */
export function isOwed(scene: Scene, projects: Project[]): boolean {
  const { session, host } = scene;
  const had = session.get(DELIVERED);
  if (!host.keepsContext || !session.get(ACTIVE).length || !Object.keys(had).length) return true;
  return projects.map(handoffPath).some((path) => {
    const stamp = path && stampInVault(scene, path);
    return stamp && had[path]?.replace("!", "") !== stamp;
  });
}
