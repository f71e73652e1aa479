import { join } from "@std/path";
import type { Context } from "../../journal/context.ts";
import { appendPrivate, attempt, readText, stat } from "../../platform/files.ts";
import { replacePrivate } from "../../platform/write.ts";
import { parseObject } from "../../text/json.ts";
import { redact } from "../../text/secrets.ts";
import { isStrong, type Routing } from "../decide.ts";

type Stored = "corrections.jsonl" | "examples.jsonl" | "model.cache";

export function learnedFolder(state: string): string {
  return join(state, "learned");
}

export function learnedFile(state: string, name: Stored): string {
  return join(learnedFolder(state), name);
}

export function logFile(state: string): string {
  return join(state, "routing-log.jsonl");
}

const MAX_LOG_BYTES = 600_000;

/** A prompt with the projects that it is known to be about; none for one that is about none. */
export interface Example {
  prompt: string;
  expect: string[];
}

/** The objects of a JSON Lines file of ours, or only those whose line has a text. Torn lines are skipped. */
export function readRecords<T>(file: string, having = ""): T[] {
  return (readText(file) ?? "").split("\n").filter((line) => line && line.includes(having))
    .map(parseObject).filter((record) => record !== undefined) as T[];
}

export function writeRecords(file: string, records: unknown[]): void {
  replacePrivate(file, records.map((record) => `${JSON.stringify(record)}\n`).join(""));
}

/** Drops the older half of a log that has outgrown its bound. */
export function trimLog(file: string): void {
  if ((stat(file)?.size ?? 0) < MAX_LOG_BYTES) return;
  const text = readText(file) ?? "";
  replacePrivate(file, text.slice(text.indexOf("\n", text.length / 2)));
}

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

export function isLogged({ config, catalog, journal, reader }: Context): boolean {
  return config.settings.learn && catalog.size > 0 && journal.name !== undefined &&
    !reader.isShared;
}

export function addToLog({ journal, now, places }: Context, entry: Routed | LoggedWork): void {
  const line: LogEntry = { session: journal.name!, at: now, ...entry };
  appendPrivate(logFile(places.state), `\n${JSON.stringify(line)}`);
  if (Math.random() < 1 / 64) trimLog(logFile(places.state));
}

export function logPrompt(ctx: Context, typed: string, on: string[], routing: Routing): void {
  if (!isLogged(ctx)) return;
  // What is typed on a private project is private too. The empty entry keeps its place.
  const isPrivate = !ctx.reader.mayLearn(on);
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
