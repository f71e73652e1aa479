import { basename, join } from "@std/path";
import type { Context } from "../context.ts";
import { listFolder, modifiedAt, readText } from "../../platform/files.ts";
import { Session } from "../store.ts";
import { MINUTE } from "../../text/phrases.ts";
import { othersLastActive } from "./progress.ts";
import { markerFile } from "./record_request.ts";
import { runningSince } from "../../platform/processes.ts";
import { markersFolder, sessionFile } from "../files.ts";

/** Another session of this work folder that no brief has reported yet. */
export interface OtherSession {
  session: Session;
  marker: string;
  at: number;
  /** "unknown" where there is no process to ask about; "settled" if it left nothing unsaved. */
  fate: "running" | "died" | "ended" | "unknown" | "settled";
}

export interface History {
  lastActiveAt?: number;
  died: boolean;
}

const MAX_OPENED = 20;

/** The latest first. Changes nothing. */
export async function otherSessions(ctx: Context): Promise<OtherSession[]> {
  const { state } = ctx.places;
  const folder = markersFolder(state);
  const own = basename(markerFile(ctx, ctx.session.id ?? ""));
  const prefix = own.slice(0, own.indexOf(".") + 1);
  const others = listFolder(folder).filter(({ name }) => name.startsWith(prefix) && name !== own)
    .map(({ name }) => join(folder, name))
    .map((marker) => ({ marker, time: modifiedAt(marker) }))
    .sort((a, b) => b.time - a.time).slice(0, MAX_OPENED)
    .map(({ marker }): OtherSession => {
      const session = new Session(state, readText(marker)?.split("\n", 1)[0]);
      const { at, ended, handedOffAt } = session.get("turn");
      const unsaved = session.get("progress").edited.length > 0 || !ended && !handedOffAt;
      // One that has no time is still storing its first prompt, or has been pruned.
      const fate = !at ? "running" : !unsaved ? "settled" : ended ? "ended" : "unknown";
      return { session, marker, at, fate };
    });
  const pidOf = ({ session }: OtherSession): number => session.get("origin")?.pid ?? 0;
  const open = others.filter((other) => other.fate === "unknown" && pidOf(other) > 0);
  if (open.length) {
    const running = await runningSince(open.map(pidOf), Math.min(1500, ctx.deadline() / 2));
    for (const other of running ? open : []) {
      // A process that began after the session's last write has only been given the same id.
      const lastWrite = modifiedAt(sessionFile(state, other.session.id!));
      const alive = (running!.get(pidOf(other)) ?? Infinity) < lastWrite + MINUTE;
      other.fate = alive ? "running" : "died";
    }
  }
  return others.sort((a, b) => b.at - a.at);
}

export function historyOf(ctx: Context, others: OtherSession[]): History {
  const latest = Math.max(othersLastActive(ctx)[0]?.[1] ?? 0, others[0]?.at ?? 0);
  return { lastActiveAt: latest || undefined, died: others.some(({ fate }) => fate === "died") };
}

/** When another session was last active, and whether one died here. Needs the `run` grant. */
export async function sessionHistory(ctx: Context): Promise<History> {
  return historyOf(ctx, await otherSessions(ctx));
}
