import { join, resolve } from "@std/path";
import { remoteKey } from "../notes/remote_key.ts";
import { readText } from "../platform/files.ts";
import type { Repository } from "../platform/git.ts";
import { expandHome, isInside } from "../platform/paths.ts";
import type { Places } from "../platform/places.ts";
import { readHead } from "../platform/refs.ts";
import { lazy } from "../text/collections.ts";
import { matchesGlob } from "../text/glob.ts";
import type { Project } from "./project.ts";

/** The projects with the highest rank, if that is above `least`. */
function best(projects: Project[], rank: (project: Project) => number, least = 0): Project[] {
  const top = Math.max(...projects.map(rank));
  return top > least ? projects.filter((project) => rank(project) === top) : [];
}

/** The length of the nearest of these folders around the launch folder, or 0. */
function nearness(folders: string[], places: Places): number {
  const { launch, launchAsGiven, work, checkout, home, vault } = places;
  const spellings = [launch, launchAsGiven, join(checkout, launch.slice(work.length))];
  const around = folders.map((folder) => resolve(vault!, expandHome(folder, home)))
    .filter((folder) => spellings.some((spelling) => isInside(folder, spelling)));
  return Math.max(0, ...around.map(({ length }) => length));
}

export function remotesOf({ commonDir }: Repository): string[] {
  const config = readText(join(commonDir, "config")) ?? "";
  return config.split(/^\s*\[/m).filter((section) => section.startsWith("remote "))
    .flatMap((section) => remoteKey(section.match(/^\s*url\s*=\s*"?([^"\s]+)/m)?.[1] ?? "") ?? []);
}

/** The projects whose main note names this work folder, a folder in it, or one of its remotes. */
function namedInNotes(projects: Project[], places: Places): Project[] {
  const { work, checkout, repository, vault, home } = places;
  const naming = projects.filter(({ repos }) => repos.length);
  // A note about the vault's own repository must not claim every session in the vault.
  if (
    !naming.length || work === home || isInside(vault!, work) && (work === vault || !repository)
  ) {
    return [];
  }
  const remotes = repository ? remotesOf(repository) : [];
  // A folder above the repository, such as ~/code, says only where the code is kept.
  const least = Math.min(work.length, checkout.length, places.launchAsGiven.length);
  return best(naming, ({ repos }) => {
    const near = nearness(repos.filter((repo) => /^(?:[~/]|\w:)/.test(repo)), places);
    return near >= least ? near : repos.some((repo) => remotes.includes(repo)) ? least : 0;
  });
}

/**
 * The projects that claim a session launched here: by `branches`, else `dirs` and `remotes`, else what their main
 * notes say. If there are several, none may load, and they are offered.
 */
export function linkedProjects(linked: Project[], places: Places): Project[] {
  const remotes = lazy(() => places.repository ? remotesOf(places.repository) : []);
  const near = (project: Project): number =>
    nearness(project.dirs, places) ||
    +project.remotes.some((address) => remotes().includes(remoteKey(address) ?? "")) *
      places.checkout.length;
  const branch = places.repository && readHead(places.repository).branch;
  const onBranch = linked.filter((project) =>
    branch && project.branches.some((glob) => matchesGlob(glob, branch)) &&
    (!places.outside || near(project) || namedInNotes([project], places).length)
  );
  const configured = onBranch.length ? onBranch : best(linked, near);
  return configured.length
    ? best(configured, ({ priority }) => priority, -Infinity)
    : namedInNotes(linked, places);
}
