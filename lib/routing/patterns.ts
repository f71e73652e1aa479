import type { Context } from "../journal/context.ts";
import { within } from "../platform/deadline.ts";
import { attempt } from "../platform/files.ts";
import type { Pattern } from "./table/table.ts";

/** Where in the text a project's pattern matched. */
export interface PatternMatch {
  id: string;
  source: string;
  start: number;
  end: number;
}

const WORKER = `onmessage = ({ data: [source, text] }) => {
  const found = new RegExp(source).exec(text);
  postMessage(found && [found.index, found.index + found[0].length]);
};`;

const PATIENCE_MS = 600;

/** No further pattern starts with less than this left of a hook's time. */
const RESERVE_MS = 300;

/** Runs patterns that may backtrack in another thread, the only place where they can be cut off. */
async function matchInWorker(
  patterns: Pattern[],
  text: string,
  { deadline, report, config }: Context,
): Promise<PatternMatch[]> {
  const matches: PatternMatch[] = [];
  let worker: Worker | undefined;
  for (const [id, source] of patterns) {
    if (deadline() < RESERVE_MS) break;
    const thread = worker ??= new Worker(`data:text/javascript,${encodeURIComponent(WORKER)}`, {
      type: "module",
    });
    const answer = new Promise<[number, number] | null>((resolve) =>
      thread.onmessage = ({ data }) => resolve(data)
    );
    thread.postMessage([source, text]);
    const span = await within(Math.min(PATIENCE_MS, deadline() - 200), answer);
    if (span) matches.push({ id, source, start: span[0], end: span[1] });
    if (span !== undefined) continue;
    report({
      code: "slow-pattern",
      message: `A pattern of "${id}" took too long and was skipped: ${source}.`,
      fix: `Remove its nested repeats in ${config.file}.`,
    });
    thread.terminate();
    worker = undefined;
  }
  worker?.terminate();
  return matches;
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
    if (ctx.deadline() < RESERVE_MS) break;
    // The "l" flag runs in linear time, and refuses what cannot, such as a lookahead.
    const linear = attempt(() => new RegExp(source, "l"));
    const found = linear?.exec(text);
    if (found) matches.push({ id, source, start: found.index, end: found.index + found[0].length });
    else if (!linear) unsafe.push(pattern);
  }
  return [...matches, ...await matchInWorker(unsafe, text, ctx)];
}
