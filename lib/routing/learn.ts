import type { Context } from "../session/context.ts";
import type { Lesson } from "./learning/observe.ts";
import { loadOnDemand } from "./load_on_demand.ts";

// What other commands tell routing. The work is done in the on-demand bundle.

/** The user chose these projects with `ctx`, or cleared the session's with none. */
export async function learnFromChoice(ctx: Context, ids: string[]): Promise<Lesson | undefined> {
  return (await loadOnDemand()).observeChoice(ctx, ids);
}

/** A turn ended, after editing these files of the vault. With `ended`, so did the session. */
export async function learnFromTurn(ctx: Context, edited: string[], ended: boolean): Promise<void> {
  const { session } = ctx;
  if (!edited.length && !session.get("handedOff").length && !(ended && session.get("taught"))) {
    return;
  }
  await (await loadOnDemand()).learnFromTurn(ctx, edited, ended);
}
