// Git's refs, read from its files, since running git costs 5 ms and a prompt may run nothing.

import { join } from "@std/path";
import { attempt, readText } from "./files.ts";
import type { Repository } from "./git.ts";

const BRANCHES = "refs/heads/";

/** A ref's value in one table of a reftable stack. It is "" if the table deletes the ref. */
function refInTable(bytes: Uint8Array, wanted: string): string | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const isSha256 = bytes[4] === 2 && bytes[25] === 0x32;
  const idSize = isSha256 ? 32 : 20;
  let at = bytes[4] === 2 ? 28 : 24;
  const take = (size: number): number[] => [...bytes.subarray(at, at += size)];
  const varint = (): number => {
    let value = bytes[at]! & 127;
    while (bytes[at++]! & 128) value = (value + 1) * 128 + (bytes[at]! & 127);
    return value;
  };
  const decode = (text: number[]): string => new TextDecoder().decode(Uint8Array.from(text));
  // A block of refs begins with "r" and its length, and ends with a table of offsets.
  for (let start = 0; bytes[at] === 0x72; start = at) {
    const end = start + (view.getUint32(at) & 0xffffff);
    const recordsEnd = end - 2 - 3 * view.getUint16(end - 2);
    if (recordsEnd <= at) return undefined;
    let name: number[] = [];
    for (at += 4; at < recordsEnd;) {
      const [shared, sizeAndType] = [varint(), varint()];
      name = [...name.slice(0, shared), ...take(sizeAndType >>> 3)];
      varint();
      const type = sizeAndType & 7;
      const value = take(type === 3 ? varint() : type * idSize);
      if (decode(name) !== wanted) continue;
      if (type === 3) return `ref: ${decode(value)}`;
      return value.slice(0, idSize).map((byte) => byte.toString(16).padStart(2, "0")).join("");
    }
    for (at = end; bytes[at] === 0;) at++;
  }
}

/** A commit's id, `ref: ` and another ref's name, or "" if the git folder has no such ref. */
function readRef(folder: string, name: string): string {
  if (name.includes("..")) return "";
  const loose = readText(join(folder, name))?.trim();
  // With a reftable, the file HEAD is only there for older programs to find.
  if (loose && loose !== `ref: ${BRANCHES}.invalid`) return loose;
  const tables = readText(join(folder, "reftable", "tables.list"))?.match(/^[\w.-]+$/gm) ?? [];
  for (const table of tables.reverse()) {
    const file = join(folder, "reftable", table);
    const value = attempt(() => refInTable(Deno.readFileSync(file), name));
    if (value !== undefined) return value;
  }
  const packed = readText(join(folder, "packed-refs")) ?? "";
  const end = packed.indexOf(` ${name}\n`);
  return end < 0 ? "" : packed.slice(packed.lastIndexOf("\n", end) + 1, end);
}

function asCommit(value: string): string | undefined {
  return /^[\da-f]{40,64}$/.test(value) ? value : undefined;
}

/** What HEAD names: a branch, or a commit when detached. */
export function readHead(
  { gitDir }: Pick<Repository, "gitDir">,
): { branch?: string; commit?: string } {
  const head = readRef(gitDir, "HEAD");
  const prefix = `ref: ${BRANCHES}`;
  return head.startsWith(prefix)
    ? { branch: head.slice(prefix.length) }
    : { commit: asCommit(head) };
}

/** The branch and its commit. A branch with no commits has none. */
export function readPosition(repository: Repository): { branch?: string; commit?: string } {
  const { branch, commit } = readHead(repository);
  return { branch, commit: branch ? tipsOf(repository, branch, [BRANCHES])[0] : commit };
}

/** The commits that a branch is at, here and then on the remote. None if there is no such branch. */
export function tipsOf(
  { commonDir }: Repository,
  branch: string,
  prefixes = [BRANCHES, "refs/remotes/origin/"],
): string[] {
  return prefixes.flatMap((prefix) => asCommit(readRef(commonDir, prefix + branch)) ?? []);
}

/** The remote's default branch, else main or master, else the one that the main checkout is on. */
export function defaultBranch(repository: Repository): string | undefined {
  const stated = readRef(repository.commonDir, "refs/remotes/origin/HEAD").split("/origin/")[1];
  return [stated, "main", "master"].find((name) => name && tipsOf(repository, name).length) ??
    readHead({ gitDir: repository.commonDir }).branch;
}

/** The branch that is being worked on, which a rebase has only left for a while. */
export function workBranch(repository: Repository | undefined): string | undefined {
  if (!repository) return undefined;
  const rebased = (folder: string): string =>
    readText(join(repository.gitDir, folder, "head-name")) ?? "";
  return readHead(repository).branch ??
    /^refs\/heads\/(.+)/.exec(rebased("rebase-merge") || rebased("rebase-apply"))?.[1];
}
