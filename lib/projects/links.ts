import { join, resolve } from "@std/path";
import type { Project } from "../config/types.ts";
import { readHead } from "../platform/git_folder.ts";
import { expandHome, isInside } from "../platform/paths.ts";
import type { Places } from "../vault/places.ts";
import { matchesGlob } from "../text/glob.ts";

function best(projects: Project[], rank: (project: Project) => number): Project[] {
  const top = Math.max(...projects.map(rank));
  return projects.filter((project) => rank(project) === top);
}

/** The projects that `branches`, else `dirs`, choose for a session launched here. */
export function linkedProjects(linked: Project[], places: Places): Project[] {
  const { launch, launchAsGiven, work, checkout, repository, home, vault, outside } = places;
  const spellings = [launch, launchAsGiven, join(checkout, launch.slice(work.length))];
  // The length of the nearest of a project's dirs around the launch folder, or 0.
  const nearness = ({ dirs }: Project): number =>
    Math.max(
      0,
      ...dirs.map((dir) => resolve(vault!, expandHome(dir, home)))
        .filter((dir) => spellings.some((folder) => isInside(dir, folder))).map((dir) =>
          dir.length
        ),
    );
  const projects = linked.filter(({ auto }) => auto);
  const branch = repository && readHead(repository).branch;
  const onBranch = projects.filter((project) =>
    branch && project.branches.some((glob) => matchesGlob(glob, branch)) &&
    (!outside || nearness(project))
  );
  const chosen = onBranch.length ? onBranch : best(projects.filter(nearness), nearness);
  return best(chosen, ({ priority }) => priority);
}
