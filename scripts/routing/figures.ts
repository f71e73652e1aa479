import { judgeAll, MAX_OFFERS, pickWinners } from "../../lib/routing/decide.ts";
import { score } from "../../lib/routing/learning/calibrate.ts";
import type { Weights } from "../../lib/routing/weights.ts";
import type { Sample } from "./data.ts";

/** What a fresh session did with a sample. */
export interface RoutedSample extends Sample {
  loaded: string[];
  offered: string[];
  loadsOutside: boolean;
}

export const SESSION_PROMPTS = 20;

export function outcomeOf(sample: Sample, weights: Weights): RoutedSample {
  const verdicts = judgeAll(sample.candidates, [], weights);
  const { projects, others } = pickWinners(sample.catalog, verdicts);
  return {
    ...sample,
    loaded: projects.map(({ id }) => id),
    offered: others.slice(0, MAX_OFFERS).map(({ id }) => id),
    loadsOutside: verdicts.some(({ evidence, distinctive }) =>
      evidence === "strong" && distinctive
    ),
  };
}

function share<T>(items: T[], holds: (item: T) => unknown): number {
  return items.filter(holds).length / (items.length || 1);
}

/** `reached` is the share of the prompts with a project for which one was loaded or offered. */
export function labelledFigures(
  outcomes: RoutedSample[],
): Record<"exact" | "wrong" | "reached", number> {
  const reached = share(
    outcomes.filter(({ expect }) => expect.length),
    ({ expect, loaded, offered }) => [...loaded, ...offered].some((id) => expect.includes(id)),
  );
  return { ...score(outcomes), reached };
}

/** A session is a run of one person's prompts. A last run of under half the length is left out. */
export function chatFigures(
  outcomes: RoutedSample[],
): Record<"inside" | "outside" | "offers", number> {
  const sessions = [...Map.groupBy(outcomes, ({ vault, set }) => `${vault}/${set}`).values()]
    .flatMap((own) =>
      Array.from(
        { length: Math.round(own.length / SESSION_PROMPTS) },
        (_, at) => own.slice(at * SESSION_PROMPTS, (at + 1) * SESSION_PROMPTS),
      )
    );
  return {
    inside: share(sessions, (session) => session.some(({ loaded }) => loaded.length)),
    outside: share(sessions, (session) => session.some(({ loadsOutside }) => loadsOutside)),
    offers: share(outcomes, ({ offered }) => offered.length),
  };
}

function percentages(figures: Record<string, number>): string {
  return Object.entries(figures).map(([name, value]) => `${name} ${(100 * value).toFixed(1)}%`)
    .join(", ");
}

export function summarise(outcomes: RoutedSample[]): string {
  return percentages({
    ...labelledFigures(outcomes.filter(({ isChat }) => !isChat)),
    ...chatFigures(outcomes.filter(({ isChat }) => isChat)),
  });
}

/** A line for each labelled set, and one for the chats against each vault. */
export function describe(outcomes: RoutedSample[]): string[] {
  const groups = Map.groupBy(
    outcomes,
    ({ isChat, vault, set }) => isChat ? `chats in ${vault}` : set,
  );
  const lines = [...groups].sort(([, [a]], [, [b]]) => +a!.isChat - +b!.isChat).map(
    ([name, own]) => {
      const figures = own[0]!.isChat ? chatFigures(own) : labelledFigures(own);
      return `${name} (${own.length}): ${percentages(figures)}`;
    },
  );
  // No weights can get these right: the project was never discovered or mapped.
  const unknown = outcomes.filter(({ expect, catalog }) =>
    expect.some((id) => !catalog.project(id))
  );
  const undiscovered = [...Map.groupBy(unknown, ({ set }) => set)].map(([set, own]) => {
    const wrong = own.filter((one) => score([one]).wrong).length;
    return `${set}: ${own.length} labels name no project, and ${wrong} of those loaded another`;
  });
  return [...lines, ...undiscovered, `In all: ${summarise(outcomes)}`];
}
