import { findProject, projectsNamed } from "../projects/find.ts";
import type { Project } from "../config/types.ts";
import { Failure } from "../platform/failure.ts";
import type { Context } from "./context.ts";

/** What follows `/ctx`, as words. Quotes keep a name together, and a phone makes -- a dash. */
export function readChoice(text: string): { words: string[]; clear: boolean } {
  const all = [...text.slice(0, 2000).matchAll(/"([^"]+)"|[^\s,]+/g)].map(([word, quoted]) =>
    quoted ?? word
  );
  const words = all.filter((word) => !/^(?:--|—)clear$/.test(word));
  return { words, clear: words.length < all.length };
}

/** The projects that the words name. Throws if one names none, or one that this chat may not see. */
export function chosenProjects({ config, catalog, shared }: Context, words: string[]): Project[] {
  const allowed = shared?.map((id) => catalog.project(id)!);
  // Unquoted, a name such as `DevX Team` arrives as two words.
  const whole = words.length > 1
    ? projectsNamed(allowed ?? catalog.projects(), words.join(" "))
    : [];
  const found = whole.length === 1 ? whole : words.map((word) => {
    const project = allowed ? projectsNamed(allowed, word)[0] : findProject(catalog, config, word);
    if (project) return project;
    throw new Failure(
      'Cannot load that project in a shared chat. Use a chat listed in "ownerChats".',
    );
  });
  return [...new Map(found.map((project) => [project.id, project])).values()];
}
