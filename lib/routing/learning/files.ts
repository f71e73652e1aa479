import { join } from "@std/path";
import type { Context } from "../../session/context.ts";
import { stat } from "../../platform/files.ts";
import type { Learner } from "../route.ts";
import { openLearner } from "./learner.ts";

type Stored = "corrections.jsonl" | "examples.jsonl" | "model.cache";

export function learnedFolder({ places }: Context): string {
  return join(places.state, "learned");
}

export function learnedFile(ctx: Context, name: Stored): string {
  return join(learnedFolder(ctx), name);
}

/** What was learned in this vault. Until something is, none of its code is loaded. */
export async function loadLearner(ctx: Context): Promise<Learner | undefined> {
  if (!ctx.config.settings.learn || !stat(learnedFolder(ctx))) return undefined;
  return openLearner(ctx);
}
