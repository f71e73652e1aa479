import { dirname, join } from "@std/path";
import { Failure, isFailure, reason } from "../platform/failure.ts";
import { attempt, pruneFolder } from "../platform/files.ts";
import { replacePrivate } from "../platform/replace_file.ts";
import { digest } from "../text/hash.ts";
import { localDay } from "../vault/dates.ts";

const MAX_KEPT = 200;

/** Keeps a handoff that could not be saved, and returns where; undefined if that fails too. */
export function keepUnsaved(state: string, text: string, now: number): string | undefined {
  const path = join(state, "unsaved", `${localDay(now)}-${digest(text).slice(-6)}.md`);
  return attempt(() => {
    replacePrivate(path, `${text}\n`);
    pruneFolder(dirname(path), MAX_KEPT);
    return path;
  });
}

/** What to allow so that a folder can be written. Codex confines the commands that it runs. */
export function howToAllow(folder: string, host: string): string {
  return host === "codex"
    ? `Approve running this outside the sandbox, or start Codex with --add-dir "${folder}".`
    : `Make ${folder} writable.`;
}

/** The failure to write `file`, with what helps. */
export function cannotSave(error: unknown, file: string, host: string): Failure {
  const why = reason(error);
  if (isFailure(error) && why.startsWith("Cannot")) return error;
  const fix = /space|quota|too large/i.test(why)
    ? "Free some space."
    : /denied|read-only|not permitted/i.test(why)
    ? howToAllow(dirname(file), host)
    : "Correct that and try again.";
  return new Failure(`Cannot save ${file}: ${why}. ${fix}`);
}
