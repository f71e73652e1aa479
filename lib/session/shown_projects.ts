import type { Project } from "../config/types.ts";
import { Failure } from "../platform/failure.ts";
import { chosenProjects } from "./choose.ts";
import type { Context } from "./context.ts";

/** The projects that a report covers: those that the words name, else all that may be shown. */
export function shownProjects(ctx: Context, words: string[]): Project[] {
  const mayShow = (project: Project): boolean => ctx.policy.mayShowProject(project);
  if (!words.length) return ctx.catalog.projects().filter(mayShow);
  const projects = chosenProjects(ctx, words);
  const closed = projects.find((project) => !mayShow(project));
  if (!closed) return projects;
  throw new Failure({
    code: "project-private",
    message: `Cannot show "${closed.id}": only the user's own ctx opens it.`,
    fix: `Load it first, with ${ctx.host.skillPrefix}ctx ${closed.id} in a session.`,
  });
}
