import { basename, join } from "@std/path";
import {
  appendPrivate,
  attempt,
  listFolder,
  modifiedAt,
  readPrivate,
  remove,
  stat,
} from "../../platform/files.ts";
import { shortHash } from "../../text/hash.ts";
import type { Context } from "../context.ts";

/** Says that a session may have work to report, so that a brief need open no other session. */
export interface Marker {
  file: string;
  sessionId: string;
  /** The last session whose brief reported it. That session has had no prompt since. */
  claimedBy?: string;
}

type Owner = Pick<Context, "places" | "session">;

export function markersFolder(state: string): string {
  return join(state, "unfinished");
}

/** A session that enters a worktree is still reported where it was launched. */
function prefix({ session, places }: Owner): string {
  return `${shortHash(session.get("origin")?.work ?? places.work)}.`;
}

function ownFile(ctx: Owner): string {
  return join(markersFolder(ctx.places.state), prefix(ctx) + shortHash(ctx.session.id ?? ""));
}

export function markUnfinished(ctx: Owner): void {
  const [{ id }, file] = [ctx.session, ownFile(ctx)];
  // Saving the session reports a state folder that cannot be written.
  if (id && !stat(file)) attempt(() => appendPrivate(file, `${id}\n`));
}

export function removeMarker(ctx: Owner): void {
  remove(ownFile(ctx));
}

/** The latest markers of the other sessions in this work folder. */
export function otherMarkers(ctx: Owner, limit: number): Marker[] {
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
export function claim({ session }: Owner, { file }: Marker): void {
  if (!session.id) return;
  if (session.get("turn").awaitsCheckpoint) return remove(file);
  attempt(() => appendPrivate(file, `${session.id}\n`));
  session.set("claimed", [...session.get("claimed"), basename(file)]);
}

/** A prompt has brought the brief to the model, so what it reported is not reported again. */
export function removeClaimed({ session, places }: Owner): void {
  for (const name of session.get("claimed")) remove(join(markersFolder(places.state), name));
  session.set("claimed", []);
}
