/**
 * Measures discovery on labelled vaults: deno run -A scripts/evaluate_discovery.ts FOLDER [--why] [--config]
 *
 * FOLDER/vaults.json lists, for each vault, its `dir` (absolute, or from FOLDER), its `projects`
 * as `{ path, main }`, and in `either` the paths that count neither way. One that ends in a slash
 * covers all below it. Only totals are printed, unless --why asks for each mistake and its signs.
 * With --config it scores the projects that each vault's own config gives, as after /ctx-setup.
 * --only TEXT scores just the vaults whose `dir` has that text, and --vault DIR a copy of one.
 */
import { parseArgs } from "@std/cli/parse-args";
import { join, resolve } from "@std/path";
import { readConfig } from "../lib/config/read_config.ts";
import { Index } from "../lib/index/open_index.ts";
import { NO_DEADLINE } from "../lib/platform/deadline.ts";
import { stat } from "../lib/platform/files.ts";
import { CONFIG_NAMES } from "../lib/platform/places.ts";
import { assembleProjects, surveyOf } from "../lib/projects/assemble.ts";
import { discover } from "../lib/projects/discovery/discover.ts";

interface LabelledVault {
  dir: string;
  projects: { path: string; main: string | null }[];
  either: string[];
}

const { _: [given], ...flags } = parseArgs(Deno.args, {
  boolean: ["why", "config"],
  string: ["_", "only", "vault"],
});
const folder = String(given ?? "");
if (!folder) throw new Error("Name the folder that holds vaults.json.");
const explain = (line: string): unknown => flags.why && console.log(line);
const labelled: LabelledVault[] = JSON.parse(Deno.readTextFileSync(join(folder, "vaults.json")));
const vaults = labelled.filter(({ dir }) => dir.includes(String(flags.only ?? "")));
if (flags.vault && vaults.length !== 1) throw new Error("With --vault, --only must fit one vault.");
const shares = { found: [] as number[], right: [] as number[], mainNote: [] as number[] };
const invented: number[] = [];

for (const { dir, projects, either } of vaults) {
  const vault = Deno.realPathSync(flags.vault ? String(flags.vault) : resolve(folder, dir));
  const file = CONFIG_NAMES.map((name) => join(vault, name)).find(stat);
  if (flags.config && !file) throw new Error(`${vault} has no config.`);
  const config = readConfig(flags.config ? file : undefined);
  const index = new Index({
    vault,
    settings: config.settings.recall,
    discover: true,
  }, { deadline: NO_DEADLINE });
  const weighed = await index.use((rows) => discover(surveyOf(vault, rows), new Map(), []));
  const finds = flags.config
    ? await index.use((rows) =>
      assembleProjects(surveyOf(vault, rows), config, []).projects
        .filter(({ finished }) => !finished)
        .map(({ id, path, note }) => ({ path: path ?? id, note: note ?? undefined }))
    )
    : weighed.filter(({ isProject }) => isProject);
  // A folder and its main note are one project.
  const findOf = ({ path, main }: LabelledVault["projects"][0]) =>
    finds.find((find) => find.path === path || find.note === path || find.path === main);
  const hits = new Set(projects.flatMap((project) => findOf(project) ?? []));
  const wrong = finds.filter((find) =>
    !hits.has(find) &&
    !either.some((path) =>
      path.endsWith("/") ? `${find.path}/`.startsWith(path) : [find.path, find.note].includes(path)
    )
  );
  const missed = projects.filter((project) => !findOf(project));
  explain(`${dir}: ${hits.size} of ${projects.length} found, ${wrong.length} wrong`);
  const signsOf = (path: string): string =>
    weighed.find((each) => each.path === path)?.signs.map(({ says }) => says).join("; ") ?? "";
  for (const { path } of missed) explain(`  missed ${path} (${signsOf(path)})`);
  for (const { path } of wrong) explain(`  wrong  ${path} (${signsOf(path)})`);
  if (!projects.length) invented.push(wrong.length);
  else shares.found.push(1 - missed.length / projects.length);
  if (projects.length && hits.size + wrong.length) {
    shares.right.push(hits.size / (hits.size + wrong.length));
  }
  for (const project of projects.filter(findOf)) {
    const note = findOf(project)!.note ?? null;
    shares.mainNote.push(+(note === project.main));
    if (note !== project.main) explain(`  main   ${note} in place of ${project.main}`);
  }
}

const mean = (values: number[]): string =>
  `${(100 * values.reduce((sum, value) => sum + value, 0) / values.length).toFixed(1)}%`;
console.log(`Projects found: ${mean(shares.found)}, as a mean over ${shares.found.length} vaults`);
console.log(
  `Finds that are right: ${mean(shares.right)}, over the ${shares.right.length} with any`,
);
console.log(
  `Main note as labelled: ${mean(shares.mainNote)} of ${shares.mainNote.length} projects`,
);
console.log(`Finds in each vault that has no project: ${invented.join(", ")}`);
