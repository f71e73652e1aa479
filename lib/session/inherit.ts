import { recentSessions } from "./find.ts";
import type { Context } from "./context.ts";

/** The project ids of the session that this client process ran before. No payload names it. */
export function inheritProjects({ session, places }: Context, source: string): string[] {
  const own = session.get("origin");
  if (!own) return [];
  for (const other of recentSessions(places.state)) {
    const origin = other.get("origin");
    if (!origin || origin.id === own.id || origin.host !== own.host) continue;
    if ((origin.pid ?? origin.parent) !== (own.pid ?? own.parent)) continue;
    // A fork keeps the conversation, and the notes in it.
    if (source === "fork") session.set("delivered", other.get("delivered"));
    return other.get("active").map(({ id }) => id);
  }
  return [];
}
