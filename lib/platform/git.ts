import { dirname, join, resolve } from "@std/path";
import type { Deadline } from "./deadline.ts";
import { readText, realPath, stat } from "./files.ts";
import { type Outcome, runProgram } from "./programs.ts";
import { GIT_SETTINGS, readVariable } from "./sandbox.ts";

export interface Repository {
  /** The top of the working tree. */
  root: string;
  /** Holds this working tree's HEAD and index. */
  gitDir: string;
  /** Holds the refs and config; differs from `gitDir` in a linked worktree. */
  commonDir: string;
}

/** The folder and each one above it, nearest first. */
export function ancestors(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestors(parent)];
}

/** Finds the repository around a folder from its files alone, since running git costs 5 ms. */
export function findRepository(folders: string[]): Repository | undefined {
  for (const root of folders) {
    const dotGit = join(root, ".git");
    const info = stat(dotGit);
    // Git passes over a folder that has no HEAD, and a sandbox may mount such a one.
    if (info?.isDirectory && stat(join(dotGit, "HEAD"))) {
      return { root, gitDir: dotGit, commonDir: dotGit };
    }
    const target = info?.isFile && readText(dotGit)?.match(/^gitdir: *(.+)/)?.[1];
    const gitDir = target && realPath(resolve(root, target));
    // The sandbox will open this folder, so it has to be a git directory.
    if (!gitDir || !stat(join(gitDir, "HEAD"))) continue;
    const common = realPath(resolve(gitDir, readText(join(gitDir, "commondir"))?.trim() ?? "."));
    return { root, gitDir, commonDir: common && stat(join(common, "objects")) ? common : gitDir };
  }
}

/** A repository's config can name programs. With these, git runs none and writes nothing. */
const CAUTION = [
  "--no-optional-locks",
  ...["core.fsmonitor=", "core.hooksPath=/dev/null", "log.showSignature=false"]
    .flatMap((setting) => ["-c", setting]),
];

/** A partial clone would fetch what it lacks, by a command of its own choosing. */
const NO_FETCHING = { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none" };

/** Of the settings in the environment, only these are passed on, as others could name programs. */
function safeDirectories(): string[] {
  const total = Math.min(Number(readVariable("GIT_CONFIG_COUNT")) || 0, GIT_SETTINGS);
  return Array.from(
    { length: total },
    (_, at) =>
      readVariable(`GIT_CONFIG_KEY_${at}`)?.toLowerCase() === "safe.directory"
        ? ["-c", `safe.directory=${readVariable(`GIT_CONFIG_VALUE_${at}`) ?? ""}`]
        : [],
  ).flat();
}

export function gitArguments(root: string, args: string[]): string[] {
  return ["-C", root, ...CAUTION, ...safeDirectories(), ...args];
}

export function runGit({ root }: Repository, args: string[], deadline: Deadline): Promise<Outcome> {
  return runProgram("git", gitArguments(root, args), deadline(), NO_FETCHING);
}

/** What git printed, or undefined if it failed. */
export async function askGit(
  repository: Repository,
  args: string[],
  deadline: Deadline,
): Promise<string | undefined> {
  const outcome = await runGit(repository, args, deadline);
  return typeof outcome === "string" || outcome.code ? undefined : outcome.out;
}

/** LFS is always off: it is set up outside the repository, and writes into it. */
export function statusArguments(filters: Iterable<string> = []): string[] {
  const blanks = ["filter.lfs", ...filters].flatMap((filter) =>
    ["clean=", "process=", "required=false"].flatMap((key) => ["-c", `${filter}.${key}`])
  );
  // Looking inside a submodule would run that repository's filters.
  const status = ["status", "--porcelain", "--branch", "--ignore-submodules=dirty"];
  return [...blanks, "-c", "core.quotePath=false", ...status];
}

/** `git status --porcelain --branch`, with the repository's filters switched off. */
export async function gitStatus(
  repository: Repository,
  deadline: Deadline,
  flags: string[] = [],
): Promise<Outcome> {
  const filters = new Set<string>();
  const { root, gitDir, commonDir } = repository;
  // Nearly no repository has a filter, and asking git for them would double the wait.
  const clues = [
    join(commonDir, "config"),
    join(gitDir, "config.worktree"),
    join(root, ".gitattributes"),
  ];
  if (clues.some((file) => /filter|include/i.test(readText(file) ?? ""))) {
    const listed = await runGit(repository, ["config", "--name-only", "-z", "--list"], deadline);
    if (typeof listed === "string" || listed.code) return listed;
    for (const key of listed.out.split("\0")) {
      if (key.startsWith("filter.")) filters.add(key.slice(0, key.lastIndexOf(".")));
    }
  }
  if (/[=\ufffd]/.test([...filters].join())) {
    return { code: 1, out: "", err: "the name of one of its filters cannot be switched off" };
  }
  return runGit(repository, [...statusArguments(filters), ...flags], deadline);
}
