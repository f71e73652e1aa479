import type { Profile } from "../../config/types.ts";
import { BARE, BLOCKED, type IndexedNote, URGENT } from "../index/entry.ts";
import { collect, RELATED, type Section, SECTIONS, URGENT_ITEMS } from "../profiles/sections.ts";
import { urgencyOf } from "../profiles/urgency.ts";
import type { Allows } from "../unshown.ts";
import { type Focus, isHub } from "./focus.ts";
import type { Match } from "./relevance.ts";
import { type Parts, scoreParts, total } from "./score.ts";
import type { View } from "../view.ts";

export interface Pick {
  note: IndexedNote;
  section: Section;
  parts: Parts;
  score: number;
}

export interface Selection {
  view: View;
  profile: Profile;
  focus: Focus;
  limit: number;
  allows: Allows;
}

/** Below this share of the best match, a note is listed only when a count was asked for. */
const WEAK_MATCH = 0.25;
const MAX_NEIGHBOURS = 3;

function byScore(a: Pick, b: Pick): number {
  return b.score - a.score || b.note.modified - a.note.modified ||
    (a.note.path < b.note.path ? -1 : 1);
}

/** The note under the section that takes it, or under none if the profile has no use for it. */
function place(
  { view, profile, focus }: Selection,
  note: IndexedNote,
  relevance?: number,
): Pick | undefined {
  const closeness = focus.get(note) ?? 0;
  const candidate = { view, note, age: view.ageOf(note), near: closeness >= 0.4 };
  const sections = SECTIONS[profile];
  let section = RELATED;
  let fit = 0;
  for (let at = 0; at < sections.length; at++) {
    const own = !fit || sections[at]!.claims ? sections[at]!.fit(candidate) : 0;
    if (own) section = sections[at]!, fit = own;
  }
  if (!fit && relevance === undefined) return undefined;
  // A loose fit fills a brief, but would misfile what a query found.
  if (fit < 0.25 && relevance !== undefined) section = RELATED;
  const parts = scoreParts(view, note, fit, closeness, relevance);
  if (section === URGENT_ITEMS && relevance === undefined) parts.priority += urgencyOf(view, note);
  return { note, section, parts, score: total(parts) };
}

/** With no query: the best of each section in turn, so that one cannot crowd out the others. */
export function selectByProfile(selection: Selection): Pick[] {
  const { view, profile, limit, allows } = selection;
  const focus = new Map(selection.focus);
  const urgent = profile === "incident"
    ? view.notes.where((flags) => flags & (URGENT | BLOCKED)).filter((note) =>
      urgencyOf(view, note) > 1
    )
    : [];
  // The runbook that an urgent item links to is the one that is needed.
  for (const note of view.graph.neighbours(urgent)) {
    focus.set(note, Math.max(0.6, focus.get(note) ?? 0));
  }
  const focused = { ...selection, focus };
  const queues = new Map(SECTIONS[profile].map((section) => [section, [] as Pick[]]));
  const last = profile === "handoff" ? lastHandoff(selection) : undefined;
  const picks = last ? [place(focused, last, 1)!] : [];
  for (const note of collect(view, profile, focus)) {
    const pick = note !== last && place(focused, note);
    if (pick && allows(note)) keepBest(queues.get(pick.section)!, pick, limit);
  }
  const leading = queues.get(URGENT_ITEMS) ?? [];
  while (leading[0] && urgencyOf(view, leading[0].note) >= 3) picks.push(leading.shift()!);
  for (let turn = 0; turn < limit && picks.length < limit; turn++) {
    const round = [...queues.values()].flatMap((queue) => queue[turn] ?? []);
    if (!round.length) break;
    picks.push(...round.sort(byScore));
  }
  return picks.slice(0, limit);
}

/** The project's own handoff, or else the newest. An older one is not the previous session's. */
function lastHandoff({ view, focus, allows }: Selection): IndexedNote | undefined {
  const newestFirst = view.notes.where((_flags, _id, kind) => kind === "handoff")
    .sort((a, b) => view.timeOf(b.id) - view.timeOf(a.id) || b.modified - a.modified);
  const own = newestFirst.filter((note) => (focus.get(note) ?? 0) >= 0.8);
  return (own.length ? own : newestFirst.slice(0, 1)).find((note) => allows(note, true));
}

/** Keeps `best` sorted and no longer than `limit`, which spares sorting a whole vault. */
function keepBest(best: Pick[], pick: Pick, limit: number): void {
  if (best.length === limit && best.at(-1)!.score > pick.score) return;
  let [low, high] = [0, best.length];
  while (low < high) {
    const middle = low + high >> 1;
    if (byScore(best[middle]!, pick) < 0) low = middle + 1;
    else high = middle;
  }
  if (low < limit) best.splice(low, 0, pick);
  if (best.length > limit) best.pop();
}

/** With a query: its matches, best first, and then what the best one is linked with. */
export function selectByRelevance(selection: Selection, matches: Match[], fill: boolean): Pick[] {
  const { view, limit, allows } = selection;
  const sorted = matches.filter(({ note }) => allows(note)).sort((a, b) =>
    b.relevance - a.relevance
  );
  if (!sorted[0]) return [];
  const top = sorted[0].note;
  const linked = view.graph.neighbours(isHub(view, top) ? [] : [top]);
  const focus = new Map(selection.focus);
  for (const note of [top, ...linked]) focus.set(note, Math.max(0.5, focus.get(note) ?? 0));
  const focused = { ...selection, focus };
  const floor = fill ? 0 : WEAK_MATCH;
  const rank = (list: Match[]): Pick[] =>
    list.map(({ note, relevance }) => place(focused, note, relevance)!).sort(
      byScore,
    );
  const picks = rank(sorted.filter(({ relevance }) => relevance >= floor));
  if (picks.length >= limit) return picks.slice(0, limit);
  for (const { note } of picks) linked.delete(note);
  const relevance = Math.min(WEAK_MATCH, picks.at(-1)?.score ?? 1) / 2;
  const beside = [...linked].filter((note) =>
    allows(note) && !isHub(view, note) && !(note.flags & BARE && note.kind === "note")
  );
  return [...picks, ...rank(beside.map((note) => ({ note, relevance }))).slice(0, MAX_NEIGHBOURS)]
    .slice(0, limit);
}
