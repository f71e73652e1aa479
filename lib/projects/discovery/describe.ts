import { basename } from "@std/path";
import { CONTEXT_NOTE, type Project } from "../../config/types.ts";
import { tally } from "../tally.ts";
import { type Folder, noteCalled } from "./folders.ts";
import { nameProject, type Naming, squeeze } from "./naming.ts";
import type { NoteFacts } from "./note_facts.ts";
import type { ProjectCandidate } from "./signs.ts";

/** What the vault says of a project, before it has an id or a mapping. */
export type FoundProject =
  & Pick<Project, "name" | "keywords" | "context" | "signals" | "priority" | "loadChildren">
  & Pick<Project, "folder" | "note" | "repos">
  & Pick<Naming, "base" | "qualified">
  & { path: string };

/** The projects around each one, outermost first. */
function parentsOf(projects: ProjectCandidate[]): Map<ProjectCandidate, ProjectCandidate[]> {
  const byPath = new Map(projects.map((project) => [project.path, project]));
  return new Map(projects.map((project) => {
    const parts = project.path ? project.path.split("/") : [];
    return [
      project,
      parts.flatMap((_, depth) => byPath.get(parts.slice(0, depth).join("/")) ?? []),
    ];
  }));
}

function contextNote({ folder }: ProjectCandidate): string | undefined {
  return folder && noteCalled(folder, CONTEXT_NOTE);
}

/** Signals lie beside a `_context.md`, or in a subfolder that is no project, such as `Stats`. */
function signalsIn(folder: Folder, projects: Set<string>): string | undefined {
  return [folder, ...folder.folders.filter(({ path }) => !projects.has(path))]
    .flatMap((each) => noteCalled(each, "signals.md") ?? [])[0];
}

/** A word that two projects claim loads neither, unless it is the name of just one of them. */
function ownKeywords(namings: Naming[]): (naming: Naming) => string[] {
  const claims = tally(namings.flatMap(({ words }) => words).map(squeeze));
  const named = tally(namings.map(({ base }) => squeeze(base)));
  return ({ base, qualified, words }) => {
    const twin = named(squeeze(base)) > 1 && qualified !== base;
    const own = words.filter((word) =>
      claims(squeeze(word)) === 1 || squeeze(word) === squeeze(base) && !twin
    );
    return twin ? [qualified.toLowerCase(), ...own] : own;
  };
}

/** Gives the projects their names, keywords, notes and priorities. */
export function describeProjects(
  vault: string,
  projects: ProjectCandidate[],
  factsOf: (path: string) => NoteFacts,
): FoundProject[] {
  const parents = parentsOf(projects);
  const paths = new Set(projects.map(({ path }) => path));
  const heights = new Map<ProjectCandidate, number>();
  for (const around of parents.values()) {
    around.forEach((parent, depth) =>
      heights.set(parent, Math.max(heights.get(parent) ?? 0, around.length - depth))
    );
  }
  // Leaves tie, so that a prompt about two of them loads both, and each outranks its parents.
  const top = Math.max(0, ...heights.values()) + 1;
  const namings = projects.map(({ path, note, facts }) =>
    nameProject(path || basename(vault), note, facts)
  );
  const keywordsOf = ownKeywords(namings);
  const named = tally(namings.map(({ base }) => squeeze(base)));

  return projects.map((project, at) => {
    const { path, folder, note, facts } = project;
    const naming = namings[at]!;
    const { base, qualified, name } = naming;
    const inherited = parents.get(project)!.filter(contextNote);
    const signals = [...inherited, project].filter(contextNote)
      .flatMap((each) => signalsIn(each.folder!, paths) ?? [])
      .findLast((path) => !factsOf(path).private);
    const height = heights.get(project) ?? 0;
    return {
      path,
      base,
      qualified,
      name: name === base && named(squeeze(base)) > 1 ? qualified : name,
      keywords: keywordsOf(naming),
      context: [...inherited.filter(({ facts }) => !facts.private), project]
        .flatMap(({ note }) => note ?? []),
      signals: signals ?? null,
      priority: top - height,
      // At the root, this would walk the whole vault on a prompt.
      loadChildren: height > 0 && path !== "" && !!contextNote(project),
      folder: folder ? path : null,
      note: note ?? null,
      repos: facts.repos ?? [],
    };
  });
}
