import type { ConfigContents } from "../config/read_config.ts";
import type { Project } from "../config/types.ts";
import { HOSTS } from "../hosts/list.ts";
import { buildIndex } from "../memory/view.ts";
import { NO_DEADLINE } from "../platform/deadline.ts";
import { type Problem, problemOf } from "../platform/failure.ts";
import { surveyVault } from "../projects/survey.ts";
import { findFirstPrompt } from "../setup/first_prompt.ts";
import { discoveryAdvice, NO_PROJECTS } from "../setup/project_advice.ts";
import type { Places } from "../vault/places.ts";
import type { Invocation } from "./invocation.ts";
import { openContext } from "./open_context.ts";
import { progressLine } from "./output.ts";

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
  const survey = surveyVault(path, config);
  const projects = survey.projects.filter((each) => discovered || !survey.unmapped.includes(each));
  const advice = [...survey.problems, ...discoveryAdvice(config, survey.unmapped)];
  if (flags["dry-run"]) return { path, projects, discovered, advice };

  const opening = { io, host: HOSTS[host], places, sessionId: undefined, cwd: places.launch };
  // The problems of the config and the vault are in the summary already.
  const ctx = await openContext({ ...opening, renewal: () => NO_DEADLINE, report() {} });
  if (!ctx.catalog.size) advice.push(NO_PROJECTS);
  const progress = io.isTerminal("stderr") ? progressLine(io) : undefined;
  // The wiring is in place by now, so the user must hear of it even if the vault is too large.
  const indexed = await buildIndex(ctx, path, progress)
    .catch((error) => void advice.push(problemOf(error)));
  const prompt = await findFirstPrompt(ctx);
  return { path, projects: ctx.catalog.projects(), discovered, advice, indexed, prompt };
}
