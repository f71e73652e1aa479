// Fits the weights of lib/search/evidence.ts and the threshold of prompt_notes.ts by
// logistic regression. Usage: deno run -A scripts/fit_evidence.ts DATA [CACHE]
// A question counts as right by its best answering note, and an unrelated prompt as wrong by its
// best note of all. Each vault's questions are unrelated prompts for the other vaults.
import { join } from "@std/path";
import { withLookup } from "../lib/index/lookup.ts";
import { storeIn } from "../lib/index/segment.ts";
import { type EvidenceFeatures, weighNotes, weighTerms, WEIGHTS } from "../lib/search/evidence.ts";
import { isWorthSearching, MARGIN } from "../lib/search/prompt_notes.ts";
import { parseQuery } from "../lib/search/query.ts";
import { wordingOf } from "../lib/search/wording.ts";
import { eachVault, readPrompts } from "./memory_data.ts";

/** The share of unrelated prompts that may get a note. */
const FALSE_RATE = 0.008;
/** How much one example of each kind counts. */
const COST = { question: 1, prompt: 0.15, elsewhere: 0.01 };
const NAMES = Object.keys(WEIGHTS) as (keyof EvidenceFeatures)[];

interface Example {
  kind: keyof typeof COST;
  vault: string;
  notes: { values: number[]; answers: boolean }[];
}

const dot = (a: number[], b: number[]): number =>
  a.reduce((sum, each, at) => sum + each * b[at]!, 0);

async function readExamples(data: string, scratch: string): Promise<Example[]> {
  const prompts = readPrompts(join(data, "chats"));
  const vaults = await Array.fromAsync(eachVault(data, scratch));
  const examples: Example[] = [];
  for (const { vault, questions, ctx } of vaults) {
    withLookup(storeIn(ctx.places.state, ctx.config.settings.recall.snippetChars), (lookup) => {
      const add = (kind: Example["kind"], text: string, paths: string[] = []): void => {
        const query = parseQuery(text);
        const wording = wordingOf(query);
        const found = isWorthSearching(query, wording)
          ? weighNotes(lookup, wording, weighTerms(lookup, query))
          : [];
        const notes = found.slice(0, kind === "question" ? Infinity : 3).map((
          { features, hit },
        ) => ({
          values: NAMES.map((name) => features[name]),
          answers: kind === "question" && paths.includes(hit.source().path),
        }));
        examples.push({ kind, vault, notes });
      };
      for (const { question, notes } of questions) add("question", question, notes);
      for (const { prompt } of prompts) add("prompt", prompt);
      for (const other of vaults.filter((each) => each.vault !== vault)) {
        for (const { question } of other.questions) add("elsewhere", question);
      }
    });
  }
  return examples;
}

/** Adds one example's part of the gradient. The last weight is the bias. */
function addGradient({ kind, notes }: Example, weights: number[], gradient: number[]): void {
  const add = (values: number[], step: number) =>
    values.forEach((x, at) => gradient[at]! += step * x);
  const scored = notes.map((note) => ({
    ...note,
    odds: Math.exp(dot([...note.values, 1], weights)),
  }));
  const counted = scored.filter(({ answers }) => answers || kind !== "question");
  if (!counted.length) return;
  const best = counted.reduce((a, b) => b.odds > a.odds ? b : a);
  add([...best.values, 1], COST[kind] * (best.odds / (1 + best.odds) - +best.answers));
  if (kind !== "question") return;
  // An answering note should also rank above the others.
  const [all, right] = [scored, counted].map((list) =>
    list.reduce((sum, { odds }) => sum + odds, 0)
  );
  for (const { values, odds, answers } of scored) {
    add(values, (odds / all! - +answers * odds / right!) / 2);
  }
}

/** Adam, from the present weights. */
function fit(examples: Example[]): number[] {
  const start = Object.values(WEIGHTS);
  // Most unrelated prompts are far from the threshold, and would only cost time.
  const near = threshold(examples, start, 0.2);
  const used = examples.filter((each) => each.kind !== "prompt" || topScore(each, start) > near);
  const weights = [...start, -threshold(examples, start, FALSE_RATE)];
  const [mean, square] = [weights.map(() => 0), weights.map(() => 0)];
  for (let step = 1; step <= 400; step++) {
    const gradient = weights.map((weight, at) => at < NAMES.length ? weight / 2 : 0);
    for (const example of used) addGradient(example, weights, gradient);
    gradient.forEach((each, at) => {
      mean[at] = 0.9 * mean[at]! + 0.1 * each;
      square[at] = 0.99 * square[at]! + 0.01 * each ** 2;
      const size = Math.sqrt(square[at]! / (1 - 0.99 ** step)) + 1e-9;
      weights[at]! -= 0.05 * (1 - step / 420) * mean[at]! / size;
    });
  }
  return NAMES.map((_, at) => Math.round(10 * weights[at]!) / 10);
}

function topScore({ notes }: Example, weights: number[]): number {
  return Math.max(-99, ...notes.map(({ values }) => dot(values, weights)));
}

function threshold(examples: Example[], weights: number[], rate: number): number {
  const scores = examples.filter(({ kind }) => kind === "prompt")
    .map((each) => topScore(each, weights)).sort((a, b) => b - a);
  return scores[Math.floor(scores.length * rate)]!;
}

function isAnswered({ notes }: Example, weights: number[], needed: number): boolean {
  const ranked = notes.map(({ values, answers }) => ({ answers, score: dot(values, weights) }))
    .sort((a, b) => b.score - a.score).slice(0, 3);
  return ranked.some(({ answers, score }) =>
    answers && ranked[0]!.score > needed && score >= ranked[0]!.score - MARGIN
  );
}

const [data, cache] = Deno.args as [string, string?];
const scratch = cache ?? Deno.makeTempDirSync();
const examples = await readExamples(data, scratch);
if (!cache) Deno.removeSync(scratch, { recursive: true });
const questions = examples.filter(({ kind }) => kind === "question");
const elsewhere = examples.filter(({ kind }) => kind === "elsewhere");
const weights = fit(examples);
const needed = threshold(examples, weights, FALSE_RATE);
console.log(
  Object.fromEntries(NAMES.map((name, at) => [name, weights[at]])),
  `threshold ${needed.toFixed(2)}`,
);
const answered = questions.filter((each) => isAnswered(each, weights, needed));
console.log(`Answered: ${answered.length} of ${questions.length}`);
const misled = elsewhere.filter((each) => topScore(each, weights) > needed);
console.log(`Other vaults' questions that get a note: ${misled.length} of ${elsewhere.length}`);
const unseen = [...new Set(questions.map(({ vault }) => vault))].flatMap((left) => {
  const others = examples.filter(({ vault }) => vault !== left);
  const fitted = fit(others);
  const cut = threshold(others, fitted, FALSE_RATE);
  return questions.filter((each) => each.vault === left && isAnswered(each, fitted, cut));
});
console.log(`Answered with its own vault left out: ${unseen.length} of ${questions.length}`);
