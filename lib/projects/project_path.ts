// From what a user types to the note or folder that could be a project.

import { join, relative, resolve } from "@std/path";
import { refusePath, respeller, whyMissing } from "../notes/file.ts";
import { CONTEXT_NOTE, isMainNoteName, noteName, plainName } from "../notes/names.ts";
import { Failure } from "../platform/failure.ts";
import { realPath, stat } from "../platform/files.ts";
import { isInside, lastPart, parentPath, withSlashes } from "../platform/paths.ts";
import { baseName } from "./discovery/describe.ts";
import { foldersOf } from "./discovery/folders.ts";
import { typedKey } from "./find.ts";

/** The folders and notes whose name is this one, numbering aside; else those that hold it. */
export function pathsCalled(notes: string[], name: string): string[] {
  const wanted = typedKey(name.replace(/\.md$/i, ""));

  const holding = [...foldersOf(notes).keys(), ...notes]
    .filter((path) => wanted && typedKey(lastPart(path)).includes(wanted));
  const exact = holding.filter((path) =>
    [noteName(path), baseName(noteName(path))].some((each) => typedKey(each) === wanted)
  );
  return exact.length || wanted.length < 4 ? exact : holding;
}

/** The paths in the vault that `given` could be, from `cwd` or from the vault, spelled as on disk. */
export function vaultPaths(vault: string, cwd: string, given: string): string[] {
  return [cwd, vault].map((from) => resolve(from, given))
    .filter((full) => isInside(vault, full))
    .map((full) => withSlashes(relative(vault, full)))
    .flatMap((path) => [path, `${path}.md`]).map(respeller(vault));
}

/**
 * The vault path that `ctx --add` means by `given`, which is from `cwd` or from the vault and may
 * lack its `.md`. A README or the like stands for its folder. Throws if it can be no project.
 */
export function projectPath(vault: string, cwd: string, given: string): string {
  const refuse = (why: string): Failure =>
    new Failure({
      code: "not-a-project-path",
      message: `Cannot add "${given}": ${why}.`,
      fix: `Name a note or a folder in ${vault}.`,
    });
  const tried = vaultPaths(vault, cwd, given);
  if (!tried.length) throw refuse("it is outside the vault");
  const problem = tried.flatMap((path) => path && whyMissing(vault, path) || [])[0];
  if (problem) throw new Failure(problem);
  const real = tried.flatMap((path) => realPath(join(vault, path)) ?? [])[0];
  if (!real) throw refuse("there is no such note or folder");
  const path = withSlashes(relative(vault, real));
  if (!path) throw refuse("it is the vault itself");
  if (refusePath(path)) throw refuse(`it is ${refusePath(path)}`);
  if (stat(real)?.isDirectory) return path;
  if (!/\.md$/i.test(path)) throw refuse("it is not a Markdown note");
  const isMain = lastPart(path).toLowerCase() === CONTEXT_NOTE ||
    isMainNoteName(plainName(noteName(path)));
  return isMain && parentPath(path) || path;
}
