import type { Config, Project } from "../config/fields.ts";
import { describeProblem, Failure } from "../platform/failure.ts";
import { nearest } from "../text/nearest.ts";
import { fold, words } from "../text/words.ts";
import type { Catalog } from "./catalog.ts";

/** The form in which a typed name and a project's compare. */
export function typedKey(text: string): string {
  return fold(text).replace(/[\s_-]+/g, "");
}

/** Each run of a name's words, so that "job search" finds "AI Job Search 2027". */
function wordRuns(name: string): string[] {
  const all = words(name).slice(0, 12);
  return all.flatMap((_, from) =>
    all.slice(from).map((_, n) => all.slice(from, from + n + 1).join(""))
  );
}

/**
 * The projects that a word could mean: by id, name or path, else by a prefix, else by a keyword,
 * else by some words of the name.
 */
export function projectsNamed(projects: Project[], word: string, byPrefix = true): Project[] {
  const wanted = typedKey(word);
  const is = (text: string | null): boolean => text !== null && typedKey(text) === wanted;
  const tests: ((project: Project) => boolean)[] = [
    ({ id }) => id === word,
    ({ id }) => is(id),
    ({ name, label }) => is(name) || is(label),
    ({ path, note }) => is(path) || is(note),
    ({ id, name }) => byPrefix && [id, name].some((text) => typedKey(text).startsWith(wanted)),
    ({ keywords }) => byPrefix && keywords.some(is),
    ({ name }) => byPrefix && wanted.length > 2 && wordRuns(name).includes(wanted),
  ];
  for (const test of wanted ? tests : []) {
    const found = projects.filter(test);
    if (found.length) return found;
  }
  return [];
}

/** The one project that the user means by a word, as `projectsNamed` reads it. Throws otherwise. */
export function findProject(catalog: Catalog, config: Config, word: string): Project {
  const exact = catalog.project(word);
  if (exact) return exact;
  if (config.broken) throw new Failure(config.problems[0]!);
  const projects = catalog.projects();
  const found = projectsNamed(projects, word);
  if (found.length === 1) return found[0]!;
  if (found.length) {
    const ids = found.slice(0, 8).map(({ id }) => id).join(", ");
    const message = `Cannot choose a project: "${word}" fits ${ids}.`;
    throw new Failure({ code: "project-ambiguous", message, fix: "Name one." });
  }
  const open = projects.filter((project) => !project.private);
  const close = nearest(word, open.flatMap(({ id, label }) => [id, label]));
  const fix = close
    ? `Did you mean "${projectsNamed(open, close)[0]!.id}"?`
    : config.problems[0]
    ? describeProblem(config.problems[0])
    : projects.length
    ? "Run `ctxhook ctx` to list them."
    : "Run `ctxhook ctx --add PATH` to make a note or a folder one.";
  throw new Failure({
    code: "project-unknown",
    message: `Cannot find the project "${word}".`,
    fix,
  });
}
