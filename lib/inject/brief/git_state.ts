import { join } from "@std/path";
import type { Context } from "../../journal/context.ts";
import type { Problem } from "../../platform/failure.ts";
import { listFolder, readText, stat } from "../../platform/files.ts";
import { gitStatus, type Repository, runGit } from "../../platform/git.ts";
import type { Outcome } from "../../platform/programs.ts";
import { readPosition } from "../../platform/refs.ts";
import { clip, count, oneLine } from "../../text/format.ts";
import { escapeFrames } from "../../text/frames.ts";
import { shortHash } from "../../text/hash.ts";
import { redact } from "../../text/secrets.ts";
import type { Occasion, Part } from "./part.ts";

const OPERATIONS: Record<string, string | undefined> = {
  "rebase-merge": "rebase",
  "rebase-apply": "rebase",
  MERGE_HEAD: "merge",
  CHERRY_PICK_HEAD: "cherry-pick",
  REVERT_HEAD: "revert",
  BISECT_LOG: "bisect",
};

function operationLines({ gitDir }: Repository): string[] {
  return listFolder(gitDir).filter(({ name }) => Object.hasOwn(OPERATIONS, name)).map(
    ({ name }) => {
      // `git am` uses the folder of a rebase, and marks it as its own.
      const operation = stat(join(gitDir, name, "applying")) ? "`git am`" : OPERATIONS[name];
      const branch = readText(join(gitDir, name, "head-name"))?.match(/^refs\/heads\/(.+)/)?.[1];
      return `A ${operation}${branch ? ` of ${branch}` : ""} is in progress.`;
    },
  );
}

/** From the first line of `git status --branch`, or from the files where git gave none. */
function branchLine(repository: Repository, header: string | undefined): string | undefined {
  if (header === undefined || header === "HEAD (no branch)") {
    const { branch, commit } = readPosition(repository);
    if (branch) return `Branch: ${branch}`;
    if (commit || header) {
      return `Branch: none (detached HEAD${commit ? ` at ${commit.slice(0, 7)}` : ""})`;
    }
    return undefined;
  }
  const unborn = header.match(/^(?:No commits yet|Initial commit) on (.+)/)?.[1];
  const [names = "", distance] = (unborn ?? header).split(" [");
  const [branch, upstream] = names.split("...");
  const counts = distance?.slice(0, -1).replace(/(ahead|behind) (\d+)/g, "$2 $1");
  const relation = unborn
    ? "no commits yet"
    : !upstream
    ? "no upstream"
    : counts === "gone"
    ? `its upstream ${upstream} is gone`
    : counts
    ? `${counts}; upstream ${upstream}`
    : `up to date with ${upstream}`;
  return `Branch: ${branch} (${relation})`;
}

function linesOf(outcome: Outcome | undefined): string[] | undefined {
  const worked = typeof outcome === "object" && !outcome.code;
  return worked ? outcome.out.split("\n").filter(Boolean) : undefined;
}

/** The paths in a line of `git status --porcelain`. A rename has two. */
function pathsIn(line: string): string[] {
  return line.slice(3).split(" -> ").map((path) => path.replace(/^"|"$/g, ""));
}

function gitProblem(root: string, outcome: Outcome): Problem {
  const problem = (why: string, fix: string): Problem => ({
    code: "git-failed",
    message: `Cannot read the state of ${root}: ${why}.`,
    fix,
  });
  if (outcome === "missing") {
    return problem("git is not on PATH", "Install it, or take it out of `brief`.");
  }
  if (outcome === "too slow") {
    return problem("git took too long", "Raise limits.hookMs to allow more time.");
  }
  return problem(clip(outcome.err.split("\n", 1)[0]!, 200), "Run `git status` there to see more.");
}

/** The branch, the uncommitted changes and the latest commits. */
export async function gitParts(ctx: Context, { settings: { commits } }: Occasion): Promise<Part[]> {
  const { repository } = ctx.places;
  if (!repository) return [];
  const format = ["--no-color", "--encoding=UTF-8", "--format=%h %s"];
  const [status, log] = await Promise.all([
    gitStatus(repository, ctx.deadline),
    commits ? runGit(repository, ["log", `-${commits}`, ...format], ctx.deadline) : undefined,
  ]);
  const [header, ...changes] = linesOf(status) ?? [];
  const branch = branchLine(repository, header?.slice(3));
  if (!branch) return [];
  if (!header) ctx.report(gitProblem(repository.root, status));
  const top = [branch, ...operationLines(repository)].map((line) => clip(oneLine(line), 240));
  const subjects = (linesOf(log) ?? []).map((line) => oneLine(redact(line.slice(0, 2000))));
  const files = changes.slice(0, ctx.config.settings.limits.statusLines)
    .filter((line) => pathsIn(line).every((path) => ctx.reader.label(join(repository.root, path))))
    .map((line) => line.slice(0, 3) + oneLine(line.slice(3)));
  const summary = changes.length
    ? `Uncommitted changes (${count(changes.length, "file")}):`
    : header
    ? "Working tree clean."
    : status === "too slow" && "Uncommitted changes: unknown, as git took too long.";
  function render(chars: number): string {
    const room = chars - top.join().length - 90;
    const width = Math.min(160, Math.max(60, room / (files.length + subjects.length) - 3 | 0));
    let left = room;
    const take = (lines: string[]): string[] =>
      lines.map((line) => `  ${clip(line, width)}`).filter((line) =>
        (left -= line.length + 1) >= 0
      );
    const [shown, recent] = [take(files), take(subjects)];
    const more = changes.length - shown.length;
    return escapeFrames(
      [
        ...top,
        summary,
        ...shown,
        more && shown.length && `  ... and ${more} more`,
        recent.length && "Recent commits:",
        ...recent,
      ].filter(Boolean).join("\n"),
    );
  }
  return [{ key: "git", stamp: shortHash(render(1e4)), render }];
}
