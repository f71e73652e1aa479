// From the words that someone typed to the projects that they mean. No answer and no error here
// names a project that the session may not know of.

import type { Config } from "../config/fields.ts";
import { describeProblem, Failure } from "../platform/failure.ts";
import type { Catalog } from "../projects/catalog.ts";
import { projectsNamed } from "../projects/find.ts";
import type { Project } from "../projects/project.ts";
import { count } from "../text/format.ts";
import { nearest } from "../text/nearest.ts";
import type { Reader } from "./reader.ts";

export interface Finder {
  catalog: Catalog;
  config: Config;
  reader: Reader;
}

/** The projects that the word could mean, of those that the session may know of. */
export function knownAs({ catalog, reader }: Finder, word: string): Project[] {
  const exact = catalog.project(word);
  if (exact && !exact.finished && reader.knows(exact)) return [exact];
  let projects = catalog.all();
  // Asking about a project reads files, so only those that fit are asked about.
  for (;;) {
    const found = projectsNamed(projects, word);
    const known = found.filter((project) => reader.knows(project));
    if (known.length || !found.length) return known;
    projects = projects.filter((project) => !found.includes(project));
  }
}

function whatHelps({ config, reader }: Finder, word: string): string {
  if (reader.isShared) return 'A shared chat has only the project that lists it in "channels".';
  const [open, withheld] = [reader.projects("chosen"), reader.withheld];
  const close = nearest(word, open.flatMap(({ id, label }) => [id, label]));
  const fix = close
    ? `Did you mean "${projectsNamed(open, close)[0]!.id}"?`
    : config.problems[0]
    ? describeProblem(config.problems[0])
    : open.length
    ? "Run `ctxhook ctx` to list them."
    : "Run `ctxhook ctx --add PATH` to make a note or a folder one.";
  return withheld ? `${fix} ${withheldLine(withheld)}` : fix;
}

export function withheldLine(withheld: number): string {
  return `Only the user's own /ctx opens the ${count(withheld, "private project")}.`;
}

/** The one project that a word means. Throws otherwise. */
export function findProject(finder: Finder, word: string): Project {
  const found = knownAs(finder, word);
  if (found.length === 1) return found[0]!;
  if (found.length) {
    const ids = found.slice(0, 8).map(({ id }) => id).join(", ");
    const message = `Cannot choose a project: "${word}" fits ${ids}.`;
    throw new Failure({ code: "project-ambiguous", message, fix: "Name one." });
  }
  const message = `Cannot find the project "${word}".`;
  throw new Failure({ code: "project-unknown", message, fix: whatHelps(finder, word) });
}

/** The projects that the words name. If the user named them, that opens them. */
export function namedProjects(finder: Finder, words: string[]): Project[] {
  // Unquoted, a name such as `DevX Team` arrives as two words.
  const whole = words.length > 1 ? knownAs(finder, words.join(" ")) : [];
  const found = whole.length === 1 ? whole : words.map((word) => findProject(finder, word));
  const projects = [...new Set(found)];
  if (finder.reader.isUser) finder.reader.choose(projects.map(({ id }) => id));
  return projects;
}

/** The projects that a report covers: those that the words name, else all that may be shown. */
export function reportedProjects(finder: Finder, words: string[], withFinished = false): Project[] {
  const { catalog, reader } = finder;
  const mayShow = (project: Project): boolean => reader.mayShow(project);
  if (!words.length) return (withFinished ? catalog.all() : catalog.projects()).filter(mayShow);
  const projects = namedProjects(finder, words);
  const closed = projects.find((project) => !mayShow(project));
  if (!closed) return projects;
  const message = `Cannot show "${closed.id}": it loads by ctx alone.`;
  throw new Failure({ code: "project-private", message, fix: "Load it first." });
}
