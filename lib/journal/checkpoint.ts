import { attempt, stat } from "../platform/files.ts";
import { activeProjects, touch } from "./active.ts";
import { handoffSavedSince, type TurnChange, turnChanges } from "./changes.ts";
import type { Context } from "./context.ts";
import { forgetInjected } from "./delivered.ts";
import {
  forgetCoveredEdits,
  markUnfinished,
  noteLastActive,
  rememberWork,
  removeClaimed,
  removeMarker,
} from "./old_history.ts";
import { type Activity, readTranscript, type TranscriptFormat } from "./transcript.ts";
import {
  clearUnsavedWork,
  closeRecords,
  latestFiles,
  recapLine,
  recordProjectTurn,
} from "./work.ts";

/** Storing the checkpoint needs some of the deadline too. */
const RESERVE_MS = 100;

/** What the host says of the moment at which a checkpoint is taken. */
export interface Moment {
  ended: boolean;
  /** Background commands or subagents are still at work. */
  busy?: boolean;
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
      deadline,
    })
  );
  if (activity) session.set("readTo", activity.offset);
  return activity;
}

/** Whether the transcript shows the turn, and no step in it that could change files unseen. */
function namesEveryChange(activity: Activity | undefined): boolean {
  if (!activity || activity.ranCommands) return false;
  return activity.requests.length + activity.edits.length > 0 || activity.reply !== undefined;
}

/** Files the turn under its projects, and returns the changes that no handoff covers. */
function recordProjects(
  ctx: Context,
  changes: TurnChange[],
  since: number,
  said: { requests: string[]; reply?: string },
): TurnChange[] {
  const { handedOffAt = 0 } = ctx.session.get("turn");
  const all = [...activeProjects(ctx), ...changes.flatMap(({ projects }) => projects)];
  const projects = new Map(all.map((project) => [project.id, project]));
  touch(ctx.session, [...projects.keys()]);
  const open = changes.filter(({ at, inProject }) => inProject || at > handedOffAt);
  const unsaved = new Set(open.filter(({ projects }) => !projects.length));
  const edited: string[] = [];
  for (const [id, project] of projects) {
    const savedAt = handoffSavedSince(ctx, project, since);
    if (savedAt) {
      clearUnsavedWork(ctx.places.state, id, savedAt);
      forgetCoveredEdits(ctx, project);
    }
    const own = open.filter(({ at, projects }) =>
      at > savedAt && projects.some((each) => each.id === id)
    );
    own.forEach((change) => unsaved.add(change));
    recordProjectTurn(ctx, id, { ...said, files: latestFiles(own.map(({ path }) => path)) });
    if (own.length) edited.push(id);
  }
  // The project that the session is on is the one to come back to.
  const active = edited.filter((id) => ctx.session.get("active").some((each) => each.id === id));
  rememberWork(ctx, active.length ? active : edited.slice(-1));
  return changes.filter((change) => unsaved.has(change));
}

/** Records where the session stands, and returns the files that its tools have newly edited. */
export async function takeCheckpoint(outer: Context, moment: Moment): Promise<string[]> {
  const ctx = { ...outer, deadline: () => outer.deadline() - RESERVE_MS };
  const { session, now, config: { settings: { limits } } } = ctx;
  if (!session.id || ctx.policy.isShared) return [];
  const turn = session.get("turn");
  const activity = newActivity(ctx, moment);
  if (activity?.compacted) forgetInjected(session);
  const { requests: read = [], edits = [] } = activity ?? {};
  const replied = moment.reply ?? activity?.reply;
  const ended = moment.ended || undefined;
  if (!turn.at && !read.length && !edits.length && !replied) {
    // The session had no prompts. Its end frees the reports that its brief took.
    if (session.get("claimed").length) session.set("turn", { ...turn, ended });
    return [];
  }

  // Files carry the real time, whatever CTXHOOK_NOW says.
  const checkedAt = Date.now();
  // With no prompt since the last checkpoint, the session was idle unless it shows a command.
  const mayHaveRun = turn.awaitsCheckpoint ? !namesEveryChange(activity) : activity?.ranCommands;
  const scanFrom = session.get("busySince") || mayHaveRun && turn.since;
  const changes = await turnChanges(ctx, edits, scanFrom || undefined);
  const keep = Math.max(1, limits.recapMessages);
  // Both tell of the same requests, and the transcript can lag or be unreadable.
  const asked = read.length >= turn.requests.length
    ? read.slice(-keep).map((text) => recapLine(text, limits))
    : turn.requests;
  const reply = replied && recapLine(replied, limits);
  const since = scanFrom || turn.awaitsCheckpoint && turn.since || checkedAt;
  const unsaved = recordProjects(ctx, changes, since, { requests: asked, reply });

  const before = session.get("progress");
  const edited = latestFiles([...before.edited, ...unsaved.map(({ path }) => path)]);
  session.set("progress", {
    requests: [...before.requests, ...asked]
      .filter((text, at, all) => text && text !== all[at - 1]).slice(-keep),
    reply: reply || (asked.length ? undefined : before.reply),
    edited,
    editedAt: unsaved.at(-1)?.at ?? before.editedAt,
  });
  // A turn goes on after a compaction, and after a hook that keeps it from stopping.
  session.set("turn", {
    at: now,
    requests: [],
    handedOffAt: turn.handedOffAt,
    ended,
    since: checkedAt,
  });
  session.set("busySince", moment.busy ? checkedAt : 0);

  if (ended) closeRecords(ctx);
  if (ended && !edited.length) removeMarker(ctx);
  else if (!ended || unsaved.length) markUnfinished(ctx);
  noteLastActive(ctx);
  return changes.filter(({ byTool }) => byTool).map(({ path }) => path);
}

/** Notes a human's prompt, so that a session killed in this very turn can still be reported. */
export function recordRequest(
  ctx: Context,
  typed: string,
): void {
  const { session, policy, config, now } = ctx;
  if (policy.isShared) return session.set("turn", { at: now, requests: [] });
  const turn = session.get("turn");
  const requests = [...turn.requests.slice(-2), recapLine(typed, config.settings.limits)];
  session.set("turn", {
    at: now,
    requests: requests.filter(Boolean),
    awaitsCheckpoint: true,
    // An interrupted turn gets no checkpoint, so its changes are looked for with the next one's.
    since: turn.awaitsCheckpoint ? turn.since : Date.now(),
  });
  markUnfinished(ctx);
  removeClaimed(ctx);
}
