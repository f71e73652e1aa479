// Measures search on real vaults. Usage: deno run -A scripts/eval_memory.ts DATA [CACHE]
// `memory_data.ts` describes DATA. CACHE keeps the indexes between runs. Only totals are printed.
import { basename, join } from "@std/path";
import type { Context } from "../lib/journal/context.ts";
import { type View, withView } from "../lib/reader/view.ts";
import { typedText } from "../lib/routing/typed_text.ts";
import { notesForPrompt } from "../lib/search/prompt_notes.ts";
import { recall } from "../lib/search/recall.ts";
import { words } from "../lib/text/words.ts";
import { eachVault, type Question, readPrompts } from "./memory_data.ts";

/** `recall` is slower than a prompt's search, so it gets every nth unrelated prompt. */
const RECALL_EVERY = 20;

const tallies = new Map<string, { sum: number; count: number }>();

function tally(name: string, value: boolean | number): void {
  const { sum, count } = tallies.get(name) ?? { sum: 0, count: 0 };
  tallies.set(name, { sum: sum + +value, count: count + 1 });
}

function shows(text: string | undefined, answer: string): boolean {
  return words(text ?? "").join(" ").includes(words(answer).join(" "));
}

function onPrompt(ctx: Context, prompt: string): { path: string; passage: string }[] {
  const text = typedText(prompt, ctx.config.settings.limits.promptChars) ?? "";
  return notesForPrompt(ctx, { text, projects: [], skip: [] });
}

async function search(ctx: Context, view: View, query: string, limit?: number) {
  const history = () => ({ died: false });
  const request = { query: query.slice(0, 500), profile: "default" as const, limit, history };
  return (await recall(ctx, view, { ...request, projects: [] })).memories;
}

async function ask(ctx: Context, view: View, { question, notes, answer }: Question): Promise<void> {
  const given = onPrompt(ctx, question);
  const arrives = given.some(({ path }) => notes.includes(path));
  tally("prompt: an answering note arrives", arrives);
  tally(`prompt: arrives in ${basename(ctx.places.state)}`, arrives);
  tally("prompt: a passage shows the answer", given.some(({ passage }) => shows(passage, answer)));
  tally(
    "prompt: only other notes arrive",
    given.length > 0 && !given.some(({ path }) => notes.includes(path)),
  );
  const ranked = await search(ctx, view, question, 10);
  const rank = ranked.findIndex(({ note }) => notes.includes(note.path)) + 1;
  for (const top of [1, 3, 10]) tally(`recall: in the top ${top}`, rank > 0 && rank <= top);
  tally("recall: mean reciprocal rank", rank && 1 / rank);
  if (rank) {
    const answering = ranked.filter(({ note }) => notes.includes(note.path));
    tally("recall: its snippet shows the answer", shows(answering[0]!.snippet, answer));
  }
  const likely = await search(ctx, view, question);
  tally("recall: listed without --limit", likely.some(({ note }) => notes.includes(note.path)));
}

const [data, cache] = Deno.args as [string, string?];
const scratch = cache ?? Deno.makeTempDirSync();
const prompts = readPrompts(join(data, "chats")).map(({ prompt }) => prompt);
let worst = 0;
for await (const { questions, ctx } of eachVault(data, scratch)) {
  await withView(ctx, async (view) => {
    for (const question of questions) await ask(ctx, view, question);
    const spoke = prompts.map((prompt) => onPrompt(ctx, prompt).length > 0);
    for (const each of spoke) tally("unrelated: prompt gives a note", each);
    worst = Math.max(worst, spoke.filter(Boolean).length / prompts.length || 0);
    for (const prompt of prompts.filter((_, at) => at % RECALL_EVERY === 0)) {
      tally("unrelated: recall lists a note", (await search(ctx, view, prompt)).length > 0);
    }
  });
}
if (!cache) Deno.removeSync(scratch, { recursive: true });
for (const [name, { sum, count }] of [...tallies].sort()) {
  console.log(`${name.padEnd(40)} ${(100 * sum / count).toFixed(1).padStart(5)}% of ${count}`);
}
console.log(
  `${"unrelated: in the worst vault".padEnd(40)} ${(100 * worst).toFixed(1).padStart(5)}%`,
);
