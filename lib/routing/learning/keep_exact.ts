import type { Context } from "../../session/context.ts";
import { pickWinners } from "../decide.ts";
import { splitWords } from "../words.ts";
import { score } from "./calibrate.ts";
import { promptKey } from "./corrections.ts";
import { addCorrections, readCorrections } from "./examples.ts";
import type { Studied } from "./train.ts";

/** With more misses than this, it is the model's job. */
const MAX_MISSES = 50;

/** Makes the few labelled prompts that route wrongly route right, and teaches nothing beyond them. */
export function keepExact(
  ctx: Pick<Context, "catalog" | "places" | "now">,
  studied: Studied[],
): void {
  const missed = studied.filter(({ verdicts, expect }) =>
    !score([{ expect, loaded: pickWinners(ctx.catalog, verdicts).projects.map(({ id }) => id) }])
      .exact
  );
  if (!missed.length || missed.length > MAX_MISSES) return;
  const stored = new Map(
    readCorrections(ctx.places.state).map((
      { key, expect },
    ) => [key, expect.join()]),
  );
  addCorrections(
    ctx.places.state,
    missed.map(({ prompt, expect }) => ({
      prompt,
      expect,
      instead: [],
      key: promptKey(splitWords(prompt)),
      terms: {},
      at: ctx.now,
    }))
      .filter(({ key, expect }) => stored.get(key) !== expect.join()),
  );
}
