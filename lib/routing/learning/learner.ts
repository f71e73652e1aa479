import type { Context } from "../../session/context.ts";
import { attempt, readPrivate } from "../../platform/files.ts";
import type { Learner } from "../route.ts";
import { isFollowUp } from "../surroundings.ts";
import { applyCorrections } from "./corrections.ts";
import { features } from "./features.ts";
import { learnedFile } from "./files.ts";
import { decodeModel, mentioned, predict, revise } from "./model.ts";

/** Revises verdicts by the user's corrections, or else by the trained model. Trains nothing. */
export function openLearner(ctx: Context): Learner {
  const corrections = readPrivate(learnedFile(ctx, "corrections.jsonl"));
  const model = attempt(() => decodeModel(Deno.readFileSync(learnedFile(ctx, "model.cache"))));
  return (words, verdicts, active) => {
    if (isFollowUp(words)) return verdicts;
    const fired = verdicts.filter(({ loads }) => loads).map(({ id }) => id);
    let revised = corrections ? applyCorrections(corrections, words, verdicts) : undefined;
    if (!revised && model) {
      // A session that is on a project needs more to leave it.
      const add = active.length ? (1 + model.add) / 2 : model.add;
      revised = revise(
        verdicts,
        model.classes,
        predict(model, features(words), mentioned(verdicts)),
        {
          keep: model.keep,
          add,
        },
      );
    }
    // Outside the vault, what was learned may stop a load but never start one.
    return (revised ?? verdicts).filter(({ id, loads }) =>
      !loads || fired.includes(id) || !ctx.places.outside && ctx.catalog.project(id)?.auto
    );
  };
}
