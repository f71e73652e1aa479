import { join } from "@std/path";
import type { Scene } from "../session/scene.ts";
import { appendPrivate } from "../platform/files.ts";
import type { Routing } from "../routing/route.ts";
import { redact } from "../text/redact.ts";

const PROMPT_CHARS = 500;

/** What a prompt loaded. */
export interface Routed {
  prompt: string;
  /** The session's projects before it. */
  on: string[];
  loaded: string[];
  fired: { id: string; by: string; what: string; points: number }[];
}

/** What the user then turned out to be working on. */
export interface Worked {
  worked: string[];
  by: "ctx" | "handoff" | "edit";
}

export type LogEntry = { session: string; at: number } & (Routed | Worked);

export function logFile({ places }: Scene): string {
  return join(places.state, "routing-log.jsonl");
}

export function isLogged({ config, session, shared }: Scene): boolean {
  return config.settings.learn && config.size > 0 && session.id !== undefined && !shared;
}

export async function addToLog(scene: Scene, entry: Routed | Worked): Promise<void> {
  const line: LogEntry = { session: scene.session.id!, at: scene.now, ...entry };
  appendPrivate(logFile(scene), `\n${JSON.stringify(line)}`);
  if (Math.random() < 1 / 64) (await import("./records.ts")).trimLog(logFile(scene));
}

export async function logPrompt(
  scene: Scene,
  typed: string,
  on: string[],
  routing: Routing,
): Promise<void> {
  if (!isLogged(scene)) return;
  await addToLog(scene, {
    // A secret that the cut would halve is still recognised whole.
    prompt: redact(typed.slice(0, 2 * PROMPT_CHARS)).slice(0, PROMPT_CHARS),
    on,
    loaded: routing.projects.map(({ id }) => id),
    fired: routing.verdicts.filter(({ loads }) => loads).slice(0, 8)
      .map(({ id, by, what, points }) => ({
        id,
        by,
        points,
        what: by === "notes" || by === "correction" ? "" : what,
      })),
  }).catch(() => {}); // An unwritable state folder is reported when the session is saved.
}
