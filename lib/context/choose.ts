import { findProject, projectsNamed } from "../config/find_project.ts";
import type { Project } from "../config/types.ts";
import { Failure } from "../platform/failure.ts";
import type { Scene } from "../session/scene.ts";

/** What follows `/ctx`, as words. Quotes keep a name together, and a phone makes -- a dash. */
export function readChoice(text: string): { words: string[]; clear: boolean } {
  const all = [...text.slice(0, 2000).matchAll(/"([^"]+)"|[^\s,]+/g)].map(([word, quoted]) =>
    quoted ?? word
  );
  const words = all.filter((word) => !/^(?:--|—)clear$/.test(word));
  return { words, clear: words.length < all.length };
}

/** The projects that the words name. Throws if one names none, or one that this chat may not see. */
export function chosenProjects({ config, shared }: Scene, words: string[]): Project[] {
  const allowed = shared?.map((id) => config.project(id)!);
  // Unquoted, a name such as `DevX Team` arrives as two words.
  const whole = words.length > 1
    ? projectsNamed(allowed ?? config.projects(), words.join(" "))
    : [];
  const found = whole.length === 1 ? whole : words.map((word) => {
    const project = allowed ? projectsNamed(allowed, word)[0] : findProject(config, word);
    if (project) return project;
    throw new Failure(
      'Cannot load that project in a shared chat. Use a chat listed in "ownerChats".',
    );
  });
  return [...new Map(found.map((project) => [project.id, project])).values()];
}
