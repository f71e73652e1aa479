import { join } from "@std/path";
import type { Deadline } from "./deadline.ts";
import { readText } from "./files.ts";
import type { Repository } from "./git_folder.ts";
import { type Outcome, runProgram } from "./run_program.ts";

/** A repository's config can name programs. With these, git runs none and writes nothing. */
const CAUTION = [
  "--no-optional-locks",
  ...["core.fsmonitor=", "core.hooksPath=/dev/null", "log.showSignature=false"]
    .flatMap((setting) => ["-c", setting]),
];

/** A partial clone would fetch what it lacks, by a command of its own choosing. */
const NO_FETCHING = { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none" };

export function gitArguments(root: string, args: string[]): string[] {
  return ["-C", root, ...CAUTION, ...args];
}

export function runGit({ root }: Repository, args: string[], deadline: Deadline): Promise<Outcome> {
  return runProgram("git", gitArguments(root, args), deadline(), NO_FETCHING);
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
