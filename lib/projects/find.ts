import { Failure } from "../platform/failure.ts";
import { nearest } from "../text/nearest.ts";
import type { Config, Project } from "../config/types.ts";
import type { Catalog } from "./catalog.ts";

function plain(text: string): string {
  return text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f\s_-]+/g, "");
}

/** The projects that a word could mean: by id, else by name, else by a prefix of either. */
export function projectsNamed(projects: Project[], word: string, byPrefix = true): Project[] {
  const wanted = plain(word);
  const tests: ((project: Project) => boolean)[] = [
    ({ id }) => id === word,
    ({ id }) => plain(id) === wanted,
    ({ name, label }) => plain(name) === wanted || plain(label) === wanted,
    ({ id, name }) => byPrefix && (plain(id).startsWith(wanted) || plain(name).startsWith(wanted)),
  ];
  for (const test of wanted ? tests : []) {
    const found = projects.filter(test);
    if (found.length) return found;
  }
  return [];
}

/** The one project that the user means by an id, a name or a unique prefix. Throws otherwise. */
export function findProject(catalog: Catalog, config: Config, word: string): Project {
  const exact = catalog.project(word);
  if (exact) return exact;
  if (config.broken) throw new Failure(config.problems[0]!);
  const projects = catalog.projects();
  const found = projectsNamed(projects, word);
  if (found.length === 1) return found[0]!;
  const ids = found.slice(0, 8).map(({ id }) => id).join(", ");
  if (found.length) throw new Failure(`Cannot choose a project: "${word}" fits ${ids}. Name one.`);
  const close = nearest(word, projects.flatMap(({ id, label }) => [id, label]));
  const hint = close
    ? `Did you mean "${projectsNamed(projects, close)[0]!.id}"?`
    : config.problems[0] ??
      `Run \`ctxhook ${projects.length ? "ctx` to list them" : "init` to map your vault"}.`;
  throw new Failure(`Cannot find the project "${word}". ${hint}`);
}
