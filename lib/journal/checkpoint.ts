// What the hooks add to a journal: each request as it is typed, and after each turn the files that
// it changed and its reply.

import { resolve } from "@std/path";
import { splitBranches } from "../notes/branches.ts";
import { readNote } from "../notes/file.ts";
import { cutFrontmatter } from "../notes/text.ts";
import { attempt, modifiedAt, realPath, stat } from "../platform/files.ts";
import { workBranch } from "../platform/refs.ts";
import { type Project, workFolderId, workFolderProject } from "../projects/project.ts";
import { parseDate } from "../text/dates.ts";
import { clip, clipStart, MINUTE, oneLine } from "../text/format.ts";
import { redact } from "../text/secrets.ts";
import { activeIds, touch } from "./active.ts";
import { type TurnChange, turnChanges } from "./changes.ts";
import type { Context } from "./context.ts";
import { forgetInjected } from "./delivered.ts";
import type { Journal } from "./journal.ts";
import { readWorked, rememberWork } from "./last_worked.ts";
import type { Cut, Entry, PlanStep } from "./state.ts";
import {
  type Activity,
  type PlanChange,
  readTranscript,
  type TranscriptFormat,
} from "./transcript.ts";
import { cover, dropSettled, markTold, MAX_FILES, openTurns } from "./work.ts";

/** Storing the checkpoint needs some of the deadline too. */
const RESERVE_MS = 100;
/** A reply's end says what remains, so it is kept at this many times the length of a request. */
const REPLY_LENGTHS = 3;
const MAX_STEPS = 40;

/** What the host says of the moment at which a checkpoint is taken. */
export interface Moment {
  ended: boolean;
  /** Background commands or subagents are still at work. */
  busy?: boolean;
  cut?: Cut;
  reply?: string;
  transcript?: { path: string; format: TranscriptFormat };
}

function newActivity({ journal, deadline }: Context, { transcript }: Moment): Activity | undefined {
  const info = transcript && stat(transcript.path);
  if (!transcript || !info?.isFile) return undefined;
  return attempt(() =>
    readTranscript(transcript.path, transcript.format, {
      from: journal.get("readTo") <= info.size ? journal.get("readTo") : 0,
      to: info.size,
      turns: Math.max(1, journal.get("turn").requests.length),
      deadline,
    })
  );
}

/** Whether the transcript shows the turn, and no step in it that could change files unseen. */
function namesEveryChange(activity: Activity | undefined): boolean {
  if (!activity || activity.ranCommands) return false;
  return activity.requests.length + activity.edits.length > 0 || activity.reply !== undefined;
}

/** A message as a journal keeps it. It is redacted before the cut, which could hide half a key. */
function recapLine({ config }: Context, text: string): string {
  return clip(oneLine(redact(text.slice(0, 2000))), config.settings.limits.recapChars);
}

function replyEnd({ config }: Context, text: string | undefined): string | undefined {
  const chars = REPLY_LENGTHS * config.settings.limits.recapChars;
  return text && clipStart(oneLine(redact(text.slice(-50_000))), chars);
}

/** Brings the session's plan up to date, and says whether it changed and has steps left. */
function updatePlan(ctx: Context, changes: PlanChange[] = []): true | undefined {
  let plan = ctx.journal.get("plan");
  const kept = (step: PlanStep): PlanStep => ({
    ...step,
    text: step.text && recapLine(ctx, step.text),
  });
  for (const change of changes) {
    if ("plan" in change) plan = change.plan.map(kept);
    else {
      const { id, text, done } = kept(change.planStep);
      const old = plan.find((step) => step.id === id);
      const step = { id, text: text ?? old?.text, done: done ?? old?.done };
      plan = old ? plan.with(plan.indexOf(old), step) : [...plan, step];
    }
  }
  const left = plan.filter(({ text, done }) => text && !done).slice(0, MAX_STEPS);
  ctx.journal.set("plan", left);
  return changes.length > 0 && left.length > 0 || undefined;
}

/** A shared chat leaves nothing for other sessions, and a subagent's work is its parent's. */
function keepsWork({ journal, reader, isSubagent }: Context): boolean {
  return !!journal.name && !reader.isShared && !isSubagent;
}

/** The ids under which the session's words are filed: its projects', or else the work folder's. */
function filedUnder(ctx: Context): string[] {
  const ids = activeIds(ctx);
  return ids.length ? ids : [workFolderId(ctx.places)];
}

/** Notes a human's prompt, so that a session killed in this very turn can still be reported. */
export function recordRequest(ctx: Context, typed: string, transcript?: string): void {
  if (!keepsWork(ctx)) return;
  const { journal, now } = ctx;
  if (transcript) journal.set("transcript", transcript);
  const [turn, request, clock] = [journal.get("turn"), recapLine(ctx, typed), Date.now()];
  journal.set("turn", {
    at: now,
    requests: [...turn.requests.slice(-2), request],
    // An interrupted turn gets no checkpoint, so its changes are looked for with the next one's.
    since: turn.requests.length ? turn.since : clock,
  });
  if (request) {
    for (const project of filedUnder(ctx)) journal.add({ project, at: now, clock, request });
  }
  markTold(ctx);
}

/**
 * When the session saved the project's handoff without telling its journal, if it has since `since`.
 * An agent can write one by hand, and a sandbox can keep `handoff` from the state folder.
 */
function savedUnseen(
  { places, now }: Context,
  project: Project,
  since: number,
): number | undefined {
  const real = project.handoff && resolve(places.vault ?? "", project.handoff);
  const modified = real ? modifiedAt(real) : 0;
  if (modified < since || modified > Date.now()) return undefined;
  const isKnown = readWorked(places.state)
    .some(({ ids, saved }) => ids.includes(project.id) && saved && saved.clock >= modified);
  // Ticking a box or a sync changes the file too, but not the time that it states.
  const { main, parts } = splitBranches(readNote({ real: real!, size: Infinity }) ?? "");
  const updated = parseDate(cutFrontmatter(main).yaml.match(/^updated:(.+)/m)?.[1] ?? "") ?? now;
  // A save from another branch is another session's.
  const stated = parts.find(({ name }) => name === workBranch(places.repository))?.at ?? updated;
  return !isKnown && stated > now - (Date.now() - since) - MINUTE ? modified : undefined;
}

/** Files a turn under each project that the session is on or has changed. */
function recordTurn(
  ctx: Context,
  changes: TurnChange[],
  since: number,
  { requests, ...outcome }: { requests: string[] } & Pick<Entry, "reply" | "cut" | "planned">,
): void {
  const { journal, places, reader, config, now } = ctx;
  const folder = workFolderProject(places, config.settings.sessionContext.handoffFile);
  const changed = [...new Set(changes.flatMap(({ projects }) => projects.map(({ id }) => id)))];
  touch(journal, changed);
  const filed = filedUnder(ctx);
  for (const project of [...ctx.catalog.withIds([...new Set([...filed, ...changed])]), folder]) {
    const saved = savedUnseen(ctx, project, since);
    if (saved) cover(ctx, project, saved);
  }
  const work = changes.filter(({ path }) => path !== folder.handoff);
  const edited: string[] = [];
  const branch = workBranch(places.repository);
  for (const project of new Set([...filed, ...changed])) {
    const isOwn = ({ projects }: TurnChange): boolean =>
      projects.length ? projects.some(({ id }) => id === project) : filed.includes(project);
    const covered = journal.mark(project, "covered");
    // A save in mid-turn covers what was changed before it, unless that lies in another project.
    const saved = Math.max(covered, journal.mark(folder.id, "covered"));
    const files = work.filter((each) => isOwn(each) && each.at > (each.inProject ? covered : saved))
      .map(({ path }) => path).slice(-MAX_FILES);
    const entry = { project, at: now, clock: Date.now() };
    // The prompt hook has filed the requests that it saw, under the projects of that moment.
    const isFiled = journal.entries.some((each) =>
      each.project === project && each.request && each.clock >= Math.max(since, covered)
    );
    if (!isFiled && (files.length || covered < since)) {
      for (const request of requests) journal.add({ ...entry, request });
    }
    if (files.length || Object.values(outcome).some(Boolean)) {
      journal.add({ ...entry, ...outcome, branch, files: files.length ? files : undefined });
    }
    if (files.length && project !== folder.id) edited.push(project);
  }
  // The mark may be gone or moved by the time that another session asks.
  const isSecret = ({ path, projects }: TurnChange): boolean =>
    reader.isPrivateFile(path) && !projects.some((project) => reader.isPrivate(project));
  if (work.slice(-MAX_FILES).some(isSecret)) journal.set("changedPrivate", true);
  // The project that the session is on is the one to come back to.
  const active = edited.filter((id) => filed.includes(id));
  rememberWork(ctx, active.length ? active : edited.slice(-1));
}

/** Records where the session stands, and returns the files that its tools have newly edited. */
export async function takeCheckpoint(outer: Context, moment: Moment): Promise<string[]> {
  const ctx = { ...outer, deadline: () => outer.deadline() - RESERVE_MS };
  const { journal, now, config } = ctx;
  if (!keepsWork(ctx)) return [];
  const turn = journal.get("turn");
  const activity = newActivity(ctx, moment);
  if (activity) journal.set("readTo", activity.offset);
  if (moment.transcript) journal.set("transcript", moment.transcript.path);
  if (activity?.compacted) forgetInjected(journal);
  const { requests: read = [], edits = [] } = activity ?? {};
  const replied = moment.reply ?? activity?.reply;
  if (!turn.at && !read.length && !edits.length && !replied) return [];
  // Files carry the real time, whatever CTXHOOK_NOW says.
  const checkedAt = Date.now();
  const wasAsked = turn.requests.length > 0;
  // With no prompt since the last checkpoint, the session was idle unless it shows a command.
  const mayHaveRun = wasAsked ? !namesEveryChange(activity) : activity?.ranCommands;
  const scanFrom = journal.get("busySince") || mayHaveRun && turn.since || undefined;
  const changes = await turnChanges(ctx, edits, scanFrom);
  // Both tell of the same requests, and the transcript can lag or be unreadable.
  const typed = turn.requests.filter(Boolean);
  const requests = typed.length
    ? typed
    : read.slice(-config.settings.limits.recapMessages).map((text) => recapLine(ctx, text));
  const since = scanFrom || turn.since || checkedAt;
  recordTurn(ctx, changes, since, {
    requests,
    reply: replyEnd(ctx, replied),
    cut: moment.cut ?? (moment.reply ? undefined : activity?.cut),
    planned: updatePlan(ctx, activity?.planChanges),
  });
  // A turn goes on after a compaction, and after a hook that keeps it from stopping.
  journal.set("turn", {
    at: now,
    requests: [],
    ended: moment.ended || undefined,
    since: checkedAt,
  });
  journal.set("busySince", moment.busy ? checkedAt : 0);
  if (moment.ended) {
    journal.save();
    dropSettled(ctx.places.state, journal);
  }
  return changes.filter(({ byTool }) => byTool).map(({ path }) => path);
}

/** A session's transcript, by its real path and as it was given. The sandbox must allow both. */
export function transcriptPaths(journal: Journal): string[] {
  const path = journal.get("transcript");
  const real = path ? realPath(path) : undefined;
  return real?.endsWith(".jsonl") ? [real, path] : [];
}

/**
 * Records what other sessions in this folder have done in turns that no hook has ended: they were
 * killed or interrupted, or are still at work. Their own next checkpoint reads the same steps again.
 */
export async function catchUp(
  outer: Context,
  formatOf: (host: string) => TranscriptFormat | undefined,
): Promise<void> {
  if (outer.reader.isShared || !outer.journal.name) return;
  const reserve = outer.deadline() / 2;
  for (const journal of openTurns(outer.places)) {
    const { host, launch } = journal.get("origin")!;
    const [path, format] = [transcriptPaths(journal)[0], formatOf(host)];
    const { at, since = Infinity } = journal.get("turn");
    const written = path ? modifiedAt(path) : 0;
    const isRecorded = journal.entries.some(({ clock, reply, files, cut, planned }) =>
      clock > written && (reply || files || cut || planned)
    );
    if (journal.name === outer.journal.name || !path || !format || isRecorded) continue;
    const now = Math.min(outer.now, at + Math.max(0, written - since));
    const ctx = { ...outer, journal, now, cwd: launch, deadline: () => outer.deadline() - reserve };
    const activity = newActivity(ctx, { ended: false, transcript: { path, format } });
    if (!activity) continue;
    const changes = await turnChanges(
      ctx,
      activity.edits,
      activity.ranCommands ? since : undefined,
    );
    // What changed long after its last step was someone else's doing.
    recordTurn(ctx, changes.filter(({ byTool, at }) => byTool || at < written + MINUTE), since, {
      requests: journal.get("turn").requests.filter(Boolean),
      reply: replyEnd(ctx, activity.reply),
      cut: activity.cut,
      planned: updatePlan(ctx, activity.planChanges),
    });
    attempt(() => journal.save());
  }
}
