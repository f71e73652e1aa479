import { join } from "@std/path";
import type { Context } from "../../session/context.ts";
import { appendPrivate } from "../../platform/files.ts";
import type { Routing } from "../route.ts";
import { redact } from "../../text/redact.ts";
import { trimLog } from "./records.ts";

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

export function logFile({ places }: Context): string {
  return join(places.state, "routing-log.jsonl");
}

export function isLogged({ config, catalog, session, shared }: Context): boolean {
  return config.settings.learn && catalog.size > 0 && session.id !== undefined && !shared;
}

export async function addToLog(ctx: Context, entry: Routed | Worked): Promise<void> {
  const line: LogEntry = { session: ctx.session.id!, at: ctx.now, ...entry };
  appendPrivate(logFile(ctx), `\n${JSON.stringify(line)}`);
  if (Math.random() < 1 / 64) trimLog(logFile(ctx));
}

export async function logPrompt(
  ctx: Context,
  typed: string,
  on: string[],
  routing: Routing,
): Promise<void> {
  if (!isLogged(ctx)) return;
  await addToLog(ctx, {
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
