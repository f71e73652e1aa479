import type { Scene } from "../session/scene.ts";
import { attempt, readPrivate } from "../platform/files.ts";
import type { Learner } from "../routing/route.ts";
import { isFollowUp } from "../routing/surroundings.ts";
import { applyCorrections } from "./corrections.ts";
import { features } from "./features.ts";
import { learnedFile } from "./files.ts";
import { decodeModel, mentioned, predict, revise } from "./model.ts";

/** Revises verdicts by the user's corrections, or else by the trained model. Trains nothing. */
export function openLearner(scene: Scene): Learner {
  const corrections = readPrivate(learnedFile(scene, "corrections.jsonl"));
  const model = attempt(() => decodeModel(Deno.readFileSync(learnedFile(scene, "model.cache"))));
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
      !loads || fired.includes(id) || !scene.places.outside && scene.config.project(id)?.auto
    );
  };
}
