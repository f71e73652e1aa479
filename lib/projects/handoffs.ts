import { join } from "@std/path";
import type { Project } from "../config/fields.ts";
import { respeller, whyMissing } from "../notes/file.ts";
import { readText, stat } from "../platform/files.ts";
import { parentPath } from "../platform/paths.ts";
import { words } from "../text/words.ts";
import { slug } from "./ids.ts";
import { handoffBelow } from "./mappings.ts";

/** A project, and the handoff that its mapping alone would give it. */
export interface HandoffClaim {
  project: Project;
  mapped: string | null;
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
 * Sets each project's handoff. Two projects share one only if both list it in `context`. Otherwise
 * it stays with the one that its title names, and the others get files of their own.
 */
export function separateHandoffs(vault: string, claims: HandoffClaim[]): void {
  const exists = (path: string): boolean =>
    !!stat(join(vault, path)) || whyMissing(vault, path)?.code === "evicted";
  const rivalsFor = new Map<string, Project[]>();
  const fallbacks = new Map<Project, string>();
  const respell = respeller(vault);
  for (const claim of claims) {
    const { project } = claim;
    const usual = project.handoff && respell(project.handoff);
    const mapped = claim.mapped && respell(claim.mapped);
    if (usual === null) continue;
    const apart = handoffBelow(parentPath(mapped ?? usual), slug(project.id));
    // What was saved under the mapping alone stays in use when discovery is turned on.
    const earlier = mapped === null
      ? undefined
      : project.context.includes(mapped)
      ? mapped
      : [apart, mapped].find(exists);
    const wanted = project.handoff = earlier ?? usual;
    fallbacks.set(project, wanted === usual ? apart : usual);
    rivalsFor.set(wanted, [...rivalsFor.get(wanted) ?? [], project]);
  }
  for (const [path, rivals] of rivalsFor) {
    if (rivals.length < 2) continue;
    const kept = keepers(path, readText(join(vault, path)), rivals);
    for (const project of rivals) {
      if (!kept.includes(project)) project.handoff = fallbacks.get(project)!;
    }
  }
}
