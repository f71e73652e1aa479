import { attempt, readPrivate, stat } from "../../platform/files.ts";
import type { Context } from "../../session/context.ts";
import type { Verdict } from "../decide.ts";
import { isFollowUp, type Word } from "../words.ts";
import { applyCorrections } from "./corrections.ts";
import { learnedFile, learnedFolder } from "./files.ts";
import { decodeModel, mentioned, predict, revise } from "./model.ts";
import { hashedNgrams } from "./ngrams.ts";

/** Revises the verdicts on a prompt by what was learned. */
export type Learner = (words: Word[], verdicts: Verdict[], active: string[]) => Verdict[];

/** Whether prompts may lead to the project. Nothing is learned of any other. */
export function isRoutable(
  { catalog, policy }: Pick<Context, "catalog" | "policy">,
  id: string,
): boolean {
  const project = catalog.project(id);
  return project !== undefined && policy.mayLoad(project, "named");
}

/** Applies the user's corrections, or else the trained model. Undefined until something is learned. */
export function openLearner(
  ctx: Pick<Context, "places" | "config" | "catalog" | "policy">,
): Learner | undefined {
  const { state } = ctx.places;
  if (!ctx.config.settings.learn || !stat(learnedFolder(state))) return undefined;
  const corrections = readPrivate(learnedFile(state, "corrections.jsonl"));
  const model = attempt(() => decodeModel(Deno.readFileSync(learnedFile(state, "model.cache"))));
  return (words, verdicts, active) => {
    if (isFollowUp(words)) return verdicts;
    // A project may have gone, or become private, since it was learned.
    const isUsable = (id: string): boolean => isRoutable(ctx, id);
    let revised = corrections
      ? applyCorrections(corrections, words, verdicts, isUsable)
      : undefined;
    if (!revised && model) {
      // A session that is on a project needs more to leave it.
      const add = active.length ? (1 + model.add) / 2 : model.add;
      const chances = predict(model, hashedNgrams(words), mentioned(verdicts));
      revised = revise(verdicts, model.classes, chances, { keep: model.keep, add });
    }
    return revised ?? verdicts;
  };
}
