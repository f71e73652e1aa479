import { join } from "@std/path";
import type { Project } from "../config/types.ts";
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
import { isInside } from "../platform/paths.ts";
import { replacePrivate } from "../platform/replace_file.ts";
import { HOUR, MINUTE } from "../text/durations.ts";
import { shortHash } from "../text/hash.ts";
import { parseObject } from "../text/json.ts";
import { parseDate } from "../vault/dates.ts";
import { cutFrontmatter } from "../vault/frontmatter_block.ts";
import { locateNote, readNote } from "../vault/read_note.ts";
import type { Context } from "./context.ts";
import { latestFiles, type Recap, visibleRecap } from "./recap.ts";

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
  ctx: Pick<Context, "catalog" | "now" | "places" | "policy" | "session">,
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

type Recorder = Pick<Context, "now" | "places" | "session">;

/** Files the prompt that `recordRequest` just noted under the active projects. */
export function recordProjectRequest({ session, places, now }: Recorder): void {
  const requests = session.get("turn").requests.slice(-1);
  if (!session.id || !requests.length) return;
  const addition = { at: now, open: true, projects: session.get("touched"), requests, files: [] };
  for (const { id } of session.get("active")) {
    append(recordFile(places.state, id, session.id), addition);
  }
}

/** Ends a turn in this session's record of a project. Only a changed file starts a record. */
export function recordProjectTurn(
  { session, places, now }: Recorder,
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
export function closeRecords({ session, places }: Recorder): void {
  for (const project of session.get("touched")) {
    const file = recordFile(places.state, project, session.id!);
    const work = readRecord(file);
    if (work && !isWork(work)) remove(file);
    else if (work) append(file, { ...work, requests: [], files: [], ended: true });
    pruneFolder(recordsFolder(places.state, project), MAX_SESSIONS);
  }
}

/** Whether another session has been on the project since a time of the real clock. */
export function isOthersProject(ctx: Recorder, project: string, since: number): boolean {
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
export function clearWorkOutsideVault({ session, places }: Recorder): void {
  for (const project of session.get("touched")) {
    const file = recordFile(places.state, project, session.id ?? "");
    if (!readRecord(file)?.files.some((path) => isInside(places.vault!, path))) remove(file);
  }
}
