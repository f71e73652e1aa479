// From what the index knows, the config and the identities to the projects.

import { join } from "@std/path";
import type { Mapping, Settings } from "../config/fields.ts";
import { readConfig } from "../config/read_config.ts";
import { Index, livePaths, type Rows } from "../index/open_index.ts";
import { isNoteName } from "../index/walk.ts";
import { locateNote, readNote, respeller, whyMissing } from "../notes/file.ts";
import { isSetAside, namesItsFolder } from "../notes/names.ts";
import { parseNote } from "../notes/note.ts";
import { traitsOf } from "../notes/traits.ts";
import { NO_DEADLINE } from "../platform/deadline.ts";
import type { Problem } from "../platform/failure.ts";
import { stat } from "../platform/files.ts";
import { isInside, lastPart, parentPath } from "../platform/paths.ts";
import { remembering } from "../text/collections.ts";
import type { LeftBehind } from "./catalog.ts";
import { describeProjects, type FoundProject } from "./discovery/describe.ts";
import { discover, type Survey, type Weighed } from "./discovery/discover.ts";
import { attachHandoffs } from "./handoffs.ts";
import { followMoves, type Identity, identityOf, markedNote, newIds } from "./identity.ts";
import { hasPlace, matchMappings, toProject, withPaths } from "./mappings.ts";
import { followPath, type Project } from "./project.ts";

/** Where a link leads cannot be looked at, so only its name can tell a note or a folder. */
function linksOut(vault: string, links: string[]): string[] {
  return links.filter((path) => !isSetAside(path) && !/\.(?!md$)[a-z\d]{1,5}$/i.test(path))
    .filter((path) => whyMissing(vault, path))
    .map((path) => isNoteName(path) ? path : `${path}/`);
}

export function surveyOf(vault: string, rows?: Rows): Survey {
  const traits = rows?.notes.traits() ?? {};
  const { evicted = [], links = [] } = rows?.listing ?? {};
  const searched = rows ? livePaths(rows.notes) : [];
  return {
    vault,
    searched,
    paths: [...searched, ...rows?.unindexed ?? [], ...evicted, ...linksOut(vault, links)],
    traits,
    complete: !!rows?.listing?.complete,
    traitsOfMain: remembering((path) => {
      const file = locateNote(vault, path);
      const text = typeof file === "string" ? undefined : readNote(file, 64 << 10);
      return text === undefined ? {} : traitsOf(parseNote(path, text), true);
    }),
  };
}

/** Ignoring a project leaves those inside it. Ignoring any other folder drops all that is in it. */
function withoutIgnored(found: Weighed[], ignored: string[]): Weighed[] {
  const folders = ignored.filter((path) => !found.some((each) => each.path === path));
  return found.filter(({ path }) =>
    !ignored.includes(path) && !folders.some((folder) => isInside(folder, path, "/"))
  );
}

/** What the config says about projects. */
export interface ProjectConfig {
  mappings: Mapping[];
  settings: Pick<Settings, "discover" | "ignore">;
}

export interface Assembly {
  /** The mapped projects in the config's order, then those that were only found. */
  projects: Project[];
  identities: Identity[];
  leftBehind: LeftBehind[];
}

/** The config's mappings and ignored paths, spelled as on disk and following what has moved. */
function followConfig(
  { vault }: Survey,
  { mappings, settings }: ProjectConfig,
  known: Identity[],
): { mappings: Mapping[]; ignored: string[] } {
  const respell = respeller(vault);
  const moved = known.filter(({ former, gone }) => former.length && !gone);
  const follow = (given: string, id = ""): string => {
    const path = respell(given);
    // Another note may have taken the old path, but a mapping stays with its own project.
    const movers = stat(join(vault, path)) ? moved.filter((each) => each.id === id) : moved;
    return movers.map((each) => followPath(each, path)).find((now) =>
      now !== path && stat(join(vault, now))
    ) ?? path;
  };
  // `ctx --link` wrote such a mapping for a project that is gone, and not for what has taken its place.
  const isStale = ({ id, path: _, dirs, remotes: __, ...rest }: Mapping): boolean =>
    !!dirs && !Object.keys(rest).length && known.some((each) => each.id === id && each.gone);
  return {
    mappings: mappings.filter((mapping) => !isStale(mapping)).map((mapping) =>
      withPaths(mapping, (path) => follow(path, mapping.id))
    ),
    ignored: settings.ignore.map((path) => follow(path)),
  };
}

/** Renaming or deleting a private project's main note does not open it. */
function keepPrivate({ vault, paths }: Survey, project: Project, was: Identity): void {
  const note = markedNote(vault, paths, was);
  if (note) Object.assign(project, { note, context: [...new Set([...project.context, note])] });
  else if (note === null && !(project.note && namesItsFolder(project.note))) {
    Object.assign(project, { note: null, lostMark: true });
  }
}

/** The vault's projects: those that discovery finds or that were known, with the mappings on top. */
export function assembleProjects(
  survey: Survey,
  config: ProjectConfig,
  before: Identity[],
): Assembly {
  const { vault } = survey;
  const { discover: discovers, ignore } = config.settings;
  const known = survey.complete ? followMoves(vault, before, survey.traits) : before;
  const { mappings, ignored } = followConfig(survey, config, known);
  const here = known.filter(({ gone }) => !gone);
  const added = new Map(mappings.flatMap(({ path, note }) => path ? [[path, note]] : []));
  const standing = mappings.filter((mapping) => !mapping.path && hasPlace(mapping)).map(({ id }) =>
    id
  );
  const weighed = discover(
    survey,
    added,
    discovers ? here.filter(({ id }) => !standing.includes(id)) : [],
  )
    .filter(({ isProject, finished }) => isProject || finished);
  const wanted = new Set(discovers ? withoutIgnored(weighed, ignored) : []);
  const chosen = weighed.filter((each) => wanted.has(each) || added.has(each.path));
  const byPath = new Map(here.map((identity) => [identity.path, identity]));
  // A note that gains a folder beside it is still the same project.
  const identityAt = ({ path, note }: Pick<Project, "path" | "note">): Identity | undefined =>
    byPath.get(path!) ?? byPath.get(note!);
  // A finished project takes no keyword or id from one that goes on.
  const groups = [false, true].map((finished) =>
    describeProjects(survey, chosen.filter((each) => each.finished === finished))
  );
  const idsFor = (
    wanted: (each: FoundProject) => boolean,
    taken: string[],
  ): Map<string, string> => {
    const ids = new Map<string, string>();
    for (const group of groups.map((each) => each.filter(wanted))) {
      for (const each of group) {
        const id = identityAt(each)?.id;
        if (id && !taken.includes(id)) ids.set(each.path, id);
      }
      const used = [...taken, ...known.map(({ id }) => id), ...ids.values()];
      newIds(group.filter(({ path }) => !ids.has(path)), used).forEach((id, path) =>
        ids.set(path, id)
      );
    }
    return ids;
  };
  const found = groups.flat();
  const pairs = matchMappings(mappings, found, idsFor(() => true, []));
  const paired = new Set(pairs.values());
  const ids = idsFor((each) => !paired.has(each), mappings.map(({ id }) => id));
  // A mapping that only added to a found project goes when that project does.
  const stands = (mapping: Mapping): boolean =>
    pairs.has(mapping) || hasPlace(mapping) ||
    !known.some(({ id }) => id === mapping.id.toLowerCase());
  const claims = [
    ...mappings.filter(stands).map((mapping) => ({
      mapping,
      project: toProject(mapping, pairs.get(mapping)),
    })),
    ...found.filter((each) => !paired.has(each))
      .map((each) => ({ project: toProject({ id: ids.get(each.path)! }, each) })),
  ].map((claim) => ({ ...claim, had: identityAt(claim.project)?.handoff }));
  const isPrivateNote = (path: string | null): boolean =>
    !!path && !!survey.traitsOfMain(path).private;
  const all = claims.map(({ project }) => project);
  for (const project of all) {
    const { path } = project;
    project.present = !!path && !!stat(join(vault, path));
    const was = identityAt(project);
    project.former = was?.former ?? [];
    if (was?.private && project.present && !isPrivateNote(project.note)) {
      keepPrivate(survey, project, was);
    }
    project.finished ||= project.former.length > 0 && parentPath(path!).split("/").some(isSetAside);
  }
  const placed = all.filter(({ present }) => present);
  const renewed = new Set(placed.flatMap((project) => [project.id, identityAt(project)?.id]));
  const others = known.filter(({ id }) => !renewed.has(id));

  const loose = attachHandoffs(survey, claims, others.flatMap(({ handoff }) => handoff ?? []));
  return {
    projects: all.filter(({ id, path }) =>
      !ignore.includes(id) && !(path && ignored.includes(path))
    ),
    identities: [
      ...placed.map((each) => identityOf(vault, each, !!each.lostMark || isPrivateNote(each.note))),
      ...others,
    ],
    leftBehind: loose.flatMap((handoff) => {
      const owner = others.find((each) => each.handoff === handoff);
      const note = `${parentPath(parentPath(parentPath(handoff))) || "."}/${
        lastPart(parentPath(handoff))
      }.md`;
      // One whose note is merely ignored, or no project, has lost nothing.
      if (owner ? !owner.gone : stat(join(vault, note))) return [];
      return { handoff, private: !!owner?.private || isPrivateNote(handoff) };
    }),
  };
}

export interface FoundProjects {
  /** The projects that the vault has with `discover` on. */
  projects: Project[];
  /** Those of them that no mapping is about, which is what turning `discover` on adds. */
  unmapped: Project[];
  /** What iCloud has evicted of the projects' notes, and folders that link out of the vault. */
  problems: Problem[];
}

/** What discovery makes of the vault, whatever the config says of it. It stores no project. */
export function findProjects(vault: string, rows: Rows, config?: ProjectConfig): FoundProjects {
  const { mappings = [], settings: { ignore = [] } = {} } = config ?? {};
  const survey = surveyOf(vault, rows);
  const projects = assembleProjects(survey, { mappings, settings: { discover: true, ignore } }, [])
    .projects.filter(({ finished }) => !finished);
  const paths = [
    ...projects.flatMap(({ path, context, handoff }) =>
      [path ?? [], context, handoff ?? []].flat()
    ),
    ...linksOut(vault, rows.listing?.links ?? []).map((path) => path.replace(/\/$/, ""))
      .filter((path) => !ignore.includes(path)),
  ];
  const problems = paths.flatMap((path) => path && whyMissing(vault, path) || []);
  return {
    projects,
    unmapped: projects.filter(({ id }) => !mappings.some((mapping) => mapping.id === id)),
    problems: [...new Map(problems.map((problem) => [problem.message, problem])).values()],
  };
}

/** Likewise for a folder that may not become a vault. Its index is never stored. */
export function surveyVault(vault: string, config?: ProjectConfig): Promise<FoundProjects> {
  const settings = readConfig(undefined).settings.recall;
  return new Index({ vault, settings, discover: true }, { deadline: NO_DEADLINE })
    .use((rows) => findProjects(vault, rows, config));
}
