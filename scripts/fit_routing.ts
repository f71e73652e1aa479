// Fits routing's weights, and checks them by leaving out one vault and one person at a time.
//
//   deno run -A --v8-flags=--enable-experimental-regexp-engine scripts/fit_routing.ts DATA
//
// DATA/chats/*.jsonl holds prompts about no project, a file for each person. Each folder in
// DATA/vaults is a vault with a config, and may have labelled prompts beside it as NAME.jsonl.
// The test fixtures are always used, but for the held-out one.
// --write stores the weights, --ablate leaves out each feature
// in turn, and --score measures the stored weights without fitting.
import { parseArgs } from "@std/cli/parse-args";
import { join, resolve } from "@std/path";
import { listFolder } from "../lib/platform/files.ts";
import { FEATURE_NAMES as NAMES } from "../lib/routing/decide.ts";
import { WEIGHTS, type Weights } from "../lib/routing/weights.ts";
import { filesIn, measure, type Sample } from "./routing/data.ts";
import { describe, outcomeOf, type RoutedSample, summarise } from "./routing/figures.ts";
import { fitWeights } from "./routing/regress.ts";
import { ROOT } from "./run.ts";

const FIXTURES = join(ROOT, "tests", "fixtures", "routing");
const FIXTURE_SETS = {
  vault: ["dev", "fresh", "everyday", "blind", "code-sense"],
  "second-vault": ["second"],
  "third-vault": ["third"],
};

async function readSamples(data: string): Promise<Sample[]> {
  const chats = filesIn(join(data, "chats"));
  const samples: Sample[][] = [];
  for (const [vault, sets] of Object.entries(FIXTURE_SETS)) {
    const files = sets.map((set) => join(FIXTURES, `${set}.jsonl`));
    samples.push(await measure(join(FIXTURES, vault), files, chats));
  }
  const vaults = join(data, "vaults");
  for (const name of listFolder(vaults).flatMap((one) => one.isDirectory ? one.name : []).sort()) {
    const labelled = filesIn(vaults).filter((file) => file === join(vaults, `${name}.jsonl`));
    samples.push(await measure(join(vaults, name), labelled, chats));
  }
  return samples.flat();
}

/** Each labelled set is scored by a fit without its vault, and each chat by one without its person. */
function crossValidate(samples: Sample[], used: string[] = NAMES): RoutedSample[] {
  const fits = new Map<string, Weights>();
  return samples.map((sample) => {
    const key = sample.isChat ? "set" : "vault";
    if (!fits.has(sample[key])) {
      fits.set(sample[key], fitWeights(samples.filter((one) => one[key] !== sample[key]), used));
    }
    return outcomeOf(sample, fits.get(sample[key])!);
  });
}

function store({ points, ...thresholds }: Weights): void {
  const file = join(ROOT, "lib", "routing", "weights.ts");
  const text = Deno.readTextFileSync(file);
  const rows = (values: object, indent: string): string =>
    Object.entries(values).map(([name, value]) => `${indent}${name}: ${value},\n`).join("");
  const table = `= {\n  points: {\n${rows(points, "    ")}  },\n${rows(thresholds, "  ")}};\n`;
  Deno.writeTextFileSync(file, text.slice(0, text.lastIndexOf("= {")) + table);
}

const { _: [data], ...flags } = parseArgs(Deno.args, { boolean: ["write", "ablate", "score"] });
if (!data) throw new Error("Give the data folder. The head of this script says what it holds.");
const samples = await readSamples(resolve(String(data)));
if (flags.score) {
  console.log(describe(samples.map((sample) => outcomeOf(sample, WEIGHTS))).join("\n"));
} else if (flags.ablate) {
  for (const name of ["nothing", ...NAMES]) {
    const outcomes = crossValidate(samples, NAMES.filter((other) => other !== name));
    console.log(`Without ${name}: ${summarise(outcomes)}`);
  }
} else {
  const weights = fitWeights(samples);
  if (flags.write) store(weights);
  console.log(weights, `\n${describe(crossValidate(samples)).join("\n")}`);
}
