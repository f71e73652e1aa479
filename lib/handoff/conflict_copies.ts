import { basename, dirname } from "@std/path";
import { listFolder } from "../platform/files.ts";

/** What a sync tool adds to the name of its second version. */
const SUFFIXES = [
  /^[ ._(（-].*(?:[ck]onfl[iy]|конфл|競合|冲突|衝突|충돌)/i,
  // Dropbox ends with the day, in any language.
  /^ \(.+ \d{4}-\d\d-\d\d(?: \d+| \(\d+\))?\)$/,
  // iCloud and Google Drive.
  /^(?: \d\d?| ?\(\d\d?\))$/,
  // OneDrive adds the computer's name: in capitals on Windows, and the model's on a Mac.
  /^-(?!(?:TEMPLATE|ARCHIVE|BACKUP|OLD|NEW|DRAFT|EXAMPLE|NOTES|V\d+|PHASE-?\d+)$)(?=.*(?:\d|PC|LAPTOP|DESKTOP|SURFACE))[A-Z][A-Z\d-]{2,14}(?:-\d+)?$/,
  /^-(?:(?:desktop|laptop)-\w+|.*(?:macbook|imac|mac[ -](?:mini|studio|pro)|-pc\b).*)$/i,
];

/** Whether a file's name says that it is a conflict copy, which any note's may. */
export function namesConflict(name: string): boolean {
  return /\.sync-conflict-|[(（].*(?:[ck]onfl[iy]|конфл|競合|冲突|衝突|충돌).*\d.*[)）]|\(conflicted copy/i
    .test(name);
}

/** Whether `name` is a sync tool's second version of the note called `original`. */
export function isConflictCopy(original: string, name: string): boolean {
  const stem = original.slice(0, -3);
  if (!name.startsWith(stem) || !name.endsWith(".md")) return false;
  const suffix = name.slice(stem.length, -3);
  // A computer can have any name. People name files of their own after HANDOFF.md, but not this.
  const ours = stem === "_last-session" &&
    /^-(?!TEMPLATE|OLD|BACKUP)[A-Z][A-Z\d-]{2,17}$/.test(suffix);
  return ours || SUFFIXES.some((pattern) => pattern.test(suffix));
}

/** The names of the conflict copies beside the handoff at this full path. */
export function conflictCopies(file: string): string[] {
  return listFolder(dirname(file)).map(({ name }) => name)
    .filter((name) => isConflictCopy(basename(file), name)).sort();
}
