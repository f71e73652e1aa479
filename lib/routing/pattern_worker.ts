import type { Context } from "../session/context.ts";
import { within } from "../platform/deadline.ts";
import type { PatternMatch } from "./patterns.ts";
import type { Pattern } from "./table/table.ts";

const WORKER = `onmessage = ({ data: [source, text] }) => {
  const found = new RegExp(source).exec(text);
  postMessage(found && [found.index, found.index + found[0].length]);
};`;

const PATIENCE_MS = 600;

/** Runs patterns that may backtrack in another thread, the only place where they can be cut off. */
export async function matchInWorker(
  patterns: Pattern[],
  text: string,
  ctx: Context,
): Promise<PatternMatch[]> {
  const matches: PatternMatch[] = [];
  let worker: Worker | undefined;
  for (const [id, source] of patterns) {
    if (ctx.deadline() < 300) break;
    const thread = worker ??= new Worker(`data:text/javascript,${encodeURIComponent(WORKER)}`, {
      type: "module",
    });
    const answer = new Promise<[number, number] | null>((resolve) =>
      thread.onmessage = ({ data }) => resolve(data)
    );
    thread.postMessage([source, text]);
    const span = await within(Math.min(PATIENCE_MS, ctx.deadline() - 200), answer);
    if (span) matches.push({ id, source, start: span[0], end: span[1] });
    if (span !== undefined) continue;
    ctx.report(
      `A pattern of "${id}" took too long and was skipped: ${source}. Remove its nested repeats in ${ctx.config.file}.`,
    );
    thread.terminate();
    worker = undefined;
  }
  worker?.terminate();
  return matches;
}
