import { basename, join } from "@std/path";
import type { Project } from "../config/fields.ts";
import {
  appendPrivate,
  attempt,
  listFolder,
  modifiedAt,
  readPrivate,
  remove,
  stat,
} from "../platform/files.ts";
import { isInside } from "../platform/paths.ts";
import type { Places } from "../platform/places.ts";
import { runningSince } from "../platform/programs.ts";
import { replacePrivate } from "../platform/write.ts";
import { MINUTE, span } from "../text/format.ts";
import { shortHash } from "../text/hash.ts";
import { parseObject } from "../text/json.ts";
import type { Context } from "./context.ts";
import { Session, sessionFile } from "./journal.ts";
import { clearUnsavedWork, clearWorkOutsideVault } from "./work.ts";

/** Another session of this work folder that no brief has reported yet. */
export interface OtherSession {
  session: Session;
  marker: Marker;
  at: number;
  /** "unknown" where there is no process to ask about; "settled" if it left nothing unsaved. */
  status: "running" | "died" | "ended" | "unknown" | "settled";
}

export interface History {
  lastActiveAt?: number;
  died: boolean;
}

const MAX_OPENED = 20;

function pidOf(session: Session): number {
  return session.get("origin")?.pid ?? 0;
}

/** Whether each session's client still runs. A session is left out if that cannot be told. */
async function liveness(ctx: Context, sessions: Session[]): Promise<Map<Session, boolean>> {
  const known = sessions.filter((session) => pidOf(session) > 0);
  if (!known.length) return new Map();
  // A host's sandbox can hide all other processes. Our own client must be seen, if any can be.
  const ownPid = ctx.inAgentShell ? ctx.pid ?? pidOf(ctx.session) : Deno.pid;
  const ms = Math.min(1500, ctx.deadline() / 2);
  const started = ownPid ? await runningSince([ownPid, ...known.map(pidOf)], ms) : undefined;
  if (!started?.has(ownPid)) return new Map();
  return new Map(known.map((session) => {
    // A process that began after the session's last write has only been given the same id.
    const lastWrite = modifiedAt(sessionFile(ctx.places.state, session.id!));
    return [session, (started.get(pidOf(session)) ?? Infinity) < lastWrite + MINUTE];
  }));
}

function storedFate(session: Session): OtherSession["status"] {
  const { at, ended, handedOffAt } = session.get("turn");
  // One that has no time is still storing its first prompt, or has been pruned.
  if (!at) return "running";
  if (!session.get("progress").edited.length && (ended || handedOffAt)) return "settled";
  return ended ? "ended" : "unknown";
}

/** The latest first. Changes nothing. */
export async function otherSessions(ctx: Context): Promise<OtherSession[]> {
  const open = (id: string): Session => new Session(ctx.places.state, id);
  const others = otherMarkers(ctx, MAX_OPENED).map((marker) => {
    const session = open(marker.sessionId);
    const claimer = marker.claimedBy ? open(marker.claimedBy) : undefined;
    const holder = claimer?.get("turn").ended ? undefined : claimer;
    return { marker, session, holder, status: storedFate(session) };
  });
  const alive = await liveness(ctx, [
    ...others.filter(({ status }) => status === "unknown").map(({ session }) => session),
    ...others.flatMap(({ holder }) => holder ?? []),
  ]);
  return others.filter(({ holder }) => !holder || alive.get(holder) === false)
    .map(({ marker, session, status }): OtherSession => ({
      marker,
      session,
      at: session.get("turn").at,
      status: !alive.has(session) ? status : alive.get(session) ? "running" : "died",
    }))
    .sort((a, b) => b.at - a.at);
}

function lastActiveFile(state: string): string {
  return join(state, "last-active");
}

/** The session other than this one that had a checkpoint last in this vault, and when. */
function lastActive({ places, session }: Context): [id: string, at: number] | undefined {
  const times = parseObject(readPrivate(lastActiveFile(places.state))) as Record<string, number>;
  return Object.entries(times ?? {}).filter(([id]) => id !== session.id)
    .sort((a, b) => b[1] - a[1])[0];
}

export function noteLastActive(ctx: Context): void {
  const other = lastActive(ctx);
  const times = Object.fromEntries([...other ? [other] : [], [ctx.session.id, ctx.now]]);
  attempt(() => replacePrivate(lastActiveFile(ctx.places.state), JSON.stringify(times)));
}

export function historyOf(ctx: Context, others: OtherSession[]): History {
  const latest = Math.max(lastActive(ctx)?.[1] ?? 0, others[0]?.at ?? 0);
  return {
    lastActiveAt: latest || undefined,
    died: others.some(({ status }) => status === "died"),
  };
}

/** When another session was last active, and whether one died here. Needs the `run` grant. */
export async function sessionHistory(ctx: Context): Promise<History> {
  return historyOf(ctx, await otherSessions(ctx));
}

/** Says that a session may have work to report, so that a brief need open no other session. */
export interface Marker {
  file: string;
  sessionId: string;
  /** The last session whose brief reported it. That session has had no prompt since. */
  claimedBy?: string;
}

export function markersFolder(state: string): string {
  return join(state, "unfinished");
}

/** A session that enters a worktree is still reported where it was launched. */
function prefix({ session, places }: Context): string {
  return `${shortHash(session.get("origin")?.work ?? places.work)}.`;
}

function ownFile(ctx: Context): string {
  return join(markersFolder(ctx.places.state), prefix(ctx) + shortHash(ctx.session.id ?? ""));
}

export function markUnfinished(ctx: Context): void {
  const [{ id }, file] = [ctx.session, ownFile(ctx)];
  // Saving the session reports a state folder that cannot be written.
  if (id && !stat(file)) attempt(() => appendPrivate(file, `${id}\n`));
}

export function removeMarker(ctx: Context): void {
  remove(ownFile(ctx));
}

/** The latest markers of the other sessions in this work folder. */
export function otherMarkers(ctx: Context, limit: number): Marker[] {
  const [folder, start, own] = [markersFolder(ctx.places.state), prefix(ctx), ownFile(ctx)];
  return listFolder(folder).filter(({ name }) => name.startsWith(start))
    .map(({ name }) => join(folder, name)).filter((file) => file !== own)
    .map((file) => ({ file, time: modifiedAt(file) }))
    .sort((a, b) => b.time - a.time).slice(0, limit)
    .map(({ file }) => {
      const [sessionId = "", ...claims] = readPrivate(file).split("\n").filter(Boolean);
      return { file, sessionId, claimedBy: claims.at(-1) };
    });
}

/**
 * Notes that this session's brief reported another. No model reads a brief before the first
 * prompt, so until then the marker stays, and only keeps parallel sessions from reporting it too.
 */
export function claim({ session }: Context, { file }: Marker): void {
  if (!session.id) return;
  if (session.get("turn").awaitsCheckpoint) return remove(file);
  attempt(() => appendPrivate(file, `${session.id}\n`));
  session.set("claimed", [...session.get("claimed"), basename(file)]);
}

/** A prompt has brought the brief to the model, so what it reported is not reported again. */
export function removeClaimed({ session, places }: Context): void {
  for (const name of session.get("claimed")) remove(join(markersFolder(places.state), name));
  session.set("claimed", []);
}

/** A handoff covers the session's edits so far, except those in its other projects. */
export function forgetCoveredEdits(
  { session, catalog, places }: Context,
  project?: Project,
): void {
  const others = session.get("touched").flatMap((id) => catalog.project(id)?.path || [])
    .filter((path) => !`${project?.path}/`.startsWith(`${path}/`));
  const edited = session.get("progress").edited.filter((file) =>
    others.some((path) => isInside(join(places.vault!, path), file))
  );
  session.set("progress", { ...session.get("progress"), edited });
}

/** Notes that a handoff was saved, for a project or else for the work folder. */
export function recordHandoff(
  ctx: Context,
  project?: Project,
): void {
  const { session, places, policy } = ctx;
  forgetCoveredEdits(ctx, project);
  session.set("turn", { ...session.get("turn"), handedOffAt: Date.now() });
  if (!project) return clearWorkOutsideVault(ctx);
  // A shared chat was not shown the unsaved work, so its handoff cannot hold it.
  if (policy.isShared) return;
  clearUnsavedWork(places.state, project.id);
  rememberWork(ctx, [project.id]);
  rememberHandoff(ctx, project.id);
}

interface LastHandoff {
  id: string;
  at: number;
  work: string;
}

function lastHandoffFile({ state }: Places): string {
  return join(state, "last-handoff");
}

export function rememberHandoff(
  { places, now }: Context,
  id: string,
): void {
  const last: LastHandoff = { id, at: now, work: places.work };
  attempt(() => replacePrivate(lastHandoffFile(places), JSON.stringify(last)));
}

/** Points a session that has no project at the latest handoff, without loading it. */
export function lastHandoffLine(
  { places, catalog, policy, host, now }: Context,
): string | undefined {
  const last = parseObject(readPrivate(lastHandoffFile(places))) as LastHandoff | undefined;
  const project = last && catalog.project(last.id);
  if (!project) return undefined;
  const savedHere = last.work === places.work && policy.mayLoad(project, "linked");
  if (!savedHere && !policy.mayOffer(project)) return undefined;
  const [age, command] = [span(now - last.at), `${host.skillPrefix}ctx ${project.id}`];
  return `The last handoff was for ${project.name}, ${age} ago. ${command} loads it.`;
}

/** Projects were chosen, handed off or edited. One that a prompt merely loaded does not count. */
export interface Worked {
  ids: string[];
  /** The work folder of the session. */
  work: string;
  at: number;
}

const MAX_ENTRIES = 200;

function workedFile({ state }: Places): string {
  return join(state, "last-worked.json");
}

/** The latest first. */
export function readWorked(places: Places): Worked[] {
  const entries = parseObject(readPrivate(workedFile(places)))?.entries;
  return Array.isArray(entries) ? entries : [];
}

/** Notes that these projects, or else the active ones, were worked on now. */
export function rememberWork(
  { session, places, now, policy }: Context,
  ids: string[] = session.get("active").map(({ id }) => id),
): void {
  if (!ids.length || policy.isShared) return;
  const others = readWorked(places)
    .filter((entry) => entry.work !== places.work || entry.ids.join() !== ids.join());
  const entries = [{ ids, work: places.work, at: now }, ...others].slice(0, MAX_ENTRIES);
  // Saving the session reports a state folder that cannot be written.
  attempt(() => replacePrivate(workedFile(places), JSON.stringify({ entries })));
}

/** When each project was last worked on here, or its handoff last changed. It opens no note. */
export function lastWorkedTimes(
  { places }: Context,
  projects: Project[],
): Map<string, number> {
  const times = new Map<string, number>();
  const note = (id: string, at: number): void => {
    if (at > (times.get(id) ?? 0)) times.set(id, at);
  };
  for (const { ids, at } of readWorked(places)) ids.forEach((id) => note(id, at));
  for (const project of projects) {
    const path = project.handoff;
    if (path) note(project.id, modifiedAt(`${places.vault}/${path}`));
  }
  return times;
}
