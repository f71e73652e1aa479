import { join } from "@std/path";
import type { Scene } from "../session/scene.ts";
import { stat } from "../platform/files.ts";
import type { Learner } from "../routing/route.ts";

import type { Slot } from "../state/session.ts";

/** The session has added labelled prompts, which the model has yet to see. */
export const TAUGHT: Slot<boolean> = { key: "taught", empty: false };

type Stored = "corrections.jsonl" | "examples.jsonl" | "model.cache";

export function learnedFolder({ places }: Scene): string {
  return join(places.state, "learned");
}

export function learnedFile(scene: Scene, name: Stored): string {
  return join(learnedFolder(scene), name);
}

/** What was learned in this vault. Until something is, none of its code is loaded. */
export async function loadLearner(scene: Scene): Promise<Learner | undefined> {
  if (!scene.config.settings.learn || !stat(learnedFolder(scene))) return undefined;
  return (await import("./learner.ts")).openLearner(scene);
}
