import type { Context } from "../../session/context.ts";
import { appendPrivate, stat } from "../../platform/files.ts";
import type { Correction } from "./corrections.ts";
import { learnedFile } from "./files.ts";
import { type Example, readRecords, writeRecords } from "./records.ts";

const MAX_CORRECTIONS = 500;
const MAX_EXAMPLES = 50_000;
const MAX_BYTES = 12 << 20;

/** A prompt counts once, with its latest label. */
function latest(examples: Example[]): Example[] {
  return [...new Map(examples.map((example) => [example.prompt.toLowerCase(), example])).values()];
}

/** Every labelled prompt: imported, confirmed or corrected. */
export function readExamples(ctx: Context): Example[] {
  return latest(readRecords<Example>(learnedFile(ctx, "examples.jsonl"))).slice(-MAX_EXAMPLES);
}

export function addExamples(ctx: Context, examples: Example[]): void {
  if (!examples.length) return;
  ctx.session.set("taught", true);
  const file = learnedFile(ctx, "examples.jsonl");
  appendPrivate(
    file,
    examples.map(({ prompt, expect }) => `\n${JSON.stringify({ prompt, expect })}`).join(""),
  );
  if ((stat(file)?.size ?? 0) <= MAX_BYTES) return;
  let room = MAX_BYTES / 4;
  writeRecords(
    file,
    readExamples(ctx).reverse().filter(({ prompt }) => (room -= prompt.length + 40) > 0)
      .reverse(),
  );
}

/** Stores corrections. Those that hold for their own prompt alone are the first to give way. */
export function addCorrections(ctx: Context, added: Correction[]): void {
  const file = learnedFile(ctx, "corrections.jsonl");
  const all = [
    ...new Map([...readRecords<Correction>(file), ...added].map((one) => [one.key, one])).values(),
  ];
  const general = ({ terms }: Correction): number => Math.min(1, Object.keys(terms).length);
  writeRecords(
    file,
    all.sort((a, b) => general(a) - general(b) || a.at - b.at).slice(-MAX_CORRECTIONS),
  );
}
