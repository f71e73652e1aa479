import { resolve } from "@std/path";
import type { Context } from "../context.ts";
import { attempt, remove, stat } from "../../platform/files.ts";
import { replacePrivate } from "../../platform/replace_file.ts";
import { lastActiveFile, othersLastActive } from "./progress.ts";
import { type Activity, readTranscript, type TranscriptFormat } from "./read_transcript.ts";
import { markerFile, markUnfinished, recapLine } from "./record_request.ts";

const MAX_EDITED = 60;

export interface Moment {
  ended: boolean;
  reply?: string;
  transcript?: { path: string; format: TranscriptFormat };
}

function newActivity({ session, deadline }: Context, { transcript }: Moment): Activity | undefined {
  const info = transcript && stat(transcript.path);
  if (!transcript || !info?.isFile) return undefined;
  const activity = attempt(() =>
    readTranscript(transcript.path, transcript.format, {
      from: session.get("readTo") <= info.size ? session.get("readTo") : 0,
      to: info.size,
      turns: Math.max(1, session.get("turn").requests.length),
      deadline: () => deadline() - 100,
    })
  );
  if (activity) session.set("readTo", activity.offset);
  return activity;
}

/** Records where the session stands, and returns the absolute paths of the newly edited files. */
export function takeCheckpoint(ctx: Context, moment: Moment): string[] {
  const { session, now, config, shared } = ctx;
  if (!session.id || shared) return [];
  const [turn, before] = [session.get("turn"), session.get("progress")];
  const { requests: read = [], edits = [], reply: replied } = newActivity(ctx, moment) ?? {};
  const reply = moment.reply ?? replied;
  // A session that had no prompts leaves no trace.
  if (!turn.at && !read.length && !edits.length && !reply) return [];

  const keep = Math.max(1, config.settings.limits.recapMessages);
  // Both tell of the same requests, and the transcript can lag or be unreadable.
  const asked = read.length >= turn.requests.length
    ? read.slice(-keep).map((text) => recapLine(ctx, text))
    : turn.requests;
  const requests = [...before.requests, ...asked]
    .filter((text, at, all) => text && text !== all[at - 1]).slice(-keep);
  const paths = (some: Activity["edits"]): string[] =>
    some.map(({ path }) => resolve(ctx.cwd, path.slice(0, 1000)));
  const unsaved = edits.filter(({ at = 0 }) => !turn.handedOffAt || at > turn.handedOffAt);
  const edited = [...new Set([...before.edited, ...paths(unsaved)].reverse())]
    .slice(0, MAX_EDITED).reverse();
  session.set("progress", {
    requests,
    reply: reply ? recapLine(ctx, reply) : asked.length ? undefined : before.reply,
    edited,
    editedAt: unsaved.length ? unsaved.at(-1)!.at : before.editedAt,
  });
  session.set("turn", { ...turn, at: now, requests: [], ended: moment.ended || undefined });

  if (moment.ended && !edited.length) remove(markerFile(ctx, session.id));
  else if (!moment.ended || unsaved.length) markUnfinished(ctx);
  const latest = Object.fromEntries([...othersLastActive(ctx).slice(0, 1), [session.id, now]]);
  attempt(() => replacePrivate(lastActiveFile(ctx), JSON.stringify(latest)));
  return [...new Set(paths(edits))];
}
