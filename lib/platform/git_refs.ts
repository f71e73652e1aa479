import { join } from "@std/path";
import { readText } from "./files.ts";
import { readHead, type Repository } from "./git_folder.ts";

/** The branch and its commit, from the files alone. A branch with no commits has none. */
export function readPosition(repository: Repository): { branch?: string; commit?: string } {
  const head = readHead(repository);
  if (!head.branch || head.branch.includes("..")) return head;
  const ref = `refs/heads/${head.branch}`;
  let commit = readText(join(repository.commonDir, ref))?.trim();
  if (!commit) {
    const packed = readText(join(repository.commonDir, "packed-refs")) ?? "";
    const end = packed.indexOf(` ${ref}\n`);
    commit = end < 0 ? "" : packed.slice(packed.lastIndexOf("\n", end) + 1, end);
  }
  return /^[\da-f]{40,64}$/.test(commit) ? { ...head, commit } : head;
}
