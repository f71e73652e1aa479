import { isStrong, type Verdict } from "../decide.ts";
import { revise, type Thresholds } from "./model.ts";

/** A labelled prompt as a model that never saw it scored it. */
export interface Trial {
  verdicts: Verdict[];
  chances: Float64Array;
  expect: string[];
}

export interface Score {
  exact: number;
  wrong: number;
}

/** Keywords alone. */
export const SILENT: Thresholds = { keep: 0, add: 2 };

/** Loading the wrong project is worse than loading nothing, by this much. */
const WRONG_COST = 2;

/** Past this share of wrong loads, each costs far more. */
const WRONG_LIMIT = 0.045;

/** A few hundred prompts measure a rare error badly, so with few the threshold stays near this. */
const USUAL = 0.635;
const USUAL_WORTH_IN_PROMPTS = 2000;

/** People label few prompts that are about no project, but at least this share of real ones are. */
const UNRELATED_SHARE = 0.2;

/** A keyword's match stands on this much less. */
const KEYWORD_CREDIT = 0.1;

const LEVELS = Array.from({ length: 14 }, (_, step) => 0.95 - step / 20);

/** The shares of prompts that load exactly what they should, and that load anything else. */
export function score(results: { loaded: string[]; expect: string[] }[]): Score {
  let [exact, wrong] = [0, 0];
  for (const { loaded, expect } of results) {
    if (loaded.some((id) => !expect.includes(id))) wrong++;
    else if (loaded.length === new Set(expect).size) exact++;
  }
  return { exact: exact / (results.length || 1), wrong: wrong / (results.length || 1) };
}

/** The thresholds that do best on the trials, with their score and that of keywords alone. */
export function calibrate(
  trials: Trial[],
  classes: string[],
  priorities: Map<string, number>,
): { thresholds: Thresholds; before: Score; after: Score } {
  const scoreOf = (some: Trial[], thresholds: Thresholds): Score =>
    score(some.map(({ verdicts, chances, expect }) => {
      const ids = revise(verdicts, classes, chances, thresholds).filter(isStrong).map(({ id }) =>
        id
      );
      const top = Math.max(...ids.map((id) => priorities.get(id)!));
      return { loaded: ids.filter((id) => priorities.get(id) === top), expect };
    }));
  const related = trials.filter(({ expect }) => expect.length);
  const unrelated = trials.filter(({ expect }) => !expect.length);
  const share = unrelated.length && Math.max(UNRELATED_SHARE, unrelated.length / trials.length);
  const scoreAt = (thresholds: Thresholds): Score => {
    const [a, b] = [scoreOf(related, thresholds), scoreOf(unrelated, thresholds)];
    const mix = (key: keyof Score): number => (1 - share) * a[key] + share * b[key];
    return { exact: mix("exact"), wrong: mix("wrong") };
  };
  const worth = ({ exact, wrong }: Score): number =>
    exact - WRONG_COST * wrong - 6 * Math.max(0, wrong - WRONG_LIMIT);
  const before = scoreAt(SILENT);
  const bestOf = (choices: Thresholds[]): Thresholds =>
    choices.map((choice) => ({ choice, worth: worth(scoreAt(choice)) })).sort((a, b) =>
      b.worth - a.worth
    )[0]!.choice;
  // The model may add and overrule, or do only one of them where it is poor at the other.
  const modes = (level: number): Thresholds[] => {
    const keep = +(level - KEYWORD_CREDIT).toFixed(2);
    return [{ keep, add: level }, { keep: 0, add: level }, { keep, add: SILENT.add }];
  };
  const found = bestOf(LEVELS.map((level) => modes(level)[0]!)).add;
  const trust = trials.length / (trials.length + USUAL_WORTH_IN_PROMPTS);
  const [both, ...single] = modes(+(trust * found + (1 - trust) * USUAL).toFixed(2));
  // A gain of a prompt or two is chance.
  const beats = (a: Thresholds, b: Thresholds): boolean =>
    worth(scoreAt(a)) > worth(scoreAt(b)) + 3 / trials.length;
  const other = bestOf(single);
  const best = beats(other, both!) ? other : both!;
  const thresholds = beats(best, SILENT) ? best : SILENT;
  return { thresholds, before, after: scoreAt(thresholds) };
}
