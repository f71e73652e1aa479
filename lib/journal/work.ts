import { join } from "@std/path";
import type { Project, Settings } from "../config/fields.ts";
import { locateNote, readNote } from "../notes/file.ts";
import { cutFrontmatter } from "../notes/private_mark.ts";
import {
  appendPrivate,
  attempt,
  listFolder,
  modifiedAt,
  pruneFolder,
  readPrivate,
  remove,
  stat,
} from "../platform/files.ts";
import { isInside, withSlashes } from "../platform/paths.ts";
import { replacePrivate } from "../platform/write.ts";
import { projectsWithIds } from "../projects/catalog.ts";
import { parseDate } from "../text/dates.ts";
import { clip, HOUR, MINUTE, oneLine } from "../text/format.ts";
import { shortHash } from "../text/hash.ts";
import { parseObject } from "../text/json.ts";
import { redact } from "../text/secrets.ts";
import type { Context } from "./context.ts";

/** What one session did on a project since the project's last handoff. */
export interface UnsavedWork extends Recap {
  at: number;
  /** Its last turn has not ended: the session was killed or interrupted, or is still at work. */
  open: boolean;
  /** The host said that the session had ended. */
  ended?: boolean;
}

const MAX_SESSIONS = 30;
const MAX_IDLE = 8;
const MAX_REQUESTS = 12;
const MAX_RECORD_BYTES = 32_000;

/** With no file changed, fewer requests than this are a question and not work. */
const CONVERSATION = 3;

/** A turn that is younger than this and has not ended is taken to be still running. */
const TURN_MS = 10 * MINUTE;

/** Holds one record for each session, so that no two sessions write the same file. */
function recordsFolder(state: string, project: string): string {
  return join(state, "work", shortHash(project));
}

function recordFile(state: string, project: string, session: string): string {
  return join(recordsFolder(state, project), `${shortHash(session)}.jsonl`);
}

/** The first request usually states the goal, so it is the one that is never dropped. */
function merge(earlier: UnsavedWork, later: UnsavedWork): UnsavedWork {
  const requests = [...new Set([...earlier.requests, ...later.requests])];
  requests.splice(1, requests.length - MAX_REQUESTS);
  return {
    ...later,
    requests,
    files: latestFiles([...earlier.files, ...later.files]),
    reply: later.reply ?? earlier.reply,
  };
}

/** A record is a list of additions, one a line, so that a prompt only has to append. */
function readRecord(file: string): UnsavedWork | undefined {
  const lines = readPrivate(file).split("\n").filter(Boolean)
    .flatMap((line) => parseObject(line) as UnsavedWork | undefined ?? []);
  return lines.length ? lines.reduce(merge) : undefined;
}

function append(file: string, addition: UnsavedWork): void {
  // Saving the session reports a state folder that cannot be written.
  attempt(() => {
    appendPrivate(file, `\n${JSON.stringify(addition)}`);
    if (stat(file)!.size > MAX_RECORD_BYTES) replacePrivate(file, JSON.stringify(readRecord(file)));
  });
}

function otherRecords(state: string, project: string, session = ""): string[] {
  const [folder, own] = [recordsFolder(state, project), recordFile(state, project, session)];
  return listFolder(folder).map(({ name }) => join(folder, name))
    .filter((file) => file !== own && file.endsWith(".jsonl"));
}

export function isWork({ files, requests }: Pick<Recap, "files" | "requests">): boolean {
  return files.length > 0 || requests.length >= CONVERSATION;
}

/** Sessions that never end would leave records for ever, so the oldest that hold no work go. */
function readRecords(files: string[]): UnsavedWork[] {
  const records = files.map((file) => ({ file, work: readRecord(file) }));
  const idle = records.filter(({ work }) => work && !isWork(work));
  if (idle.length > MAX_IDLE) {
    for (const { file } of idle.sort((a, b) => b.work!.at - a.work!.at).slice(MAX_IDLE)) {
      remove(file);
    }
  }
  return records.flatMap(({ work }) => work ?? []);
}

/** When the project's handoff was last saved, by the `updated` property that a save writes. */
export function statedHandoffTime(vault: string, project: Project): number | undefined {
  const path = project.handoff;
  const note = path ? locateNote(vault, path) : "missing";
  if (typeof note === "string") return undefined;
  const { yaml } = cutFrontmatter(readNote(note, 4096) ?? "");
  return parseDate(yaml.match(/^updated:(.+)/m)?.[1] ?? "");
}

/** Other sessions' work on the project since its last handoff, the latest first. */
export function unsavedWork(
  ctx: Context,
  project: Project,
): UnsavedWork[] {
  const { places, policy, session, now } = ctx;
  const records = readRecords(otherRecords(places.state, project.id, session.id))
    .filter((work) => isWork(work) || work.open && now - work.at > TURN_MS);
  if (!records.length || policy.isShared || !policy.mayShowProject(project)) return [];
  // A handoff from another machine cleared no record here.
  const stated = statedHandoffTime(places.vault!, project) ?? 0;
  const savedAt = stated <= now ? stated : 0;
  return records.filter(({ at }) => at >= savedAt)
    .map((work) => ({
      at: work.at,
      open: work.open,
      ended: work.ended,
      ...visibleRecap(ctx, work),
    }))
    .filter(({ files, requests }) => files.length || requests.length)
    .sort((a, b) => b.at - a.at);
}

/** Files the prompt that `recordRequest` just noted under the active projects. */
export function recordProjectRequest({ session, places, now }: Context): void {
  const requests = session.get("turn").requests.slice(-1);
  if (!session.id || !requests.length) return;
  const addition = { at: now, open: true, projects: session.get("touched"), requests, files: [] };
  for (const { id } of session.get("active")) {
    append(recordFile(places.state, id, session.id), addition);
  }
}

/** Ends a turn in this session's record of a project. Only a changed file starts a record. */
export function recordProjectTurn(
  { session, places, now }: Context,
  project: string,
  turn: Omit<Recap, "projects">,
): void {
  const file = recordFile(places.state, project, session.id!);
  const before = readRecord(file);
  if (!turn.files.length && !before?.open && !(before && turn.reply)) return;
  // A prompt is filed already, and the transcript may spell it differently.
  const requests = before?.open ? [] : turn.requests;
  append(file, { ...turn, requests, at: now, open: false, projects: session.get("touched") });
}

/** When a session ends, drops its records that hold no work, and the oldest of the others. */
export function closeRecords({ session, places }: Context): void {
  for (const project of session.get("touched")) {
    const file = recordFile(places.state, project, session.id!);
    const work = readRecord(file);
    if (work && !isWork(work)) remove(file);
    else if (work) append(file, { ...work, requests: [], files: [], ended: true });
    pruneFolder(recordsFolder(places.state, project), MAX_SESSIONS);
  }
}

/** Whether another session has been on the project since a time of the real clock. */
export function isOthersProject(ctx: Context, project: string, since: number): boolean {
  return otherRecords(ctx.places.state, project, ctx.session.id).some((file) => {
    const written = modifiedAt(file);
    return written >= since || written > since - HOUR && readRecord(file)?.open;
  });
}

/** Drops what a handoff of the project covers: all records, or those last written before `savedAt`. */
export function clearUnsavedWork(state: string, project: string, savedAt?: number): void {
  if (savedAt === undefined) return remove(recordsFolder(state, project));
  otherRecords(state, project).filter((file) => modifiedAt(file) <= savedAt).forEach(remove);
}

/** The work folder's own handoff has been saved. It covers this session's work outside the vault. */
export function clearWorkOutsideVault({ session, places }: Context): void {
  for (const project of session.get("touched")) {
    const file = recordFile(places.state, project, session.id ?? "");
    if (!readRecord(file)?.files.some((path) => isInside(places.vault!, path))) remove(file);
  }
}

/** What a session did, in short. */
export interface Recap {
  /** Ids of all the projects that the session had been on, since its words may tell of any. */
  projects: string[];
  requests: string[];
  /** Absolute paths, the one changed last at the end. */
  files: string[];
  reply?: string;
}

const MAX_FILES = 60;

/** A message as a recap keeps it. It is redacted before the cut, which could hide half a key. */
export function recapLine(text: string, { recapChars }: Settings["limits"]): string {
  return clip(oneLine(redact(text.slice(0, 2000))), recapChars);
}

/** Each file once, at the place of its last change. Past the limit, the earliest are dropped. */
export function latestFiles(files: string[]): string[] {
  return [...new Set(files.toReversed())].slice(0, MAX_FILES).reverse();
}

/**
 * The part of another session's recap that this session may see. If that session was on a project
 * or changed a note that is closed to this one, none of its requests or replies is shown.
 */
export function visibleRecap(
  { catalog, places: { vault }, policy }: Context,
  recap: Recap,
): Recap {
  const known = projectsWithIds(catalog, recap.projects);
  const projects = known.filter((project) => policy.mayShowProject(project)).map(({ id }) => id);
  const files = recap.files.filter((file) =>
    !vault || !isInside(vault, file) ||
    policy.mayShowFile(withSlashes(file.slice(vault.length + 1)))
  );
  const mayQuote = policy.mayShowWork(recap.projects, recap.files);
  return mayQuote ? { ...recap, projects, files } : { projects, files, requests: [] };
}
