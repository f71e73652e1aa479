import type { Profile, Project } from "../config/types.ts";
import type { Scene } from "../context/scene.ts";
import { describe, type Memory } from "./describe.ts";
import type { Entry } from "./index/entry.ts";
import { type Index, type IndexOptions, indexOptions, withIndex } from "./index/open_index.ts";
import { type History, profileOfSurroundings } from "./profiles/auto.ts";
import { type Choice, isOnlyResuming, profileOfQuery } from "./profiles/meaning.ts";
import type { PreviousSession } from "./profiles/previous_session.ts";
import { focusOn } from "./ranking/focus.ts";
import { parseQuery, type Query } from "./ranking/query.ts";
import { Search } from "./ranking/relevance.ts";
import { knowsSubject } from "./ranking/gate.ts";
import { MAX_LIFT } from "./ranking/score.ts";
import { selectByProfile, selectByRelevance } from "./ranking/select.ts";
import { type View, viewOf } from "./ranking/view.ts";

export interface Request {
  vault: string;
  query: string;
  profile: Profile | "auto";
  /** A count that was asked for. Weak matches then fill it. */
  limit?: number;
  /** The projects to lean toward. */
  projects: Project[];
  /** Called only if the profile depends on it. */
  history(): History | Promise<History>;
  allows?(note: Entry): boolean;
  progress?: IndexOptions["progress"];
}

export interface Recollection extends Choice, Pick<Index, "partial" | "unread"> {
  query: string;
  auto: boolean;
  now: number;
  /** How many notes could be picked. */
  size: number;
  /** In the order in which they were picked: dropping the last loses least. */
  memories: Memory[];
  previous?: PreviousSession;
  /** When the last session was active, if that was looked up. */
  lastActiveAt?: number;
}

function usualCount(notes: number): number {
  return notes < 100 ? 8 : notes < 500 ? 10 : notes < 1000 ? 12 : 15;
}

/** Collects, filters, scores and selects the vault's notes. */
export function recall(scene: Scene, request: Request): Promise<Recollection> {
  const { vault, query, projects, progress, allows = () => true } = request;
  const { config, now } = scene;
  const { limits, recall: { snippetChars } } = config.settings;
  return withIndex({ ...indexOptions(scene, vault, projects), progress }, async (index) => {
    const view = viewOf(index, now);
    const auto = request.profile === "auto";
    let history: History | undefined;
    let choice: Choice | undefined = request.profile === "auto"
      ? query ? profileOfQuery(query) : undefined
      : { profile: request.profile, reason: "it was asked for" };
    if (!choice) {
      history = await request.history();
      choice = profileOfSurroundings(view, history, () => config.projects());
    }
    const { profile } = choice;
    const limit = request.limit ?? Math.min(usualCount(view.notes.count), limits.memories || 15);
    const selection = { view, profile, limit, allows, focus: focusOn(view, projects) };
    const asked = query ? parseQuery(query) : undefined;
    const search = asked && new Search(view.notes, asked);
    const matches = search?.matches(await knowsSubject(search) ? limit : 0, MAX_LIFT);
    // "Where did we leave off?" names no subject, so its words are not worth looking for.
    const found = asked && matches && (profile !== "handoff" || !isOnlyResuming(asked) ||
      matches.some(({ relevance }) => relevance > 1));
    const picks = found
      ? selectByRelevance(selection, matches, request.limit !== undefined)
      : selectByProfile(selection);
    const memories = picks.map((pick) => describe(view, pick));
    if (found) await showMatches(view, memories, asked, snippetChars);
    let previous: PreviousSession | undefined;
    const handoff = memories.findIndex(({ note }) => note.kind === "handoff");
    if (profile === "handoff" && handoff >= 0) {
      const { previousSession } = await import("./profiles/previous_session.ts");
      previous = previousSession(view, memories.splice(handoff, 1)[0]!, snippetChars);
    }
    const { partial, unread } = index;
    return {
      ...choice,
      query: found ? query : "",
      auto,
      now,
      size: view.notes.count,
      partial,
      unread,
      memories,
      previous,
      lastActiveAt: history?.lastActiveAt,
    };
  });
}

/** Where a note's gist does not show why the query found it, quotes the line that does. */
async function showMatches(
  view: View,
  memories: Memory[],
  query: Query,
  max: number,
): Promise<void> {
  // A stem may end in a letter that the word lacks, as "deploi" does.
  const stems = query.terms.filter(({ weak }) => !weak)
    .map(({ stem }) => stem.length > 4 ? stem.slice(0, -1) : stem);
  for (const memory of memories) {
    const shown = `${memory.title} ${memory.snippet}`.toLowerCase();
    if (stems.some((stem) => shown.includes(stem)) || memory.parts.relevance > 1) continue;
    const { bestPassage } = await import("./passage.ts");
    memory.snippet = bestPassage(view.vault, memory.note, stems, max) ?? memory.snippet;
  }
}
