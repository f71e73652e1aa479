import { attempt, listFolder } from "../platform/files.ts";
import type { Places } from "../platform/places.ts";
import { loadBundle } from "../platform/sandbox.ts";

/** What only earlier releases kept in a vault's state folder. */
export const OLD_NAMES = [
  "sessions",
  "work",
  "unfinished",
  "project-ids.json",
  "last-handoff",
  "last-active",
  "config.cache",
  "discovery.cache",
  "discovery.stamp",
];

/** Brings what an earlier release stored into today's form. Says whether there was any. */
export async function upgradeState(places: Places): Promise<boolean> {
  if (!listFolder(places.state).some(({ name }) => OLD_NAMES.includes(name))) return false;
  const { migrate } = await loadBundle<typeof import("./migrate.js")>(
    import.meta.resolve("./migrate.js"),
  );
  // Where the state folder cannot be written, a later call tries again.
  return attempt(() => migrate(places)) ?? false;
}
