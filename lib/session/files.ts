import { join } from "@std/path";
import { digest } from "../text/hash.ts";

export function sessionsFolder(state: string): string {
  return join(state, "sessions");
}

/** Holds a marker for each session that may have work to report, so that no other is opened. */
export function markersFolder(state: string): string {
  return join(state, "unfinished");
}

export function sessionFile(state: string, id: string): string {
  // Ids come from outside, and some file systems ignore letter case.
  return join(sessionsFolder(state), `${digest(id)}.jsonl`);
}
