import { join } from "@std/path";
import { Failure } from "../platform/failure.ts";
import { realPath } from "../platform/files.ts";
import { isHomeOrAbove, isInside } from "../platform/paths.ts";
import type { Places } from "../platform/places.ts";
import { surveyVault } from "../projects/assemble.ts";
import { type FolderContents, isContextNote, lookInto } from "./folder_contents.ts";

/** Where programs that publish a vault as a website keep its notes. */
const PUBLISHED_FOLDERS = ["content", "notes", "src/site/notes"];

/** A repository with fewer notes than this has a README and the like, and is no vault. */
const FEW_NOTES = 5;

function isTooWide(folder: string, { home }: Places): boolean {
  const realHome = home && realPath(home);
  return isHomeOrAbove(folder, realHome);
}

/** A cloned repository could link a folder to anything, so a link is never taken. */
function holdsVault(folder: string): boolean {
  return realPath(folder) === folder && lookInto(folder).hasVaultNotes;
}

function publishedVault(root: string): string | undefined {
  return PUBLISHED_FOLDERS.map((folder) => join(root, folder)).find(holdsVault);
}

/** The Obsidian vault below a folder, if most of the folder's notes are in such vaults. */
function vaultBelow(root: string, { notes, vaults }: FolderContents): string | undefined {
  const outer = vaults.filter((vault) => !vaults.some((other) => vault.startsWith(`${other}/`)));
  const inVaults = notes.filter((note) => outer.some((vault) => note.startsWith(`${vault}/`)));
  if (inVaults.length <= notes.length / 2) return undefined;
  if (outer.length === 1) return join(root, outer[0]!);
  throw new Failure({
    code: "several-vaults",
    message: `Cannot choose between the vaults in ${root}: ${outer.sort().join(", ")}.`,
    fix: "Run init in one of them, or pass --vault DIR.",
  });
}

/** The default vault, if there is one. One that has gone missing is never replaced on a guess. */
function defaultVault({ vault, vaultProblem }: Places): string | undefined {
  if (!vaultProblem) return vault;
  const fix = `${vaultProblem.fix} To start a new vault, pass --vault DIR.`;
  throw new Failure({ ...vaultProblem, fix });
}

/** The vault for a code project: the notes that it holds, else the default, else none. */
function vaultForCode(places: Places, contents: FolderContents): string | undefined {
  const { launch, work, vault } = places;
  if (launch !== work && holdsVault(launch)) return launch;
  if (vault || places.vaultProblem) return defaultVault(places);
  if (contents.vaults.length === 1) return join(work, contents.vaults[0]!);
  const published = publishedVault(work);
  if (published) return published;
  if (launch === work) {
    // Deeper down, such a note is more likely an example or a test's fixture.
    const isNearTop = (path: string): boolean => path.split("/").length <= 3;
    return contents.notes.filter(isContextNote).some(isNearTop) ? work : undefined;
  }
  const here = lookInto(launch);
  return !here.isCode && here.notes.length >= FEW_NOTES ? launch : undefined;
}

/**
 * The vault that `init` sets up, or undefined in a code project whose owner has none. `named`
 * says that the user chose `places.vault`. Otherwise a vault elsewhere is only the default, and a
 * folder of notes here takes its place.
 */
export async function chooseVault(
  places: Places,
  named: boolean,
  global: boolean,
): Promise<string | undefined> {
  const { vault, vaultProblem, launch, work, repository } = places;
  const inner = join(work, "vault");
  if (vault && (named || !places.outside || vault === inner)) return vault;
  if (isTooWide(launch, places)) {
    if (vault || vaultProblem) return defaultVault(places);
    throw new Failure({
      code: "vault-too-wide",
      message: `Cannot take all of ${launch} for a vault.`,
      fix: "Run init in the folder that holds your notes, or in an empty one for a starter " +
        "vault, or pass --vault DIR.",
    });
  }
  if (holdsVault(inner)) return inner;
  const contents = lookInto(work);
  if (contents.isCode) return vaultForCode(places, contents);
  const below = vaultBelow(work, contents) ??
    (contents.hasManifest ? publishedVault(work) : undefined);
  if (below) return below;
  if (contents.hasVaultNotes || (await surveyVault(work)).projects.length) return work;
  const notes = contents.notes.length;
  if (vaultProblem && notes < FEW_NOTES || vault && (repository || global)) {
    return defaultVault(places);
  }
  return repository && notes && notes < FEW_NOTES ? undefined : work;
}

/** The folder whose own settings are wired: the one in which sessions will be launched. */
export function chooseFolder(places: Places, vault: string | undefined, byFlag: boolean): string {
  const { launch, work, repository } = places;
  if (!vault) return work;
  if (isInside(vault, launch) || isTooWide(launch, places)) return vault;
  if (!isInside(work, vault)) return byFlag ? vault : work;
  // From above, a session finds `vault/` by itself, and any other vault only as the default.
  const isDefault = (places.vault ?? vault) === vault;
  return vault === join(work, "vault") || repository && isDefault ? work : vault;
}
