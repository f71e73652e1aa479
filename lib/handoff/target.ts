import { join } from "@std/path";
import { findProject, projectsNamed } from "../config/find_project.ts";
import { loadSessionContext } from "../config/session_context.ts";
import { handoffPath, type Project, projectsWithIds } from "../config/types.ts";
import { activeProjects, LOADED } from "../session/active.ts";
import { readPin } from "../session/pin.ts";
import type { Scene } from "../session/scene.ts";
import { Failure } from "../platform/failure.ts";

/** Where a handoff goes. */
export interface Target {
  /** The vault, or the work folder. */
  root: string;
  /** From `root`, with forward slashes. */
  path: string;
  /** Missing for the work folder's own handoff. */
  project?: Project;
}

function sharedProject({ shared = [], config }: Scene, name: string): Project {
  const allowed = projectsWithIds(config, shared);
  const found = name ? projectsNamed(allowed, name) : allowed;
  if (found.length === 1) return found[0]!;
  const ids = allowed.map(({ id }) => id).join(", ");
  const choice = ids ? `it may only use ${ids}. Name one` : "it is mapped to no project";
  throw new Failure(`Cannot choose a project: this chat is shared, and ${choice}.`);
}

function sessionProject(scene: Scene): Project {
  const { session, config, places, now } = scene;
  const ids = new Set([...session.get(LOADED), ...activeProjects(scene).map(({ id }) => id)]);
  const pinned = ids.size || session.id ? [] : readPin(places, now)?.projects ?? [];
  const projects = projectsWithIds(config, [...ids, ...pinned.map(({ id }) => id)]);
  if (projects.length === 1) return projects[0]!;
  throw new Failure(
    projects.length
      ? `Cannot choose a project: several were loaded (${
        projects.map(({ id }) => id).join(", ")
      })` +
        ". Run `ctxhook handoff PROJECT` for each one that was worked on."
      : config.size
      ? "Cannot choose a project: no project is active. Name one, as in `ctxhook handoff PROJECT`" +
        " (`ctxhook ctx` lists them), or pass --repo for the work folder's own handoff."
      : config.problems[0],
  );
}

async function repoTarget({ config, places, shared }: Scene): Promise<Target> {
  if (shared) throw new Failure("Cannot use --repo: this chat is shared. Name its project.");
  const { sessionContext, problems } = await loadSessionContext(config.settings, places.work);
  // Falling back on the default name would be a guess.
  const refused = [...problems, ...config.problems].find((text) => text.includes("handoffFile"));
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
export async function chooseTarget(scene: Scene, name: string, repo: boolean): Promise<Target> {
  const { config, places, shared } = scene;
  if (repo && name) throw new Failure(`Cannot use both "${name}" and --repo. Leave one out.`);
  const unmapped = !name && !shared && !config.size && !config.problems.length;
  if (repo || unmapped) return await repoTarget(scene);
  const project = shared
    ? sharedProject(scene, name)
    : name
    ? findProject(config, name)
    : sessionProject(scene);
  const path = handoffPath(project);
  if (!path) {
    throw new Failure(
      `Cannot find the handoff of "${project.id}": it has no folder. Set "folder" in its mapping.`,
    );
  }
  return { root: places.vault!, path, project };
}
