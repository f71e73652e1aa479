import type { Profile } from "../config/fields.ts";
import type { IndexedNote } from "../index/entry.ts";
import { BARE, BLOCKED, HISTORY, URGENT } from "../notes/kinds.ts";
import type { View } from "../reader/view.ts";
import { type Allows, type Focus, isHub, NEAR } from "./focus.ts";
import type { Match } from "./relevance.ts";
import { type Parts, scoreParts, total } from "./score.ts";
import { collect, RELATED, type Section, SECTIONS, urgencyOf, URGENT_ITEMS } from "./sections.ts";

export interface Picked {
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
const WEAK_MATCH = 0.35;
const MAX_NEIGHBOURS = 3;

function byScore(a: Picked, b: Picked): number {
  return b.score - a.score || b.note.modified - a.note.modified ||
    (a.note.path < b.note.path ? -1 : 1);
}

/** The note under the section that takes it, or under none if the profile has no use for it. */
function place(
  { view, profile, focus }: Selection,
  note: IndexedNote,
  relevance?: number,
): Picked | undefined {
  const closeness = focus.get(note) ?? 0;
  const candidate = { view, note, age: view.ageOf(note), near: closeness >= NEAR };
  const sections = SECTIONS[profile];
  let section = RELATED;
  let fit = 0;
  for (let at = 0; at < sections.length; at++) {
    const own = !fit || sections[at]!.claims ? sections[at]!.fit(candidate) : 0;
    if (own) section = sections[at]!, fit = own;
  }
  if (!fit && relevance === undefined) return undefined;
  // A search result that fits a section only loosely is clearer under Related Notes.
  if (fit < 0.25 && relevance !== undefined) section = RELATED;
  const parts = scoreParts(view, note, fit, closeness, relevance);
  if (section === URGENT_ITEMS && relevance === undefined) parts.priority += urgencyOf(view, note);
  return { note, section, parts, score: total(parts) };
}

/** With no query: the best of each section in turn, so that one cannot crowd out the others. */
export function selectByProfile(selection: Selection): Picked[] {
  const { view, profile, limit } = selection;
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
  const queues = new Map(SECTIONS[profile].map((section) => [section, [] as Picked[]]));
  const last = profile === "handoff" ? lastHandoff(selection) : undefined;
  const picks = last ? [place(focused, last, 1)!] : [];
  for (const note of collect(view, profile, focus)) {
    const pick = note !== last && !(note.flags & HISTORY) && place(focused, note);
    if (pick) queues.get(pick.section)!.push(pick);
  }
  for (const [section, all] of queues) queues.set(section, bestOf(selection, all.sort(byScore)));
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
  return (own.length ? own : newestFirst.slice(0, 1)).find((note) =>
    allows(note, true) && view.open(note)
  );
}

/** The first picks that may be shown. Asking reads a file, so no more are asked about than needed. */
function bestOf<T extends Match | Picked>({ view, limit, allows }: Selection, sorted: T[]): T[] {
  const best: T[] = [];
  for (const each of sorted) {
    if (best.length === limit) break;
    if (allows(each.note) && view.open(each.note)) best.push(each);
  }
  return best;
}

/** The notes of some days, in the order given. */
export function selectByDate(selection: Selection, matches: Match[]): Picked[] {
  return bestOf(selection, matches).map(({ note, relevance }) => {
    const parts = { relevance, recency: 0, priority: 0, centrality: 0, fit: 0, focus: 0 };
    return { note, section: RELATED, parts, score: relevance };
  });
}

/** With a query: its matches, best first, and then what the best one is linked with. */
export function selectByRelevance(selection: Selection, matches: Match[], fill: boolean): Picked[] {
  const { view, limit } = selection;
  const sorted = matches.toSorted((a, b) => b.relevance - a.relevance);
  const [best] = bestOf({ ...selection, limit: 1 }, sorted);
  if (!best) return [];
  const top = best.note;
  const linked = view.graph.neighbours(isHub(view, top) ? [] : [top]);
  const focus = new Map(selection.focus);
  for (const note of [top, ...linked]) focus.set(note, Math.max(0.5, focus.get(note) ?? 0));
  const focused = { ...selection, focus };
  const floor = fill ? 0 : WEAK_MATCH * Math.min(1, best.relevance);
  const rank = (list: Match[]): Picked[] =>
    bestOf(
      selection,
      list.map(({ note, relevance }) => place(focused, note, relevance)!).sort(byScore),
    );
  const picks = rank(sorted.filter(({ relevance }) => relevance >= floor));
  if (picks.length >= limit) return picks;
  for (const { note } of picks) linked.delete(note);
  const relevance = Math.min(WEAK_MATCH, picks.at(-1)?.score ?? 1) / 2;
  const beside = [...linked].filter((note) =>
    !isHub(view, note) && !(note.flags & BARE && note.kind === "note")
  );
  return [...picks, ...rank(beside.map((note) => ({ note, relevance }))).slice(0, MAX_NEIGHBOURS)]
    .slice(0, limit);
}
