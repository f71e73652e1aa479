import type { Context } from "../session/context.ts";
import { type Lesson, observeWork } from "./learning/observe.ts";

export { learnFromTurn } from "./learning/after_turn.ts";

/** The user chose these projects with `ctx`, or cleared the session's with none. */
export function learnFromChoice(ctx: Context, ids: string[]): Promise<Lesson | undefined> {
  return observeWork(ctx, { worked: ids, by: "ctx" });
}
