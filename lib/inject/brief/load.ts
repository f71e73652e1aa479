import type { Context } from "../../session/context.ts";
import type { BriefOptions } from "./compose.ts";

/** The brief is a bundle of its own, because most prompts do not need it. */
export async function loadBrief(ctx: Context, options: BriefOptions): Promise<string> {
  return (await import("./compose.js")).composeBrief(ctx, options);
}
