import { join } from "@std/path";
import { type Invocation, printJson, progressLine } from "../call/invocation.ts";
import { openContext } from "../call/open.ts";
import type { ConfigContents } from "../config/read_config.ts";
import { HOSTS, isUsersShell } from "../hosts/list.ts";
import type { Context } from "../journal/context.ts";
import { NO_DEADLINE } from "../platform/deadline.ts";
import { describeProblem, type Problem, problemOf } from "../platform/failure.ts";
import { stat } from "../platform/files.ts";
import { type Paint, terminalPainter } from "../platform/io.ts";
import type { Places } from "../platform/places.ts";
import { findProjects, type FoundProjects, surveyVault } from "../projects/assemble.ts";
import { type Catalog, emptyCatalog } from "../projects/catalog.ts";
import type { Project } from "../projects/project.ts";
import { commonReader } from "../reader/reader.ts";
import { routePrompt } from "../routing/route.ts";
import type { Change } from "../setup/change.ts";
import {
  actionOf,
  describeChanges,
  describeRemark,
  discoveryAdvice,
  NO_PROJECTS,
} from "../setup/describe.ts";
import { count, oneLine } from "../text/format.ts";
import { width } from "../text/width.ts";

/** What `init` tells the user about their vault. */
export interface VaultSummary {
  path: string;
  projects: Project[];
  /** The projects were found rather than mapped, so the user may need to correct the list. */
  discovered: boolean;
  advice: Problem[];
  /** How many notes can be searched. A dry run builds no index. */
  indexed?: number;
  /** A prompt that loads one of the projects. */
  prompt?: string;
}

/**
 * Finds the projects and builds the index, so that the first session need not. `places` are those
 * of that session. A dry run only looks, because the config is not on disk yet.
 */
export async function introduceVault(
  { io, flags, host = "claude" }: Invocation,
  places: Places,
  config: ConfigContents,
): Promise<VaultSummary> {
  const path = places.vault!;
  const discovered = config.settings.discover;
  if (config.broken) return { path, projects: [], discovered, advice: [] };
  const isUser = isUsersShell(io.env);
  const summary = (
    { problems, unmapped }: FoundProjects,
    all: Project[],
    catalog?: Catalog,
  ): VaultSummary => {
    const reader = commonReader(places, catalog ?? emptyCatalog());
    const open = (list: Project[]): Project[] =>
      list.filter((each) => isUser || !reader.isPrivate(each));
    const projects = open(all).map((each) => ({ ...each, auto: reader.mayLoad(each, "named") }));
    return {
      path,
      projects,
      discovered,
      advice: [...problems, ...discoveryAdvice(config, open(unmapped))],
    };
  };
  if (flags["dry-run"]) {
    const survey = await surveyVault(path, config);
    return summary(
      survey,
      survey.projects.filter((each) => discovered || !survey.unmapped.includes(each)),
    );
  }
  const progress = io.isTerminal("stderr") ? progressLine(io) : undefined;
  const opening = { io, host: HOSTS[host], places, sessionId: undefined, cwd: places.launch };
  // The problems of the config and the vault are in the summary already.
  const ctx = await openContext({
    ...opening,
    look: () => ({ deadline: NO_DEADLINE, progress }),
    report() {},
  });
  const { catalog } = ctx;
  try {
    const found = await ctx.index!.use((rows) => ({
      ...summary(findProjects(path, rows, config), catalog.projects(), catalog),
      indexed: rows.notes.count,
    }));
    if (!catalog.size) found.advice.push(NO_PROJECTS);
    return { ...found, prompt: await findFirstPrompt(ctx) };
  } catch (error) {
    // The wiring is in place by now, so the user must hear of it even if the vault is too large.
    return { path, projects: [], discovered, advice: [problemOf(error)] };
  }
}

const MAX_PROJECTS_LISTED = 30;
const MAX_ID_COLUMNS = 32;

export interface SetupReport {
  changes: Change[];
  notes: string[];
  vault?: VaultSummary;
  /** What is left for the user to do. */
  steps: string[];
}

function describeVault(vault: VaultSummary, paint: Paint): string[] {
  const { path, projects, discovered, indexed, advice } = vault;
  const notes = indexed === undefined ? "" : `${count(indexed, "note")} to search and `;
  const size = `${notes}${count(projects.length, "project")}`;
  const listed = projects.toSorted((a, b) => a.id < b.id ? -1 : 1).slice(0, MAX_PROJECTS_LISTED);
  const columns = Math.min(MAX_ID_COLUMNS, Math.max(...listed.map(({ id }) => width(id))));
  const rows = listed.map(({ id, path, auto }) => {
    const gap = " ".repeat(Math.max(0, columns - width(id)) + 2);
    const about = `${path === "" ? "." : path ?? ""}${!auto ? " (by /ctx only)" : ""}`;
    return `  ${id}${gap}${paint("dim", oneLine(about))}`;
  });
  if (projects.length > listed.length) {
    rows.push(`  and ${projects.length - listed.length} more, which \`ctxhook ctx\` lists`);
  }
  if (discovered && listed.length) {
    rows.push("To correct the list, use `ctxhook ctx --add PATH` or `ctxhook ctx --ignore ID`.");
  }
  return [
    `${oneLine(path)} has ${paint("bold", size)}${listed.length ? ":" : "."}`,
    ...rows,
    ...advice.map((problem) => describeRemark(describeProblem(problem), paint)),
  ];
}

/** Reports what `init` or `uninstall` did. `facts` are added to the JSON form. */
export function printSetup(
  { io, flags }: Invocation,
  cwd: string,
  { changes, notes, vault, steps }: SetupReport,
  facts: object = {},
): void {
  const dryRun = flags["dry-run"] !== undefined;
  if (flags.json) {
    return printJson(io, {
      ...facts,
      projects: vault?.projects.map(({ id }) => id),
      indexed: vault?.indexed,
      prompt: vault?.prompt,
      dryRun,
      changes: changes.map((change) => (
        { action: actionOf(change), path: change.path, about: change.about, backup: change.backup }
      )),
      notes: [...notes, ...vault?.advice.map(describeProblem) ?? []],
      steps,
    });
  }
  const paint = terminalPainter(io);
  const parts = [
    changes.length ? describeChanges(changes, cwd, dryRun, paint) : ["Nothing to change."],
    notes.map((note) => describeRemark(note, paint)),
    vault ? describeVault(vault, paint) : [],
    steps.map((step) => `${paint("bold", "Next:")} ${describeRemark(step, paint)}`),
  ];
  io.out(
    `${parts.filter((lines) => lines.length).map((lines) => lines.join("\n")).join("\n\n")}\n`,
  );
}

/** Each try costs a routing, and the first few projects nearly always have a name that loads. */
const MAX_PROJECTS_TRIED = 20;

/** A prompt that loads just one project, as recently edited a one as possible. */
export async function findFirstPrompt(ctx: Context): Promise<string | undefined> {
  const { places, catalog, config, reader } = ctx;
  const edited = (note: string | null): number =>
    note && stat(join(places.vault!, note))?.mtime?.getTime() || 0;
  const candidates = catalog.projects().filter((project) => reader.mayLoad(project, "named"))
    .map((project) => ({ project, at: edited(project.note) }))
    .sort((a, b) => b.at - a.at).slice(0, MAX_PROJECTS_TRIED);
  // These prompts are not the user's, so they must stay out of the log that is learned from.
  const unlogged = {
    ...ctx,
    config: { ...config, settings: { ...config.settings, learn: false } },
  };
  for (const { project } of candidates) {
    for (const name of [project.label, ...project.keywords.slice(0, 2)]) {
      const prompt = `let's work on ${name}`;
      const { projects } = await routePrompt(unlogged, prompt, []);
      if (projects.length === 1 && projects[0]!.id === project.id) return prompt;
    }
  }
}
