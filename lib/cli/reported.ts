// Which projects `status`, `log` and `recall` are about.

import { needConfig } from "../call/open.ts";
import { loadSessionContext } from "../config/read_config.ts";
import type { Context } from "../journal/context.ts";
import { stat } from "../platform/files.ts";
import { type Project, workFolderProject } from "../projects/project.ts";
import { reportedProjects } from "../reader/names.ts";
import { type View, withView } from "../reader/view.ts";

/** With no vault, the work folder is the one project, if it is a repository or has a handoff. */
export async function loneProject(
  { places, config, reader }: Context,
): Promise<Project | undefined> {
  if (places.vault || places.vaultProblem || reader.isShared) return undefined;
  const { sessionContext } = await loadSessionContext(config.settings, places.work);
  const project = workFolderProject(places, sessionContext.handoffFile);
  return places.repository || stat(project.handoff!) ? project : undefined;
}

/** Runs a report on the projects that the words name. With no vault, it gets no view. */
export async function withReported<T>(
  ctx: Context,
  words: string[],
  withFinished: boolean,
  report: (projects: Project[], view?: View) => T | Promise<T>,
): Promise<T> {
  const lone = await loneProject(ctx);
  if (lone && ["", lone.name].includes(words.join(" "))) return report([lone]);
  needConfig(ctx);
  const projects = reportedProjects(ctx, words, withFinished);
  return withView(ctx, (view) => report(projects, view));
}
