import { join } from "@std/path";
import { findProject, projectsNamed } from "../projects/find.ts";
import type { ConfigProblem } from "../config/check_fields.ts";
import { loadSessionContext } from "../config/session_context.ts";
import { handoffPath, type Project } from "../config/types.ts";
import { activeProjects } from "../session/active.ts";
import { readPin } from "../session/pin.ts";
import type { Context } from "../session/context.ts";
import { Failure } from "../platform/failure.ts";
import { projectsWithIds } from "../projects/catalog.ts";

/** Where a handoff goes. */
export interface HandoffTarget {
  /** The vault, or the work folder. */
  root: string;
  /** From `root`, with forward slashes. */
  path: string;
  /** Missing for the work folder's own handoff. */
  project?: Project;
}

function sharedProject({ shared = [], catalog }: Context, name: string): Project {
  const allowed = projectsWithIds(catalog, shared);
  const found = name ? projectsNamed(allowed, name) : allowed;
  if (found.length === 1) return found[0]!;
  const ids = allowed.map(({ id }) => id).join(", ");
  const choice = ids ? `it may only use ${ids}. Name one` : "it is mapped to no project";
  throw new Failure(`Cannot choose a project: this chat is shared, and ${choice}.`);
}

function sessionProject(ctx: Context): Project {
  const { session, config, catalog, places, now } = ctx;
  const ids = new Set([...session.get("loaded"), ...activeProjects(ctx).map(({ id }) => id)]);
  const pinned = ids.size || session.id ? [] : readPin(places, now)?.projects ?? [];
  const projects = projectsWithIds(catalog, [...ids, ...pinned.map(({ id }) => id)]);
  if (projects.length === 1) return projects[0]!;
  throw new Failure(
    projects.length
      ? `Cannot choose a project: several were loaded (${
        projects.map(({ id }) => id).join(", ")
      })` +
        ". Run `ctxhook handoff PROJECT` for each one that was worked on."
      : catalog.size
      ? "Cannot choose a project: no project is active. Name one, as in `ctxhook handoff PROJECT`" +
        " (`ctxhook ctx` lists them), or pass --repo for the work folder's own handoff."
      : config.problems[0]!,
  );
}

async function repoTarget({ config, places, shared }: Context): Promise<HandoffTarget> {
  if (shared) throw new Failure("Cannot use --repo: this chat is shared. Name its project.");
  const { sessionContext, problems } = await loadSessionContext(config.settings, places.work);
  // Falling back on the default name would be a guess.
  const refused = [...problems, ...config.problems].find((problem: string | ConfigProblem) =>
    typeof problem === "string" ? problem.includes("handoffFile") : problem.key === "handoffFile"
  );
  if (refused) throw new Failure(refused);
  const path = sessionContext.handoffFile;
  if (!/\.md$/i.test(path)) {
    throw new Failure(
      `Cannot write ${join(places.work, path)}: only .md files are written. Change handoffFile.`,
    );
  }
  return { root: places.work, path };
}

/** The named project, else the session's one project. It throws rather than guess. */
export async function chooseTarget(
  ctx: Context,
  name: string,
  repo: boolean,
): Promise<HandoffTarget> {
  const { config, catalog, places, shared } = ctx;
  if (repo && name) throw new Failure(`Cannot use both "${name}" and --repo. Leave one out.`);
  const unmapped = !name && !shared && !catalog.size && !config.problems.length;
  if (repo || unmapped) return await repoTarget(ctx);
  const project = shared
    ? sharedProject(ctx, name)
    : name
    ? findProject(catalog, config, name)
    : sessionProject(ctx);
  const path = handoffPath(project);
  if (!path) {
    throw new Failure(
      `Cannot find the handoff of "${project.id}": it has no folder. Set "folder" in its mapping.`,
    );
  }
  return { root: places.vault!, path, project };
}
