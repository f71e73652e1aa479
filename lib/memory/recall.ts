import type { Profile, Project } from "../config/types.ts";
import type { Context } from "../session/context.ts";
import { describe, type Memory } from "./describe.ts";
import type { Index, IndexOptions } from "./index/open_index.ts";
import { type History, profileOfSurroundings } from "./profiles/auto.ts";
import { type Choice, isAimless, profileOfQuery } from "./profiles/meaning.ts";
import { type PreviousSession, previousSession } from "./profiles/previous_session.ts";
import { focusOn } from "./ranking/focus.ts";
import { knowsSubject } from "./ranking/gate.ts";
import { parseQuery, type Query } from "./ranking/query.ts";
import { Search } from "./ranking/relevance.ts";
import { MAX_LIFT } from "./ranking/score.ts";
import { selectByProfile, selectByRelevance } from "./ranking/select.ts";
import { type View, withView } from "./view.ts";
import type { Allows } from "./unshown.ts";
import { bestPassage } from "./passage.ts";
import type { Catalog } from "../projects/catalog.ts";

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
  allows?: Allows;
  view?: View;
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
}

function usualCount(notes: number): number {
  return notes < 100 ? 8 : notes < 500 ? 10 : notes < 1000 ? 12 : 15;
}

/** Collects, filters, scores and selects the vault's notes. */
export function recall(ctx: Context, request: Request): Promise<Recollection> {
  const { vault, query, projects, progress, allows = () => true } = request;
  const { config, now } = ctx;
  const { limits, recall: { snippetChars } } = config.settings;
  const use = async (view: View): Promise<Recollection> => {
    const choice = await chooseProfile(view, request, ctx.catalog);
    const { profile } = choice;
    const limit = request.limit ?? Math.min(usualCount(view.notes.count), limits.memories || 15);
    const selection = { view, profile, limit, allows, focus: focusOn(view, projects) };
    const asked = query ? parseQuery(query) : undefined;
    const search = asked && new Search(view.notes, asked);
    const matches = search?.matches(await knowsSubject(search) ? limit : 0, MAX_LIFT);
    // The words of a query with no subject are not worth looking for, unless they are a title.
    const found = asked && matches && (!isAimless(asked, profile) ||
      matches.some(({ relevance }) => relevance > 1));
    const picks = found
      ? selectByRelevance(selection, matches, request.limit !== undefined)
      : selectByProfile(selection);
    const memories = picks.map((pick) => describe(view, pick));
    if (found) await showMatches(view, memories, asked, snippetChars);
    let previous: PreviousSession | undefined;
    const handoff = memories.findIndex(({ note }) => note.kind === "handoff");
    // Its summary opens the block, where an exact title has to stay first.
    if (
      profile === "handoff" && (handoff === 0 || handoff > 0 && memories[0]!.parts.relevance <= 1)
    ) {
      previous = previousSession(view, memories.splice(handoff, 1)[0]!, snippetChars);
    }
    const { partial, unread } = view;
    return {
      ...choice,
      query: found ? query : "",
      auto: request.profile === "auto",
      now,
      size: view.notes.count,
      partial,
      unread,
      memories,
      previous,
    };
  };
  return request.view ? use(request.view) : withView(ctx, { vault, projects, progress }, use);
}

async function chooseProfile(view: View, request: Request, catalog: Catalog): Promise<Choice> {
  if (request.profile !== "auto") return { profile: request.profile, reason: "it was asked for" };
  const meant = request.query && profileOfQuery(request.query);
  return meant || profileOfSurroundings(view, await request.history(), () => catalog.projects());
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
    memory.snippet = bestPassage(view.vault, memory.note, stems, max) ?? memory.snippet;
  }
}
