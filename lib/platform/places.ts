import { basename, dirname, join, resolve } from "@std/path";
import { shortHash } from "../text/hash.ts";
import { Failure, type Problem, reason } from "./failure.ts";
import { listFolder, readText, realPath, stat } from "./files.ts";
import { ancestors, findRepository, type Repository } from "./git.ts";
import type { Env } from "./io.ts";
import { expandHome, isHomeOrAbove, isInside, isNetworkShare } from "./paths.ts";

export function homeFolder(env: Env): string | undefined {
  return Deno.build.os === "windows" ? env("USERPROFILE") ?? env("HOME") : env("HOME");
}

/** The state folder. Its last part is the version of the formats inside. */
export function stateRoot(env: Env, os: string = Deno.build.os): string {
  const chosen = env("CTXHOOK_STATE_DIR");
  if (chosen) return resolve(chosen, "v1");
  const base = env(os === "windows" ? "LOCALAPPDATA" : "XDG_STATE_HOME");
  if (base) return resolve(base, "ctxhook/v1");
  const home = homeFolder(env);
  if (!home) {
    throw new Failure({
      code: "state-folder-unknown",
      message: "Cannot find a state folder.",
      fix: "Set HOME or CTXHOOK_STATE_DIR.",
    });
  }
  return resolve(
    home,
    os === "darwin" ? "Library/Application Support" : ".local/state",
    "ctxhook/v1",
  );
}

export function vaultsFolder(root: string): string {
  return join(root, "vaults");
}

export function vaultStateFolder(root: string, vault: string | undefined): string {
  return join(vaultsFolder(root), vault ? shortHash(vault) : "none");
}

/** Holds the path of the vault that `init` recorded, and nothing else. */
export function defaultVaultFile(root: string): string {
  return join(root, "default-vault");
}

export function stateUnwritable(root: string, error: unknown): Problem {
  return {
    code: "state-unwritable",
    message: `Cannot write the state folder ${root}: ${reason(error)}.`,
    fix: "Make it writable, or set CTXHOOK_STATE_DIR.",
  };
}

export const CONFIG_NAMES = ["ctxhook.jsonc", "ctxhook.json"];
const MARKERS = [".obsidian", ".clawvault.json"];

/** The folders of one call. All but `launchAsGiven`, `home` and the state's are real paths. */
export interface Places {
  /** Where the session was launched, or the same subfolder of a worktree that it entered since. */
  launch: string;
  launchAsGiven: string;
  /** The launch folder, widened to the root of its repository. */
  work: string;
  /** The working tree that the session is in now. It is never the home folder or one above it. */
  repository?: Repository;
  /** For a linked worktree, the checkout that it was made from; otherwise `work`. */
  checkout: string;
  vault?: string;
  /** Why there is no `vault` although there should be one. Nothing may be saved in its place. */
  vaultProblem?: Problem;
  /** The session was launched neither in the vault nor in a repository that contains it. */
  outside: boolean;
  home?: string;
  stateRoot: string;
  /** This vault's part of the state folder. */
  state: string;
}

type FoundVault = Pick<Places, "vault" | "vaultProblem">;

/**
 * Finds the work folder, the vault and the state folder. `chosen` is a vault that a flag or the
 * session named, and `cwd` is where the agent is now. Throws if a named vault cannot be used.
 */
export function findPlaces(env: Env, launch: string, chosen?: string, cwd?: string): Places {
  const places = findPlacesLeniently(env, launch, chosen, cwd);
  const named = chosen ?? env("CTXHOOK_VAULT");
  if (named && places.vaultProblem) throw new Failure(places.vaultProblem);
  return places;
}

/** Likewise for a hook, which goes on without a vault that cannot be used. */
export function findPlacesLeniently(
  env: Env,
  launchAsGiven: string,
  chosen?: string,
  cwd: string = launchAsGiven,
): Places {
  const home = homeFolder(env);
  const root = stateRoot(env);
  const realHome = home && realPath(home);
  const isTooWide = (folder: string): boolean => isHomeOrAbove(folder, realHome);
  const repositoryAround = (folder: string): Repository | undefined =>
    findRepository(ancestors(folder).filter((each) => !isTooWide(each)));

  const launch = realPath(launchAsGiven) ?? resolve(launchAsGiven);
  const repository = repositoryAround(launch);
  const work = repository?.root ?? launch;
  const main = repository && basename(repository.commonDir) === ".git" &&
    dirname(repository.commonDir);
  const checkout = main && !isTooWide(main) ? main : work;

  const named = chosen ?? env("CTXHOOK_VAULT");
  const { vault, vaultProblem } = named
    ? namedVault(expandHome(named, home))
    : nearestVault(launch, work, checkout) ?? defaultVault(root, launch);
  const outside = vault !== undefined &&
    ![launch, checkout].some((folder) => isInside(vault, folder)) &&
    !(repository && [work, checkout].some((folder) => isInside(folder, vault)));

  // The vault stays that of the launch, so that a session keeps its state in another worktree.
  const current = repository && cwd !== launchAsGiven && repositoryAround(realPath(cwd) ?? cwd);
  const entered = current && current.commonDir === repository.commonDir ? current : repository;
  return {
    launch: entered ? entered.root + launch.slice(work.length) : launch,
    launchAsGiven,
    work: entered?.root ?? work,
    repository: entered,
    checkout,
    vault,
    vaultProblem,
    outside,
    home,
    stateRoot: root,
    state: vaultStateFolder(root, vault),
  };
}

function onNetworkShare(path: string): FoundVault {
  return {
    vaultProblem: {
      code: "network-share",
      message: `Cannot read ${path}: it is on a network share. On Windows, ctxhook's sandbox ` +
        "covers only local drives, and mapping the share to a drive letter does not help.",
      fix: "Keep the vault on a local drive, and sync it with the share.",
    },
  };
}

function openVaultFolder(path: string, whenMissing: Omit<Problem, "code">): FoundVault {
  const vault = realPath(path);
  // The real path of a mapped drive is that of its share.
  if (isNetworkShare(vault ?? path)) return onNetworkShare(path);
  if (!vault || !stat(vault)?.isDirectory) {
    return { vaultProblem: { code: "vault-missing", ...whenMissing } };
  }
  if (vault !== dirname(vault)) return { vault };
  const message = "Cannot use the whole disk as a vault.";
  return { vaultProblem: { code: "vault-too-wide", message, fix: whenMissing.fix } };
}

function namedVault(path: string): FoundVault {
  return openVaultFolder(path, {
    message: `Cannot use the vault ${path}: there is no such folder.`,
    fix: "Point --vault or CTXHOOK_VAULT at the folder that holds your notes.",
  });
}

function nearestVault(launch: string, work: string, checkout: string): FoundVault | undefined {
  const inner = join(work, "vault");
  const candidates = ancestors(launch).slice(0, -1);
  candidates.splice(candidates.indexOf(work) + 1, 0, inner);
  if (checkout !== work) candidates.push(checkout);
  for (const names of [CONFIG_NAMES, MARKERS]) {
    for (const folder of candidates) {
      if (!names.some((name) => stat(join(folder, name)))) continue;
      // A cloned repository could link its `vault` to anything.
      if (folder !== inner || realPath(inner) === inner) return { vault: folder };
    }
  }
}

/** The vault that `init` recorded, if it recorded one. */
function defaultVault(root: string, launch: string): FoundVault {
  const path = readText(defaultVaultFile(root));
  if (!path) return isNetworkShare(launch) ? onNetworkShare(launch) : {};
  const whenMissing = {
    message: `Cannot find your vault at ${path}: it has moved, or its disk is not mounted.`,
    fix: "Mount it, or run `ctxhook init --global` in its new place.",
  };
  const found = openVaultFolder(path, whenMissing);
  // A disk that is not mounted can leave an empty folder behind.
  const isEmpty = found.vault && !stat(join(path, CONFIG_NAMES[0]!)) && !listFolder(path).length;
  return isEmpty ? { vaultProblem: { code: "vault-missing", ...whenMissing } } : found;
}

/** The repository that holds the vault, if there is one. */
export function vaultRepository({ vault, outside, repository }: Places): Repository | undefined {
  return !vault ? undefined : outside ? findRepository([vault]) : repository;
}

/** The folders that a command may read. */
export function readable({ work, checkout, vault, repository }: Places): string[] {
  return [work, checkout, vault, repository?.gitDir, repository?.commonDir].filter((path) =>
    path !== undefined
  );
}
