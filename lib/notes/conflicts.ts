// Two versions of one note: a sync tool's conflict copy, and git's conflict markers.

import { basename, dirname, join } from "@std/path";
import { listFolder, readText } from "../platform/files.ts";
import { shortHash } from "../text/hash.ts";
import { blankCode } from "./literals.ts";
import { HANDOFF_NOTE } from "./names.ts";
import { cutFrontmatter } from "./text.ts";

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
  const [folder, original] = [dirname(file), basename(file)];
  const titleOf = (name: string): string | undefined =>
    readText(join(folder, name))?.match(/^# .*/m)?.[0];
  return listFolder(folder).map(({ name }) => name).filter((name) =>
    // People number their own notes too, and those have titles of their own.
    isConflictCopy(original, name) &&
    (namesConflict(name) || original === HANDOFF_NOTE ||
      (titleOf(name) ?? name) === titleOf(original))
  ).sort();
}

/** How a handoff's properties name a conflict copy that has been merged into it. */
export function copyDigest(text: string): string {
  return shortHash(text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n").trim());
}

/** One of git's conflicts: our side, the common base if git wrote it, and their side. */
const CONFLICT =
  /^<{7} .*\r?\n([^]*?)(?:^\|{7}(?: .*)?\r?\n([^]*?))?^={7}\r?\n([^]*?)^>{7} .*(?:\r?\n|$)/gm;

/** The text with each conflict replaced. One in a code block is an example, unless `inCode` is set. */
function replaceConflicts(
  text: string,
  by: (sides: string[], at: number) => string,
  inCode = false,
): string {
  // Each marker that opens no conflict would be searched from to the end.
  if (
    text.lastIndexOf("<<<<<<< ") > text.lastIndexOf("\n>>>>>>> ") || !text.includes("\n=======")
  ) return text;
  const prose = blankCode(text.replace(CONFLICT, (whole) => whole.replace(/[`~]/g, "'")));
  return text.replace(
    CONFLICT,
    (whole, ours, base, theirs, at) =>
      inCode || prose[at] === "<" ? by([ours, theirs, base ?? ""], at) : whole,
  );
}

/** The two versions in a text that has git's conflict markers, and what it holds of their base. */
export function conflictSides(
  text: string,
  inCode = false,
): [ours: string, theirs: string, base: string] | undefined {
  const side = (at: number): string => replaceConflicts(text, (sides) => sides[at]!, inCode);
  return side(0) === text ? undefined : [side(0), side(1), side(2)];
}

/** The text with plain words in place of git's markers, and one side's properties. */
export function explainMarkers(text: string): string {
  return replaceConflicts(
    text,
    ([ours, theirs], at) =>
      !cutFrontmatter(text.slice(0, at)).closed && !/^---/m.test(ours!)
        ? ours!
        : `(A git conflict. One side has:)\n${ours}\n(The other side has:)\n${theirs}\n(End of the conflict.)\n`,
  );
}
