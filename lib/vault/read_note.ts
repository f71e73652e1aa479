import { join } from "@std/path";
import { attempt, readRange, realPath, stampOf, stat } from "../platform/files.ts";
import { isInside, withSlashes } from "../platform/paths.ts";
import { oneLine } from "../text/printable.ts";

export const MAX_NOTE_BYTES = 2 << 20;

/** A regular file that is known to lie inside its folder. */
export interface NoteFile {
  /** From the folder, with forward slashes. */
  path: string;
  real: string;
  size: number;
  modified: number;
  stamp: string;
}

export type Refusal = "missing" | "outside its folder" | "a hidden file" | "not a regular file";

/** Why a config may not name this relative path, if it may not. Touches no disk. */
export function refusePath(path: string): Refusal | undefined {
  const parts = path.replaceAll("\\", "/").split("/");
  if (!parts[0] || parts[0] === "~" || path[1] === ":" || parts.includes("..")) {
    return "outside its folder";
  }
  const claudeNote = parts.length === 2 && parts[0] === ".claude" && path.endsWith(".md");
  const hidden = parts.slice(claudeNote ? 1 : 0).some((part) => part[0] === "." && part !== ".");
  return hidden ? "a hidden file" : undefined;
}

/** Finds `path` below the real folder `root`, and lets no `..`, link or dot-file lead elsewhere. */
export function locateNote(root: string, path: string): NoteFile | Refusal {
  const refusal = refusePath(path);
  if (refusal) return refusal;
  const given = join(root, path);
  const real = realPath(given);
  if (!real) return "missing";
  if (!isInside(root, real)) return "outside its folder";
  const hidden = real !== given && refusePath(withSlashes(real.slice(root.length + 1)));
  if (hidden) return hidden;
  const info = stat(real);
  if (!info?.isFile) return "not a regular file";
  return {
    path,
    real,
    size: info.size,
    modified: info.mtime?.getTime() ?? 0,
    stamp: stampOf(info),
  };
}

/** Only notes and plain text are quoted; other files are named. */
export function isQuotable(path: string): boolean {
  const name = path.toLowerCase();
  return name.endsWith(".md") || name.endsWith(".txt");
}

/** A full path as an agent in the folder `cwd` must give it to its tools. */
export function pathForAgent(cwd: string, path: string): string {
  const below = isInside(cwd, path) && cwd.length > 3;
  return oneLine(withSlashes(below ? path.slice(cwd.length + 1) : path));
}

/** The note's text with LF line ends and no BOM; of a note over `maxBytes`, its head. */
export function readNote(
  { real, size }: { real: string; size: number },
  maxBytes = MAX_NOTE_BYTES,
): string | undefined {
  return attempt(() => {
    const bytes = size > maxBytes ? readRange(real, 0, maxBytes) : Deno.readFileSync(real);
    const text = new TextDecoder().decode(bytes);
    return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
  });
}
