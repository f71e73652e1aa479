import { Session, type Slot } from "../state/session.ts";
import { ACTIVE } from "./active.ts";
import type { Scene } from "./scene.ts";

export const WORKED: Slot<{ ids: string[]; work: string; at: number } | null> = {
  key: "worked",
  empty: null,
};

/** Projects handed off since the last checkpoint, which is when there is time to learn from it. */
export const HANDED_OFF: Slot<string[]> = { key: "handedOff", empty: [] };

/** Notes that the active projects were worked on now, for "pick up where we left off". */
export function rememberWork({ session, places, now, shared }: Scene): void {
  const ids = session.get(ACTIVE).map(({ id }) => id);
  if (!ids.length || shared) return;
  const worked = { ids, work: places.work, at: now };
  if (session.id) return session.set(WORKED, worked);
  // Work from plain shells is kept as one session for each folder.
  const shells = new Session(places.state, `shell:${places.work}`);
  shells.set(WORKED, worked);
  shells.save().catch(() => {});
}
