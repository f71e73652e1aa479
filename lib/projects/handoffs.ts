import { join } from "@std/path";
import type { Mapping } from "../config/fields.ts";
import { respeller, whyMissing } from "../notes/file.ts";
import { HANDOFF_NOTE } from "../notes/names.ts";
import { readText, stat } from "../platform/files.ts";
import { parentPath } from "../platform/paths.ts";
import { words } from "../text/words.ts";
import type { Survey } from "./discovery/discover.ts";
import { leadsTo, slug } from "./identity.ts";
import { toProject } from "./mappings.ts";
import { handoffBelow, ownFolderOf, type Project } from "./project.ts";

/** A project, with what else bears on which handoff is its own. */
export interface HandoffClaim {
  project: Project;
  mapping?: Mapping;
  /** The handoff that it had when the projects were last looked for. */
  had?: string | null;
}

/** The project that a handoff's title names. "Acme" does not count where "Acme Labs" is named. */
function titled(text: string, projects: Project[]): Project | undefined {
  const title = ` ${words(text.match(/^# +(.+)/m)?.[1] ?? "").join(" ")} `;
  const fit = ({ id, name }: Project): number =>
    Math.max(
      ...[id, name].map((each) => words(each).join(" "))
        .map((each) => each && title.includes(` ${each} `) ? each.length : 0),
    );
  return projects.filter(fit).sort((a, b) => fit(b) - fit(a))[0];
}

/** Of several projects that would have one file, those that keep it. */
function keepers(path: string, text: string | undefined, rivals: Project[]): Project[] {
  const listing = rivals.filter(({ context }) => context.includes(path));
  if (listing.length) return listing;
  const atHome = rivals.filter(({ note, context }) =>
    note !== null && note === context.at(-1) && parentPath(note) === parentPath(path)
  );
  const named = text === undefined ? undefined : titled(text, rivals);
  // A file that exists is never left to nobody.
  const keeper = named ?? atHome[0] ?? (text === undefined ? undefined : rivals[0]);
  return keeper ? [keeper] : [];
}

/**
 * Sets each project's handoff, and returns the handoffs of single notes that no project has. A
 * project keeps the one that it had, else takes one that links to it, else the usual one. Two
 * share one only if both list it in `context`. `reserved` are those of projects that are gone.
 */
export function attachHandoffs(
  { vault, paths, traits }: Survey,
  claims: HandoffClaim[],
  reserved: string[],
): string[] {
  const exists = (path: string): boolean =>
    !!stat(join(vault, path)) || whyMissing(vault, path)?.code === "evicted";
  const apart = paths.filter((path) => path.endsWith(HANDOFF_NOTE) && ownFolderOf(path));
  const held = new Set(
    [...reserved, ...claims.map(({ had }) => had)].filter((path) => apart.includes(path!)),
  );
  const linksTo = (path: string, { note, path: own }: Project): boolean =>
    leadsTo(traits[path]?.memberOf, note ?? own);
  const rivalsFor = new Map<string, Project[]>();
  const fallbacks = new Map<Project, string>();
  const respell = respeller(vault);
  for (const { project, mapping, had } of claims) {
    if (mapping?.handoff || !project.handoff) continue;
    const usual = respell(project.handoff);
    const byMapping = mapping && toProject(mapping).handoff;
    const mapped = byMapping && respell(byMapping);
    const home = parentPath(ownFolderOf(usual) ? parentPath(ownFolderOf(usual)!) : mapped || usual);
    const own = handoffBelow(home, slug(project.id));
    // What was saved under the mapping alone stays in use when discovery is turned on.
    const earlier = mapped &&
      (project.context.includes(mapped) ? mapped : [own, mapped].find(exists));
    const followed = had && held.has(had) && !(project.folder !== null && exists(usual))
      ? had
      : !exists(usual) && apart.find((path) => !held.has(path) && linksTo(path, project));
    const isOthers = held.has(usual) ||
      apart.includes(usual) && !linksTo(usual, project) &&
        claims.some((other) => linksTo(usual, other.project));
    // A folder that ignores letter case must not take the id's spelling for the name's.
    const fresh = own.toLowerCase() === usual.toLowerCase()
      ? handoffBelow(home, `${slug(project.id)}-2`)
      : own;
    const wanted = project.handoff = earlier || followed || (isOthers ? fresh : usual);
    fallbacks.set(project, wanted === usual ? fresh : usual);
    rivalsFor.set(wanted, [...rivalsFor.get(wanted) ?? [], project]);
  }
  for (const [path, rivals] of rivalsFor) {
    if (rivals.length < 2) continue;
    const kept = keepers(path, readText(join(vault, path)), rivals);
    for (const project of rivals) {
      if (!kept.includes(project)) project.handoff = fallbacks.get(project)!;
    }
  }
  const attached = new Set(claims.map(({ project }) => project.handoff));
  return apart.filter((path) => !attached.has(path));
}
