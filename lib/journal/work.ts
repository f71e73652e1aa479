// Unsaved work: what a session's journal has on a project that no handoff covers.

import { join } from "@std/path";
import { attempt, modifiedAt, realPath, remove, stat } from "../platform/files.ts";
import { isInside, withSlashes } from "../platform/paths.ts";
import type { Places } from "../platform/places.ts";
import { runningSince } from "../platform/programs.ts";
import { tipsOf, workBranch } from "../platform/refs.ts";
import { followPath, isWorkFolderId, type Project, workFolderId } from "../projects/project.ts";
import { HOUR, MINUTE } from "../text/format.ts";
import { shortHash } from "../text/hash.ts";
import type { Context } from "./context.ts";
import { Journal, journalsFolder, type Pointer, pointers, recentJournals } from "./journal.ts";
import type { Cut, Entry, Seen } from "./state.ts";

/** What became of a session. "unknown" where there is no process to ask about. */
export type Fate = "ended" | "died" | "running" | "unknown";

/** One session's unsaved work, as far as the session that asks may see it. */
export interface Work {
  at: number;
  fate: Fate;
  /** Its last turn has not ended: it was killed or interrupted, or is still at work. */
  open: boolean;
  /** The vault's projects that it is on. */
  projects: Project[];
  requests: string[];
  /** The one changed last is at the end. */
  files: { path: string; label: string }[];
  /** The end of its last reply. */
  reply?: string;
  /** The steps that remain of its plan or to-do list. */
  plan?: string[];
  transcript?: string;
  cut?: Cut;
  /** Its branch, if that is not the one that this session is on. */
  branch?: string;
  /** How far this goes, for the session that is shown it to remember. */
  reach: Seen[];
}

const MAX_REQUESTS = 12;
export const MAX_FILES = 60;
/** With no file changed, fewer requests than this are a question and not work. */
const CONVERSATION = 3;
/** Unless its process is asked about, a turn that is younger than this is taken to be running. */
const TURN_MS = 10 * MINUTE;
const MAX_OPENED = 30;
const MAX_SEEN = 200;
/** What the user was shown in their own terminal is kept in a journal of this name. */
const TERMINAL = "terminal";

function isWork(entries: Entry[]): boolean {
  return entries.some(({ files, planned }) => files || planned) ||
    entries.at(-1)?.cut === "error" ||
    new Set(entries.flatMap(({ request }) => request ?? [])).size >= CONVERSATION;
}

function isOpen(journal: Journal): boolean {
  return journal.get("turn").requests.length > 0;
}

/** The other sessions that the pointers name, the latest first. */
function othersAt(
  { places, journal }: { places: Places; journal?: Journal },
  test: (pointer: Pointer) => boolean,
): Journal[] {
  const names = new Set(pointers(places.state).filter(test).map(({ journal }) => journal));
  names.delete(journal?.name ?? "");
  return [...names].map((name) => ({
    name,
    time: modifiedAt(`${journalsFolder(places.state)}/${name}.jsonl`),
  }))
    .sort((a, b) => b.time - a.time).slice(0, MAX_OPENED)
    .map(({ name }) => new Journal(places.state, name));
}

/** The latest few sessions in this work folder whose turn has not ended. */
export function openTurns(places: Places): Journal[] {
  const folder = shortHash(places.work);
  return othersAt({ places }, (pointer) => pointer.folder === folder).filter(isOpen).slice(0, 3);
}

/** Takes away the pointers to a journal's projects on which it has nothing left to report. */
export function dropSettled(state: string, journal: Journal): void {
  const mayGoOn = !journal.get("turn").ended;
  const pending = [...journal.uncovered()].filter(([, entries]) =>
    mayGoOn ? entries.length : isWork(entries)
  )
    .map(([project]) => shortHash(project));
  for (const { file, project, journal: name } of pointers(state)) {
    if (name === journal.name && !pending.includes(project)) remove(file);
  }
}

/** A changed file where it is now, if it lay in a project that has moved since. */
function followFile({ places: { vault }, catalog }: Context, file: string, ids: string[]): string {
  if (!vault || !isInside(vault, file) || stat(file)) return file;
  const path = withSlashes(file.slice(vault.length + 1));
  return join(vault, catalog.withIds(ids).reduce((now, project) => followPath(project, now), path));
}

function workOf(
  ctx: Context,
  other: Journal,
  fate: Fate,
  wanted: (project: string) => boolean,
): Work[] {
  const { reader, places } = ctx;
  const byProject = [...other.uncovered()].filter(([project, entries]) =>
    entries.length && wanted(project)
  );
  const entries = byProject.flatMap(([, entries]) => entries).sort((a, b) => a.clock - b.clock);
  const open = isOpen(other) &&
    entries.some(({ request, clock }) => request && clock >= (other.get("turn").since ?? 0));
  if (!isWork(entries) && (!open || fate === "running")) return [];
  const touched = other.get("touched");
  const changed = entries.flatMap(({ files }) => files ?? []).map((file) =>
    followFile(ctx, file, touched)
  );
  const paths = [...new Set(changed.toReversed())].slice(0, MAX_FILES).reverse();
  const files = paths.flatMap((path) => {
    const label = reader.label(path);
    return label ? { path, label } : [];
  });
  // Its words may tell of anything that it had to do with.
  const mayQuote = reader.mayQuote(touched) && !other.get("changedPrivate") &&
    other.get("secret").every((id) => reader.isChosen(id)) &&
    paths.every((path) => files.some((file) => file.path === path) || !reader.isPrivateFile(path));
  const requests = mayQuote ? [...new Set(entries.flatMap(({ request }) => request ?? []))] : [];
  if (!files.length && !requests.length) return [];
  // A transcript also holds the turns that a handoff has covered.
  const isAllOpen = mayQuote &&
    [...new Set(other.entries.flatMap(({ files }) => files ?? []))]
      .every((path) =>
        paths.includes(path) || !reader.isPrivateFile(followFile(ctx, path, touched))
      );
  const its = entries.findLast(({ branch }) => branch)?.branch;
  const branch = its && its !== workBranch(places.repository) ? its : undefined;
  // A save replaces only its own branch's state, so it covers no work in another worktree.
  const isAway = branch && places.repository && other.get("origin")?.work !== places.work &&
    tipsOf(places.repository, branch).length > 0;
  return [{
    at: entries.at(-1)!.at,
    fate,
    open,
    projects: reader.shownProjects(byProject.map(([project]) => project)),
    // The first request usually states the goal, so it is the one that is never dropped.
    requests: requests.toSpliced(1, requests.length - MAX_REQUESTS),
    files,
    reply: mayQuote ? entries.findLast(({ reply }) => reply)?.reply : undefined,
    plan: isAllOpen && other.get("plan").length
      ? other.get("plan").map(({ text }) => text!)
      : undefined,
    transcript: isAllOpen && other.get("transcript") || undefined,
    cut: entries.at(-1)!.cut,
    branch: mayQuote ? branch : undefined,
    reach: isAway ? [] : byProject.map(([project, own]) => ({
      journal: other.name!,
      project,
      clock: own.at(-1)!.clock,
    })),
  }];
}

/** Other sessions' work on the project that no handoff covers, the latest first. */
export function unsavedWork(ctx: Context, project: Project): Work[] {
  const hash = shortHash(project.id);
  const others = othersAt(ctx, (pointer) => pointer.project === hash);
  if (!others.length || ctx.reader.isShared || !ctx.reader.mayShow(project)) return [];
  return others.flatMap((other) => {
    const { at, ended } = other.get("turn");
    const fate = ended ? "ended" : isOpen(other) && ctx.now - at < TURN_MS ? "running" : "unknown";
    return workOf(ctx, other, fate, (id) => id === project.id);
  }).sort((a, b) => b.at - a.at);
}

/** Whether each session's client still runs. A session is left out if that cannot be told. */
async function liveness(ctx: Context, journals: Journal[]): Promise<Map<Journal, boolean>> {
  const pidOf = (journal: Journal): number => journal.get("origin")?.pid ?? 0;
  const known = journals.filter((journal) => pidOf(journal) > 0);
  if (!known.length) return new Map();
  // A host's sandbox can hide all other processes. Our own client must be seen, if any can be.
  const ownPid = ctx.inAgentShell ? ctx.pid ?? pidOf(ctx.journal) : Deno.pid;
  const ms = Math.min(1500, ctx.deadline() / 2);
  const started = ownPid ? await runningSince([ownPid, ...known.map(pidOf)], ms) : undefined;
  if (!started?.has(ownPid)) return new Map();
  // A process that began after the session's last write has only been given the same id.
  return new Map(
    known.map((
      journal,
    ) => [journal, (started.get(pidOf(journal)) ?? Infinity) < modifiedAt(journal.file!) + MINUTE]),
  );
}

/**
 * The unsaved work that a session starting in this folder should hear of, other than that of the
 * `starting` projects, which bring their own. A repository's comes until a handoff covers it, as
 * does that of any folder but home if there is no vault.
 * Any other comes once, and then stays with its project. Needs the `run` grant.
 */
export async function workHere(ctx: Context, starting: Project[]): Promise<Work[]> {
  const { places, reader, journal } = ctx;
  if (reader.isShared) return [];
  const [own, folder] = [
    workFolderId(places),
    shortHash(journal.get("origin")?.work ?? places.work),
  ];
  const lasts = places.vault
    ? !!places.repository && places.work !== places.vault
    : places.work !== realPath(places.home ?? "");
  const isNews = (other: Journal, project: string): boolean => {
    const last = other.uncovered().get(project)?.at(-1);
    return !!last && !starting.some(({ id }) => id === project) &&
      (lasts && project === own || last.clock > other.mark(project, "told"));
  };
  const others = othersAt(
    ctx,
    (pointer) => pointer.folder === folder || pointer.project === shortHash(own),
  )
    .filter((other) => workOf(ctx, other, "unknown", (project) => isNews(other, project)).length);
  const alive = await liveness(ctx, others.filter((other) => !other.get("turn").ended));
  return others.flatMap((other) => {
    const fate = other.get("turn").ended
      ? "ended"
      : !alive.has(other)
      ? "unknown"
      : alive.get(other)
      ? "running"
      : "died";
    return workOf(ctx, other, fate, (project) => isNews(other, project));
  }).sort((a, b) => b.at - a.at);
}

/** The user's terminal has no session, but what it was shown is remembered all the same. */
function seer({ journal, places, reader }: Context): Journal {
  return journal.name || !reader.isUser ? journal : new Journal(places.state, TERMINAL);
}

/** Notes that the session was shown this work, so that its handoff covers it. */
export function markSeen(ctx: Context, work: Work[], inBrief?: true): void {
  if (!work.length) return;
  const journal = seer(ctx);
  const all = [
    ...journal.get("seen"),
    ...work.flatMap(({ reach }) => reach.map((each) => ({ ...each, inBrief }))),
  ];
  const latest = new Map(all.map((each) => [`${each.journal} ${each.project}`, each]));
  journal.set("seen", [...latest.values()].slice(-MAX_SEEN));
  if (journal !== ctx.journal) attempt(() => journal.save());
}

/** Adds a mark to each of the journals that was seen. */
function markOthers({ places, now }: Context, seen: Seen[], kind: "covered" | "told"): void {
  for (const { journal: name, project, clock } of seen) {
    const other = new Journal(places.state, name);
    if (!other.storedChars) continue;
    other.add({ project, at: now, clock: Date.now(), [kind]: clock });
    // Saving this session's own journal reports a state folder that cannot be written.
    attempt(() => other.save());
    if (other.get("turn").ended) dropSettled(places.state, other);
  }
}

/** A prompt has brought the brief to the model, so what it told once is not told again. */
export function markTold(ctx: Context): void {
  const seen = ctx.journal.get("seen");
  const told = seen.filter(({ inBrief }) => inBrief);
  if (!told.length) return;
  markOthers(ctx, told, "told");
  ctx.journal.set("seen", seen.map((each) => ({ ...each, inBrief: undefined })));
}

/**
 * A handoff of the project was saved at this real time. It covers what the session did or was shown
 * on that project, and on none. A work folder's also covers what changed nothing in the vault.
 */
export function cover(ctx: Context, project: Project, clock: number): void {
  const { journal, places, now } = ctx;
  const ids = [project.id, workFolderId(places)];
  const inVault = ({ files }: Entry) =>
    files?.some((file) => places.vault && isInside(places.vault, file));
  const beside = isWorkFolderId(project.id)
    ? [...journal.uncovered()].flatMap(([id, entries]) => entries.some(inVault) ? [] : id)
    : [];
  for (const id of new Set([...ids, ...beside])) {
    journal.add({ project: id, at: now, clock, covered: clock });
  }
  markOthers(ctx, seer(ctx).get("seen").filter((each) => ids.includes(each.project)), "covered");
}

/** Whether another session has been on the project since a time of the real clock. */
export function isOthersProject(ctx: Context, project: string, since: number): boolean {
  return othersAt(ctx, (pointer) => pointer.project === shortHash(project)).some((other) => {
    const last = other.uncovered().get(project)?.at(-1)?.clock ?? 0;
    return last >= since || last > since - HOUR && isOpen(other);
  });
}

/** What the sessions before this one say of which memories it needs. */
export interface History {
  lastActiveAt?: number;
  died: boolean;
}

export function historyOf({ places, journal }: Context, here: Work[]): History {
  const died = here.some(({ fate }) => fate === "died");
  for (const other of recentJournals(places.state)) {
    const { at } = other.get("turn");
    if (at && other.name !== journal.name) return { lastActiveAt: at, died };
  }
  return { died };
}
