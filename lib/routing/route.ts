import type { Project } from "../config/types.ts";
import type { Context } from "../session/context.ts";
import type { Verdict } from "./evidence.ts";
import { type Findings, readPrompt } from "./read_prompt.ts";
import { loadTable, refreshTable, type Table } from "./table/table.ts";
import { DISTINCTIVE } from "./weights.ts";
import type { Word } from "./words.ts";
import { decide, pickWinners } from "./decide.ts";

export interface Routing {
  /** What loads, in the order of their names. */
  projects: Project[];
  /** Matches that lost on priority and are no parent or child of a winner. */
  passedOver: Project[];
  verdicts: Verdict[];
}

/** Revises the verdicts on a prompt by what was learned. */
export type Learner = (words: Word[], verdicts: Verdict[], active: string[]) => Verdict[];

export type Router = (typed: string, active: string[]) => Promise<Routing>;

/** Whether the prompt has a name that the notes may have gained or lost since the table was made. */
function restsOnNotes({ words, mentions }: Findings): boolean {
  return !mentions.length && words.some(({ named, code }) => named && !code);
}

/** Makes a function that routes typed text. `checked` is a table known to be up to date. */
export async function openRouter(
  ctx: Context,
  learner?: Learner,
  checked?: Table,
): Promise<Router> {
  const { catalog } = ctx;
  let table = checked ?? await loadTable(ctx);
  return async (typed, active) => {
    let findings = await readPrompt(table, typed);
    if (!checked && restsOnNotes(findings)) {
      const before = table;
      table = await refreshTable(ctx, table);
      if (table !== before) findings = await readPrompt(table, typed);
    }
    const { mentions, patterns, termMatches } = findings;
    const found = mentions.length || patterns.length ||
      termMatches.some(({ weight }) => weight >= DISTINCTIVE);
    if (!found && !learner) return { projects: [], passedOver: [], verdicts: [] };
    const verdicts = found ? await decide(ctx, findings, active) : [];
    return pickWinners(catalog, learner?.(findings.words, verdicts, active) ?? verdicts);
  };
}
