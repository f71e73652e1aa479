import { appendPrivate, attempt } from "../../platform/files.ts";
import type { Context } from "../../session/context.ts";
import { redact } from "../../text/redact.ts";
import { isStrong, type Routing } from "../decide.ts";
import { logFile } from "./files.ts";
import { trimLog } from "./records.ts";

const PROMPT_CHARS = 500;

/** What a prompt loaded. */
export interface Routed {
  prompt: string;
  /** The session's projects before it. */
  on: string[];
  loaded: string[];
  fired: { id: string; by: string; what: string }[];
}

/** What the user then turned out to be working on. */
export interface LoggedWork {
  worked: string[];
  by: "ctx" | "handoff" | "edit";
}

export type LogEntry = { session: string; at: number } & (Routed | LoggedWork);

export function isLogged({ config, catalog, session, policy }: Context): boolean {
  return config.settings.learn && catalog.size > 0 && session.id !== undefined && !policy.isShared;
}

export function addToLog({ session, now, places }: Context, entry: Routed | LoggedWork): void {
  const line: LogEntry = { session: session.id!, at: now, ...entry };
  appendPrivate(logFile(places.state), `\n${JSON.stringify(line)}`);
  if (Math.random() < 1 / 64) trimLog(logFile(places.state));
}

export function logPrompt(ctx: Context, typed: string, on: string[], routing: Routing): void {
  if (!isLogged(ctx)) return;
  // What is typed on a private project is private too. The empty entry keeps its place.
  const isPrivate = !ctx.policy.mayLearn(on);
  const entry: Routed = isPrivate ? { prompt: "", on: [], loaded: [], fired: [] } : {
    // A secret that the cut would halve is still recognised whole.
    prompt: redact(typed.slice(0, 2 * PROMPT_CHARS)).slice(0, PROMPT_CHARS),
    on,
    loaded: routing.projects.map(({ id }) => id),
    fired: routing.verdicts.filter(isStrong).slice(0, 8)
      .map(({ id, by, what }) => ({
        id,
        by,
        what: by === "notes" || by === "correction" ? "" : what,
      })),
  };
  // An unwritable state folder is reported when the session is saved.
  attempt(() => addToLog(ctx, entry));
}
