import type { Context } from "../session/context.ts";
import { isStrong, judgeAll, type Verdict } from "./decide.ts";
import { findCandidates } from "./features.ts";
import { isRoutable, openLearner } from "./learning/learner.ts";
import { loadOnDemand } from "./load_on_demand.ts";
import { type Findings, readPrompt, withoutSharedTerms } from "./read_prompt.ts";
import { hasChanged, openTable, SOURCES, type Table } from "./table/table.ts";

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
  const rebuild = async (): Promise<Table> => (await loadOnDemand()).rebuildTable(ctx);
  const stored = checked ?? openTable(places.state, catalog.stamp);
  let table = stored ?? await rebuild();
  const mayBeStale = stored && !checked && catalog.size <= MAX_CHECKED;
  const learner = openLearner(ctx);
  const mayBeTypo = async (word: string, inPhrase: boolean): Promise<boolean> =>
    (await loadOnDemand()).mayBeTypo(word, inPhrase);
  const weigh = async (typed: string, active: string[]): Promise<[Findings, Verdict[]]> => {
    const findings = await readPrompt(ctx, table, typed, mayBeTypo);
    const { mentions, terms, patterns } = findings;
    if (!mentions.length && !terms.length && !patterns.length) return [findings, []];
    return [findings, judgeAll(findCandidates(withoutSharedTerms(findings, active)), active)];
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
