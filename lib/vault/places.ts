import { basename, dirname, join, resolve } from "@std/path";
import { Failure } from "../platform/failure.ts";
import { readText, realPath, stat } from "../platform/files.ts";
import { ancestors, findRepository, type Repository } from "../platform/git_folder.ts";
import type { Env } from "../platform/io.ts";
import { expandHome, isInside } from "../platform/paths.ts";
import {
  defaultVaultFile,
  homeFolder,
  stateRoot,
  vaultStateFolder,
} from "../platform/state_folder.ts";

export const CONFIG_NAMES = ["ctxhook.jsonc", "ctxhook.json"];
const MARKERS = [".obsidian", ".clawvault.json"];

/** The folders of one call. All but `launchAsGiven` and the state's are real paths. */
export interface Places {
  launch: string;
  launchAsGiven: string;
  /** The launch folder, widened to its git root. */
  work: string;
  repository?: Repository;
  /** For a linked worktree, the checkout that it was made from; otherwise `work`. */
  checkout: string;
  vault?: string;
  /** The vault is neither in nor around the work folder, so less of it may show. */
  outside: boolean;
  home?: string;
  stateRoot: string;
  /** This vault's part of the state folder. */
  state: string;
}

/** Finds the three places. `chosen` is a vault that a flag or the session named. */
export function findPlaces(env: Env, launchAsGiven: string, chosen?: string): Places {
  const home = homeFolder(env);
  const root = stateRoot(env);
  const launch = realPath(launchAsGiven) ?? resolve(launchAsGiven);
  const folders = ancestors(launch);
  const repository = findRepository(folders);
  const work = repository?.root ?? launch;
  const checkout = repository && basename(repository.commonDir) === ".git"
    ? dirname(repository.commonDir)
    : work;
  const named = chosen ?? env("CTXHOOK_VAULT");
  const vault = named
    ? namedVault(expandHome(named, home))
    : nearestVault(folders, work, checkout) ?? recordedVault(root);
  const outside = vault !== undefined &&
    ![work, checkout].some((folder) =>
      isInside(vault, folder) || isInside(folder, vault) && folder !== dirname(folder)
    );
  const state = vaultStateFolder(root, vault);
  return {
    launch,
    launchAsGiven,
    work,
    repository,
    checkout,
    vault,
    outside,
    home,
    stateRoot: root,
    state,
  };
}

function namedVault(path: string): string {
  const vault = realPath(path);
  const fix = "Point --vault or CTXHOOK_VAULT at the folder that holds your notes.";
  if (!vault || !stat(vault)?.isDirectory) {
    throw new Failure(`Cannot use the vault ${path}: there is no such folder. ${fix}`);
  }
  if (vault === dirname(vault)) throw new Failure(`Cannot use the whole disk as a vault. ${fix}`);
  return vault;
}

function nearestVault(folders: string[], work: string, checkout: string): string | undefined {
  const inner = join(work, "vault");
  const candidates = folders.slice(0, -1);
  candidates.splice(candidates.indexOf(work) + 1, 0, inner);
  if (checkout !== work) candidates.push(checkout);
  for (const names of [CONFIG_NAMES, MARKERS]) {
    for (const folder of candidates) {
      if (!names.some((name) => stat(join(folder, name)))) continue;
      // A cloned repository could link its `vault` to anything.
      if (folder !== inner || realPath(inner) === inner) return folder;
    }
  }
}

function recordedVault(root: string): string | undefined {
  const recorded = readText(defaultVaultFile(root));
  const vault = recorded && realPath(recorded);
  return vault && vault !== dirname(vault) ? vault : undefined;
}

/** The folders that a command may read. */
export function readable({ work, vault, repository }: Places): string[] {
  return [work, vault, repository?.gitDir, repository?.commonDir].filter((path) =>
    path !== undefined
  );
}
