import { Session } from "./store.ts";
import type { Context } from "./context.ts";

/** Notes that the active projects were worked on now, for "pick up where we left off". */
export function rememberWork({ session, places, now, shared }: Context): void {
  const ids = session.get("active").map(({ id }) => id);
  if (!ids.length || shared) return;
  const worked = { ids, work: places.work, at: now };
  if (session.id) return session.set("worked", worked);
  // Work from plain shells is kept as one session for each folder.
  const shells = new Session(places.state, `shell:${places.work}`);
  shells.set("worked", worked);
  shells.save().catch(() => {});
}
