import type { Profile } from "../config/fields.ts";
import type { Rows } from "../index/open_index.ts";
import type { Context } from "../journal/context.ts";
import type { History } from "../journal/work.ts";
import type { Project } from "../projects/project.ts";
import type { View } from "../reader/view.ts";
import { REDACTED } from "../text/secrets.ts";
import { describe, type Memory, type PreviousSession, previousSession } from "./describe.ts";
import { find } from "./find.ts";
import { type Allows, type Focus, focusOn } from "./focus.ts";
import { type Choice, profileOfQuery, profileOfSurroundings } from "./profile_choice.ts";
import { selectByDate, selectByProfile, selectByRelevance } from "./select.ts";

export interface RecallRequest {
  query: string;
  profile: Profile | "auto";
  /** A count that was asked for. Weak matches then fill it. */
  limit?: number;
  /** The most notes to pick where no count was asked for. */
  most?: number;
  /** The projects to lean toward. */
  projects: Project[];
  /** How close each note is to them, if that is known already. */
  focus?: Focus;
  /** Called only if the profile depends on it. */
  history(): History | Promise<History>;
  /** Narrows the notes further than the Reader does. */
  allows?: Allows;
}

export interface RecallResult extends Choice, Pick<Rows, "partial" | "unread"> {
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
export async function recall(
  ctx: Context,
  view: View,
  request: RecallRequest,
): Promise<RecallResult> {
  const { query, projects } = request;
  const { recall: { snippetChars } } = ctx.config.settings;
  const choice = await chooseProfile(ctx, view, request);
  const { profile } = choice;
  const fill = request.limit !== undefined;
  const limit = request.limit ?? Math.min(usualCount(view.notes.count), request.most ?? Infinity);
  const allows: Allows = (note, previous) =>
    view.reader.isInReach(note.path) && (request.allows?.(note, previous) ?? true);
  const selection = {
    view,
    profile,
    limit,
    allows,
    focus: request.focus ?? focusOn(view, projects),
  };
  const found = query ? find(view, { text: query, profile, limit, fill }) : undefined;
  const picks = !found
    ? selectByProfile(selection)
    : found.byDate
    ? selectByDate(selection, found.matches)
    : selectByRelevance(selection, found.matches, fill);
  const memories = picks.map((pick) =>
    describe(view, pick, found?.snippet(pick.note, snippetChars))
  );
  // The index holds masked text. Reading the note tells the user where the secret is.
  for (const { note, title, snippet } of memories) {
    if ((title + snippet).includes(REDACTED)) view.reader.read(note.path);
  }
  const handoff = memories.findIndex(({ note }) => note.kind === "handoff");
  // The handoff's summary would open the block, but a note with the exact title must stay first.
  const opens = profile === "handoff" && !found?.byDate &&
    (handoff === 0 || handoff > 0 && memories[0]!.parts.relevance <= 1);
  return {
    ...choice,
    query: found ? query : "",
    auto: request.profile === "auto",
    now: view.now,
    size: view.notes.count,
    partial: view.partial,
    unread: view.unread,
    previous: opens ? previousSession(view, memories.splice(handoff, 1)[0]!) : undefined,
    memories,
  };
}

async function chooseProfile(
  { catalog }: Context,
  view: View,
  { profile, query, history }: RecallRequest,
): Promise<Choice> {
  if (profile !== "auto") return { profile, reason: "it was asked for" };
  return profileOfQuery(query) ??
    profileOfSurroundings(view, await history(), () => catalog.projects());
}
