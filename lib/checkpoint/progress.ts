import { join } from "@std/path";
import type { Scene } from "../session/scene.ts";
import { readText } from "../platform/files.ts";
import type { Project } from "../config/types.ts";
import { isInside } from "../platform/paths.ts";
import { LOADED } from "../session/active.ts";
import { parseObject } from "../platform/stdin.ts";
import type { Slot } from "../state/session.ts";
import { TURN } from "./record_request.ts";

/** Where a session stood at its last checkpoint. */
export interface Progress {
  requests: string[];
  reply?: string;
  /** Absolute paths of the files edited since the last handoff, the latest last. */
  edited: string[];
  editedAt?: number;
}

export const PROGRESS: Slot<Progress> = { key: "progress", empty: { requests: [], edited: [] } };

/** What the session has done so far is in a handoff now, but for its edits in its other projects. */
export function recordHandoff({ session, config, places, now }: Scene, project?: Project): void {
  const others = session.get(LOADED).flatMap((id) => config.project(id)?.folder || [])
    .filter((folder) => !`${project?.folder}/`.startsWith(`${folder}/`));
  const edited = session.get(PROGRESS).edited.filter((file) =>
    others.some((folder) => isInside(join(places.vault!, folder), file))
  );
  session.set(TURN, { ...session.get(TURN), handedOffAt: now });
  session.set(PROGRESS, { ...session.get(PROGRESS), edited });
}

export function lastActiveFile({ places }: Scene): string {
  return join(places.state, "last-active");
}

/** When the vault's latest sessions, other than this one, were last active, the latest first. */
export function othersLastActive(scene: Scene): [id: string, at: number][] {
  const times = parseObject(readText(lastActiveFile(scene)) ?? "") as Record<string, number>;
  return Object.entries(times ?? {}).filter(([id]) => id !== scene.session.id)
    .sort((a, b) => b[1] - a[1]);
}
