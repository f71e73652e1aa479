import type { Context } from "../session/context.ts";
import { attempt } from "../platform/files.ts";
import type { Pattern } from "./table/table.ts";
import { matchInWorker } from "./pattern_worker.ts";

/** Where in the text a project's pattern matched. */
export interface PatternMatch {
  id: string;
  source: string;
  start: number;
  end: number;
}

/** Runs users' patterns so that none, however it is written, can hold up the prompt. */
export async function matchPatterns(
  patterns: Pattern[],
  text: string,
  ctx: Context,
): Promise<PatternMatch[]> {
  const matches: PatternMatch[] = [];
  const unsafe: Pattern[] = [];
  for (const pattern of patterns) {
    const [id, source] = pattern;
    if (ctx.deadline() < 300) break;
    // The "l" flag runs in linear time, and refuses what cannot, such as a lookahead.
    const linear = attempt(() => new RegExp(source, "l"));
    const found = linear?.exec(text);
    if (found) matches.push({ id, source, start: found.index, end: found.index + found[0].length });
    else if (!linear) unsafe.push(pattern);
  }
  if (unsafe.length) {
    matches.push(...await matchInWorker(unsafe, text, ctx));
  }
  return matches;
}
