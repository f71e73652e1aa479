import { dirname, join } from "@std/path";
import { Failure, isFailure, reason } from "../platform/failure.ts";
import { attempt, pruneFolder } from "../platform/files.ts";
import { replacePrivate } from "../platform/replace_file.ts";
import { shortHash } from "../text/hash.ts";
import { localDay } from "../vault/dates.ts";

const MAX_KEPT = 200;

/** Keeps a handoff that could not be saved, and returns where; undefined if that fails too. */
export function keepUnsaved(state: string, text: string, now: number): string | undefined {
  const path = join(state, "unsaved", `${localDay(now)}-${shortHash(text).slice(-6)}.md`);
  return attempt(() => {
    replacePrivate(path, `${text}\n`);
    pruneFolder(dirname(path), MAX_KEPT);
    return path;
  });
}

/** The failure to write `file`. `howToAllow` is the fix where its folder may not be written. */
export function cannotSave(error: unknown, file: string, howToAllow: string): Failure {
  if (isFailure(error)) return error;
  const { code = "" } = error as { code?: string };
  const isDenied = error instanceof Deno.errors.PermissionDenied || code === "EROFS";

  const fix = isDenied ? howToAllow : "Free some space if the disk is full, and try again.";
  return new Failure({
    code: "handoff-unsaved",
    message: `Cannot save ${file}: ${reason(error)}.`,
    fix,
  });
}
