import { fold, words } from "../text/words.ts";
import type { Project } from "./project.ts";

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
  const [live, finished] = [false, true].map((wanted) =>
    projects.filter((each) => each.finished === wanted)
  );
  // A whole name counts before a part of one, and a project that goes on before a finished one.
  for (const some of wanted ? [tests.slice(0, 4), tests.slice(4)] : []) {
    for (const group of [live!, finished!]) {
      const found = some.map((test) => group.filter(test)).find(({ length }) => length);
      if (found) return found;
    }
  }
  return [];
}
