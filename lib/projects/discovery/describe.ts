import { basename } from "@std/path";
import {
  CONTEXT_NOTE,
  isFinishedState,
  isGroupFolder,
  isMainNoteName,
  mainNoteRank,
  nameKey,
  namesProjects,
  noteName,
  pageName,
  plainName,
} from "../../notes/names.ts";
import type { Traits } from "../../notes/traits.ts";
import { parentPath } from "../../platform/paths.ts";
import { tally } from "../../text/collections.ts";
import { clip, oneLine } from "../../text/format.ts";
import type { Project } from "../project.ts";
import type { Survey, Weighed } from "./discover.ts";
import { type Folder, noteCalled } from "./folders.ts";
import type { ProjectCandidate } from "./signs.ts";

/** What a project may be called. */
export interface Naming {
  /** Its folder's or file's name, without the numbering. */
  base: string;
  /** Two clients may each have a "Website", so this puts the folder above in front. */
  qualified: string;
  name: string;
  /** In lower case, and each spelling once. Other projects may claim the same. */
  words: string[];
}

/** `1.`, `20.03`, `007`, a date or a timestamp. A year alone stays: it tells two projects apart. */
const NUMBERING =
  /^(?:\d{4}-\d\d(?:-\d\d)?|\d{6,14}|0\d+|\d{1,2}(?:\.\d+)?|\d{3}(?=\.| -))[ .)—–-]+(?=.*\p{L})/u;
const KIND = "project context|context|project|projekt|projet|proyecto|projeto|client|effort";
const PART = "(?:project )?(?:context|overview|index|readme|moc|hub|status)";
const DECORATION = new RegExp(`^(?:${KIND}|${PART}) ?(?::| [—–-]) |[ :—–-]+${PART}$`, "gi");
const EMPTY_TITLE =
  /^(?:context|notes|untitled|background|goals?|tasks|todo|draft|old|new|current (?:state|status|focus)|project \w+ (?:status|overview)|claude md|[\d\s]*)$/;

export function tidy(text: string): string {
  return oneLine(text.normalize("NFC").replace(/[^\p{L}\p{M}\p{N}&+#.,:'’/()—–-]|\ufe0f/gu, " "));
}

/** The form in which two spellings of a keyword are one. */
export function squeeze(word: string): string {
  return word.toLowerCase().replace(/[\s_-]+/g, "");
}

export function baseName(fileName: string): string {
  const name = tidy(fileName).replace(NUMBERING, "").replace(/^project [—–-] /i, "");
  return name || oneLine(fileName);
}

/** The names that a path gives a project: its own, and its own after that of the folder above. */
export function projectNames(path: string): { base: string; qualified: string } {
  const base = baseName(pageName(path));
  const above = parentPath(path).split("/").findLast((name) => !namesProjects(plainName(name)));
  return { base, qualified: `${baseName(above ?? "")} ${base}`.trim() };
}

function saysNothing(text: string): boolean {
  const plain = plainName(text);
  return EMPTY_TITLE.test(plain) || isMainNoteName(plain);
}

/** "Newsletter (Dev Notes)" and "Content / Social" hold two names; "Blog: plans for May", one. */
function namesIn(title: string): string[] {
  const isRemark = (part: string): boolean =>
    /^\p{Ll}/u.test(part) || saysNothing(part) || /^q?[\d\s/-]*$/i.test(part) ||
    [isGroupFolder, isFinishedState].some((test) => test(plainName(part)));
  return title.split(/: | [—–-] /)[0]!.split(/ \/ |[()]/).map((part) => part.trim())
    .filter((part, index) => !index || !isRemark(part));
}

/**
 * The title of `Apollo Demo Script` or `Network Overview`, which only stands in for a main note, is
 * not Apollo's name.
 */
function speaksForProject(note: string | undefined, path: string): boolean {
  const [name, own] = [note ?? path, path].map((each) => plainName(noteName(each)));
  return name === own || isMainNoteName(name!) ||
    mainNoteRank(name!) >= 0 && nameKey(name!).includes(nameKey(own!));
}

export function nameProject(path: string, note: string | undefined, facts: Traits): Naming {
  const { base, qualified } = projectNames(path);
  const { title: given = "", aliases = [] } = facts;
  const bare = tidy(given).replace(NUMBERING, "").replace(DECORATION, "");
  const title = facts.template || saysNothing(bare) || !speaksForProject(note, path) ? "" : bare;
  const spaced = base.replaceAll("-", " ");
  // Of "Acme - Website", "Acme" is only a part, which routing weighs and other projects may share.
  const isPart = (name: string): boolean => /^ [—–-] /.test(base.split(name)[1] ?? "");
  const titles = namesIn(title).filter((name) => !isPart(name));
  const words = [spaced, spaced.replace(/^project | project$/i, ""), ...titles, ...aliases]
    .map((word) => tidy(word).toLowerCase())
    .filter((word) => /\p{L}/u.test(word) && word.length > 1 && word.length < 60);
  const short = title.length > 40 ? title.split(/: | [—–-] | \(/)[0]! : title;
  return {
    base,
    qualified,
    name: clip(short && short.length <= 60 ? short : base, 60),
    words: [...new Map(words.map((word) => [squeeze(word), word])).values()],
  };
}

/** What the vault says of a project, before it has an id or a mapping. */
export type FoundProject =
  & Pick<Project, "name" | "keywords" | "context" | "signals" | "priority" | "loadChildren">
  & Pick<Project, "folder" | "note" | "repos" | "finished">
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
  { vault, traitsOfMain }: Survey,
  projects: Weighed[],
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
      .findLast((path) => !traitsOfMain(path).private);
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
      finished: project.finished,
    };
  });
}
