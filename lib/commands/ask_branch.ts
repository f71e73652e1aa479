import type { Repository } from "../platform/git_folder.ts";
import { runProgram } from "../platform/run_program.ts";

/** The branch of a repository whose refs only git can read. */
export async function askBranch({ root }: Repository): Promise<string | undefined> {
  const outcome = await runProgram(
    "git",
    ["-C", root, "symbolic-ref", "--short", "-q", "HEAD"],
    1000,
  );
  return typeof outcome === "string" ? undefined : outcome.out.trim();
}
