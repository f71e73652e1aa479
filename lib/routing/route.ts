import { openTable, type Table } from "../index/table.ts";
import type { Context } from "../journal/context.ts";
import { lastWorkedProjects } from "../journal/last_worked.ts";
import { loadBundle } from "../platform/sandbox.ts";
import type { Project } from "../projects/project.ts";
import { isStrong, judgeAll, MAX_OFFERS, pickWinners, type Verdict } from "./decide.ts";
import { findCandidates } from "./features.ts";
import { isRoutable, openLearner } from "./learning/model.ts";
import type { Lesson } from "./learning/observe.ts";
import { logPrompt } from "./learning/records.ts";
import { type Findings, readPrompt, withoutSharedTerms } from "./read_prompt.ts";
import { hasChanged, SOURCES, tableFile } from "./table/table.ts";

/** Gives the verdicts on typed text, in a session that is on the projects with these ids. */
export type Router = (typed: string, active: string[]) => Promise<Verdict[]>;

/** A prompt checks no more notes than this. */
const MAX_CHECKED = 400;

/** The keys of the notes in which a change could alter the verdicts. */
function notesToCheck({ words, mentions }: Findings, verdicts: Verdict[]): string[] {
  const byNotes = verdicts.filter(({ by, evidence }) => by === "notes" && evidence !== "weak");
  if (byNotes.length) return byNotes.map(({ id }) => SOURCES + id);
  // The name may be one that a note has gained.
  const hasName = words.some(({ named, code }) => named && !code);
  return hasName && !mentions.length && !verdicts.some(isStrong) ? [SOURCES] : [];
}

/** Opens what routing needs, once for any number of prompts. `checked` is a table that is current. */
export async function openRouter(ctx: Context, checked?: Table): Promise<Router> {
  const { places, catalog } = ctx;
  const rebuild = async (): Promise<Table> => (await loadOnDemand()).compileTable(ctx);
  const stored = checked ?? openTable(tableFile(places.state), catalog.head.stamp);
  let table = stored ?? await rebuild();
  const mayBeStale = stored && !checked && catalog.size <= MAX_CHECKED;
  const learner = openLearner(ctx);
  const mayBeTypo = async (word: string, inPhrase: boolean): Promise<boolean> =>
    (await loadOnDemand()).mayBeTypo(word, inPhrase);
  const weigh = async (typed: string, active: string[]): Promise<[Findings, Verdict[]]> => {
    const findings = await readPrompt(ctx, table, typed, mayBeTypo);
    const { mentions, terms, patterns } = findings;
    if (!mentions.length && !terms.length && !patterns.length) return [findings, []];
    const judge = (): Verdict[] =>
      judgeAll(findCandidates(withoutSharedTerms(findings, active)), active);
    const verdicts = judge();
    // A private project must not take a word from the others.
    const closed = verdicts.filter(({ id, evidence }) =>
      evidence !== "weak" && !isRoutable(ctx, id)
    );
    if (!closed.length) return [findings, verdicts];
    const isOpen = ({ id }: { id: string }): boolean => closed.every((each) => each.id !== id);
    Object.assign(findings, {
      mentions: mentions.filter(isOpen),
      terms: terms.filter(isOpen),
      patterns: patterns.filter(isOpen),
    });
    return [findings, judge()];
  };
  return async (typed, active) => {
    let [findings, verdicts] = await weigh(typed, active);
    const keys = mayBeStale ? notesToCheck(findings, verdicts) : [];
    if (keys.length && hasChanged(table, places.vault!, keys, MAX_CHECKED)) {
      table = await rebuild();
      [findings, verdicts] = await weigh(typed, active);
    }
    // A project may have become private since the table or the model was made.
    return (learner?.(findings.words, verdicts, active) ?? verdicts)
      .filter(({ id, evidence }) => evidence === "weak" && !checked || isRoutable(ctx, id));
  };
}

/** What to do about a prompt. No project is in two of the lists. */
export interface Decision {
  /** These load. */
  projects: Project[];
  /** Up to three doubtful matches, the likeliest first, to name to the agent and the user. */
  offered: Project[];
  /** Up to three matches that the agent may not be told of. Only the user sees them. */
  forUserOnly: Project[];
}

/** Decides what typed text loads and offers, and logs it. `active` has the session's project ids. */
export async function routePrompt(
  ctx: Context,
  typed: string,
  active: string[],
): Promise<Decision> {
  const nothing = { projects: [], offered: [], forUserOnly: [] };
  // A mapped chat is about its project, whatever is said in it.
  if (!typed || !ctx.catalog.size || ctx.reader.isShared || ctx.channelProjects.length) {
    return nothing;
  }
  const { catalog, reader } = ctx;
  const verdicts = await (await openRouter(ctx))(typed, active);
  const routing = pickWinners(
    catalog,
    verdicts,
    (project, reason) => reader.mayLoad(project, reason),
  );
  if (!routing.projects.length && !active.length && asksToResume(typed)) {
    return { ...nothing, projects: lastWorkedProjects(ctx).map(({ project }) => project) };
  }
  if (!ctx.isSubagent) logPrompt(ctx, typed, active, routing);
  const others = routing.others.filter(({ id }) => !active.includes(id)).slice(0, MAX_OFFERS);
  return {
    projects: routing.projects,
    offered: others.filter((project) => reader.mayLoad(project, "guessed")),
    forUserOnly: others.filter((project) => !reader.mayLoad(project, "guessed")),
  };
}

/** Whether the prompt asks to go on with the last work, without saying which. */
export function asksToResume(typed: string): boolean {
  const text = typed.toLowerCase();
  if (
    text.length > 200 ||
    !["left", "leave", "where w", "last ", "stopped", "working on"].some((cue) =>
      text.includes(cue)
    )
  ) {
    return false;
  }
  return /where (?:did |had )?(?:we|i|you) (?:last )?(?:left (?:off|it|things)|leave (?:off|it|things)|stopped)|where (?:were we|was i)\b\W*(?:again|yesterday)?\W*$|(?:continue|resume|pick up|carry on) (?:from |with )?(?:the |my |our )?last (?:session|time)|what (?:was i|were we) (?:last )?working on/
    .test(text);
}

// What other commands tell routing. The work is done in the on-demand bundle.

/** The user chose these projects with `ctx`, or cleared the session's with none. */
export async function learnFromChoice(ctx: Context, ids: string[]): Promise<Lesson | undefined> {
  return (await loadOnDemand()).observeChoice(ctx, ids);
}

/** A turn ended, after editing these files of the vault. With `ended`, so did the session. */
export async function learnFromTurn(ctx: Context, edited: string[], ended: boolean): Promise<void> {
  const { journal } = ctx;
  if (!edited.length && !journal.get("handedOff").length && !(ended && journal.get("taught"))) {
    return;
  }
  await (await loadOnDemand()).learnFromTurn(ctx, edited, ended);
}

/** Loads the dictionary, the table's compiler and training. A usual prompt needs none of them. */
export function loadOnDemand(): Promise<typeof import("./on_demand.js")> {
  return loadBundle(import.meta.resolve("./on_demand.js"));
}
