import { recentSessions } from "../state/find_session.ts";
import { ORIGIN } from "../state/session.ts";
import { ACTIVE } from "../session/active.ts";
import { DELIVERED } from "../session/delivered.ts";
import type { Scene } from "../session/scene.ts";

/** The project ids of the session that this client process ran before. No payload names it. */
export function inheritProjects({ session, places }: Scene, source: string): string[] {
  const own = session.get(ORIGIN);
  if (!own) return [];
  for (const other of recentSessions(places.state)) {
    const origin = other.get(ORIGIN);
    if (!origin || origin.id === own.id || origin.host !== own.host) continue;
    if ((origin.pid ?? origin.parent) !== (own.pid ?? own.parent)) continue;
    // A fork keeps the conversation, and the notes in it.
    if (source === "fork") session.set(DELIVERED, other.get(DELIVERED));
    return other.get(ACTIVE).map(({ id }) => id);
  }
  return [];
}
