import { dirname, join } from "@std/path";
import { Failure } from "../platform/failure.ts";
import { realPath, stat } from "../platform/files.ts";
import { isInside } from "../platform/paths.ts";
import type { Places } from "../vault/places.ts";
import { findProjectFolders } from "../projects/project_folders.ts";

const CODE_MARKERS = [
  ...["package.json", "deno.json", "Cargo.toml", "go.mod", "pyproject.toml", "setup.py"],
  ...["pom.xml", "build.gradle", "Gemfile", "composer.json", "CMakeLists.txt", "Makefile", "src"],
];

function isTooWide(folder: string, { home }: Places): boolean {
  return folder === dirname(folder) || folder === (home && realPath(home));
}

/**
 * The vault that `init` sets up. `named` says that the user chose `places.vault`; otherwise a
 * vault outside the work folder is only the default, which a new vault here takes the place of.
 */
export function chooseVault(places: Places, named: boolean, global: boolean): string {
  const { vault, launch, work, repository } = places;
  if (vault && (named || !places.outside)) return vault;
  if (isTooWide(launch, places)) {
    if (vault) return vault;
    throw new Failure(
      `Cannot take all of ${launch} for a vault. Run init in the folder that holds your notes, ` +
        "or in an empty one for a starter vault, or pass --vault DIR.",
    );
  }
  // A repository of dotfiles makes the home folder the work folder.
  const root = isTooWide(work, places) ? launch : work;
  const code = CODE_MARKERS.some((name) => stat(join(root, name)));
  // A code project keeps its notes in a subfolder, if it has any.
  const inner = join(root, "vault");
  const subfolders = [inner, ...code && launch !== root ? [launch] : []];
  const notes = subfolders.find((folder) =>
    realPath(folder) === folder && findProjectFolders(folder).length
  );
  if (notes) return notes;
  if (code && vault) return vault;
  if (findProjectFolders(root).length) return root;
  if (vault && (repository || global)) return vault;
  return code ? inner : root;
}

/** The folder whose own settings are wired: the one in which sessions will be launched. */
export function chooseFolder(places: Places, vault: string, byFlag: boolean): string {
  const { launch, work } = places;
  if (isInside(vault, launch) || isTooWide(launch, places)) return vault;
  if (byFlag && !isInside(work, vault)) return vault;
  return isTooWide(work, places) ? launch : work;
}
