import { join } from "@std/path";
import { attempt, modifiedAt, readPrivate } from "../../platform/files.ts";
import { runningSince } from "../../platform/processes.ts";
import { replacePrivate } from "../../platform/replace_file.ts";
import { MINUTE } from "../../text/durations.ts";
import { parseObject } from "../../text/json.ts";
import type { Context } from "../context.ts";
import { Session, sessionFile } from "../store.ts";
import { type Marker, otherMarkers } from "./markers.ts";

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

type HistoryContext = Pick<Context, "deadline" | "inAgentShell" | "pid" | "places" | "session">;

const MAX_OPENED = 20;

function pidOf(session: Session): number {
  return session.get("origin")?.pid ?? 0;
}

/** Whether each session's client still runs. A session is left out if that cannot be told. */
async function liveness(ctx: HistoryContext, sessions: Session[]): Promise<Map<Session, boolean>> {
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
export async function otherSessions(ctx: HistoryContext): Promise<OtherSession[]> {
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
function lastActive({ places, session }: HistoryContext): [id: string, at: number] | undefined {
  const times = parseObject(readPrivate(lastActiveFile(places.state))) as Record<string, number>;
  return Object.entries(times ?? {}).filter(([id]) => id !== session.id)
    .sort((a, b) => b[1] - a[1])[0];
}

export function noteLastActive(ctx: HistoryContext & Pick<Context, "now">): void {
  const other = lastActive(ctx);
  const times = Object.fromEntries([...other ? [other] : [], [ctx.session.id, ctx.now]]);
  attempt(() => replacePrivate(lastActiveFile(ctx.places.state), JSON.stringify(times)));
}

export function historyOf(ctx: HistoryContext, others: OtherSession[]): History {
  const latest = Math.max(lastActive(ctx)?.[1] ?? 0, others[0]?.at ?? 0);
  return {
    lastActiveAt: latest || undefined,
    died: others.some(({ status }) => status === "died"),
  };
}

/** When another session was last active, and whether one died here. Needs the `run` grant. */
export async function sessionHistory(ctx: HistoryContext): Promise<History> {
  return historyOf(ctx, await otherSessions(ctx));
}
