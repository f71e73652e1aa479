import { basename, dirname, join } from "@std/path";
import { Failure } from "../platform/failure.ts";
import { attempt, pruneFolder, realPath, remove, stat, writeAll } from "../platform/files.ts";
import { digest } from "../text/hash.ts";
import { localTime } from "../vault/dates.ts";
import type { Version } from "./stored.ts";

const MAX_IN_STATE = 200;

/** A checkbox behind a backslash reads the same, but is no task to Obsidian or its plugins. */
export function withoutTasks(text: string): string {
  return text.replace(/^([ \t>]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+){1,9})(?=\[.\])/gm, "$1\\");
}

/** The name follows the content, so a write that was cut short is simply done again. */
function keep(folder: string, { text, at }: Version, mode: number): void {
  const time = localTime(at).replace(" ", "-").replaceAll(":", "");
  const path = join(folder, `${time}-${digest(text).slice(-6)}.md`);
  remove(path);
  const file = Deno.openSync(path, { write: true, createNew: true, mode });
  try {
    writeAll(file, withoutTasks(text));
    file.syncDataSync();
  } catch (error) {
    remove(path);
    throw error;
  } finally {
    file.close();
  }
}

function folderBeside(file: string, name: string): string {
  const folder = join(dirname(file), name);
  Deno.mkdirSync(folder, { recursive: true });
  if (realPath(folder) !== folder) throw new Failure(`${folder} is a link, and not a plain folder`);
  return folder;
}

/** Keeps the version of a project's handoff that is about to be replaced. */
export function keepBeside(file: string, version: Version): void {
  keep(folderBeside(file, "_sessions"), version, (stat(file)?.mode ?? 0o666) & 0o666);
}

/** Likewise for a work folder's handoff, without adding to its `git status`. */
export function keepInState(state: string, file: string, version: Version): void {
  const folder = join(state, "handoffs", `${basename(dirname(file))}-${digest(file)}`);
  const kept = attempt(() => {
    Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
    keep(folder, version, 0o600);
    pruneFolder(folder, MAX_IN_STATE);
    return true;
  });
  if (kept) return;
  // An agent's sandbox may allow the work folder only. This folder tells git to ignore it.
  const spare = folderBeside(file, ".handoff-history");
  attempt(() => Deno.writeTextFileSync(join(spare, ".gitignore"), "*\n", { createNew: true }));
  keep(spare, version, 0o600);
}

export function withTasks(text: string): string {
  return text.replace(/ \\(?=\[.\])/g, " ");
}

/** The folder of a project's history, from the handoff's path in the vault. */
export function historyFolder(path: string): string {
  const folder = path.split("/").slice(0, -1);
  return (folder.at(-2) === "_sessions" ? folder : [...folder, "_sessions"]).join("/");
}
