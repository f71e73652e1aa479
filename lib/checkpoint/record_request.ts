import { join } from "@std/path";
import type { Scene } from "../session/scene.ts";
import { appendPrivate, attempt, stat } from "../platform/files.ts";
import { markersFolder, type Slot } from "../state/session.ts";
import { digest } from "../text/hash.ts";
import { clip, oneLine } from "../text/phrases.ts";
import { redact } from "../text/redact.ts";

export interface Turn {
  /** When the session last had a prompt or a checkpoint. */
  at: number;
  /** The requests since the last checkpoint. */
  requests: string[];
  handedOffAt?: number;
  ended?: boolean;
}

/** Each prompt replaces it, which also ends what a handoff or an exit had settled. */
export const TURN: Slot<Turn> = { key: "turn", empty: { at: 0, requests: [] } };

/** Named for the work folder and the session; it holds the session's id. */
export function markerFile(scene: Scene, id: string): string {
  return join(markersFolder(scene.places.state), `${digest(scene.places.work)}.${digest(id)}`);
}

export function markUnfinished(scene: Scene): void {
  const { id } = scene.session;
  const file = id && markerFile(scene, id);
  // Saving the session reports a state folder that cannot be written.
  if (file && !stat(file)) attempt(() => appendPrivate(file, `${id}\n`));
}

/** A message as a recap keeps it. It is redacted before the cut, which could hide half a key. */
export function recapLine({ config }: Scene, text: string): string {
  return clip(oneLine(redact(text.slice(0, 2000))), config.settings.limits.recapChars);
}

/** Notes a human's prompt, so that a session killed in this very turn can still be reported. */
export function recordRequest(scene: Scene, typed: string): void {
  const { session, shared, now } = scene;
  const requests = shared ? [] : [...session.get(TURN).requests.slice(-2), recapLine(scene, typed)];
  session.set(TURN, { at: now, requests: requests.filter(Boolean) });
  if (!shared) markUnfinished(scene);
}
