import type { Project } from "../config/fields.ts";
import { Failure } from "../platform/failure.ts";
import { projectsWithIds } from "../projects/catalog.ts";
import { findProject, projectsNamed } from "../projects/find.ts";
import type { Context } from "./context.ts";

export const EDITS = ["add", "ignore", "link"] as const;

/** What `ctx` is asked to do. With none of these, it lists the projects. */
export interface CtxRequest {
  /** The names of the projects to load. */
  words: string[];
  clear: boolean;
  /** A change to the config, and the path or project that it is about. */
  edit?: { action: typeof EDITS[number]; subject: string };
}

/** Reads what follows `/ctx`. Quotes keep a name together, and a phone makes -- a dash. */
export function readChoice(text: string): CtxRequest {
  const all = [...text.slice(0, 2000).matchAll(/"([^"]+)"|[^\s,]+/g)]
    .map(([word, quoted]) => quoted ?? word);
  const flag = (name: string): boolean => all.includes(`--${name}`) || all.includes(`—${name}`);
  const words = all.filter((word) => !/^(?:--|—)(?:clear|add|ignore|link)$/.test(word));
  const action = EDITS.find(flag);
  return action
    ? { words: [], clear: flag("clear"), edit: { action, subject: words.join(" ") } }
    : { words, clear: flag("clear") };
}

/** The projects that the words name. Throws if one names none, or one that this chat may not see. */
export function chosenProjects(
  { config, catalog, policy, channelProjects }: Context,
  words: string[],
): Project[] {
  const allowed = policy.isShared
    ? projectsWithIds(catalog, channelProjects).filter((each) => policy.mayLoad(each, "chosen"))
    : undefined;
  // Unquoted, a name such as `DevX Team` arrives as two words.
  const whole = words.length > 1
    ? projectsNamed(allowed ?? catalog.projects(), words.join(" "))
    : [];
  const found = whole.length === 1 ? whole : words.map((word) => {
    const project = allowed ? projectsNamed(allowed, word)[0] : findProject(catalog, config, word);
    if (project) return project;
    throw new Failure({
      code: "shared-chat",
      message: "Cannot load that project in a shared chat.",
      fix: 'Use a chat listed in "ownerChats".',
    });
  });
  return [...new Map(found.map((project) => [project.id, project])).values()];
}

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
