import { basename, dirname, join } from "@std/path";
import type { Problem } from "../platform/failure.ts";
import { attempt, listFolder, readRange, realPath, stampOf, stat } from "../platform/files.ts";
import { isInside, withSlashes } from "../platform/paths.ts";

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

/**
 * Why a path in the vault cannot be read although it is not simply absent: iCloud has evicted it,
 * or a link on the way leads out of the vault. Nothing may be saved in the place of such a path.
 */
export function whyMissing(vault: string, path: string): Problem | undefined {
  const parts = path.split("/");
  for (let depth = 1; depth <= parts.length; depth++) {
    const part = parts.slice(0, depth).join("/");
    const full = join(vault, part);
    const info = attempt(() => Deno.lstatSync(full));
    if (!info) {
      if (!stat(join(dirname(full), `.${basename(full)}.icloud`))) return undefined;
      return {
        code: "evicted",
        message: `Cannot read ${part}: iCloud has removed it from this disk.`,
        fix: 'Choose "Keep Downloaded" for the vault in Finder.',
      };
    }
    if (info.isSymlink && !isInside(vault, realPath(full) ?? "")) {
      return {
        code: "linked-out",
        message: `Cannot read ${part}: it is a link that leads out of the vault.`,
        fix: "Move it into the vault, and link to it from the other place.",
      };
    }
  }
}

function plain(name: string): string {
  return name.normalize("NFC").toLowerCase();
}

/**
 * Spells paths below `root` as the disk does, where they differ only in letter case or in how
 * accents are stored. A vault that came from macOS or Windows may never have had to care.
 */
export function respeller(root: string): (path: string) => string {
  const listed = new Map<string, Map<string, string[]>>();
  const spellings = (folder: string, part: string): string[] => {
    if (!listed.has(folder)) {
      const names = new Map<string, string[]>();
      for (const { name } of listFolder(join(root, folder))) {
        names.set(plain(name), [...names.get(plain(name)) ?? [], name]);
      }
      listed.set(folder, names);
    }
    return listed.get(folder)!.get(plain(part)) ?? [];
  };
  return (path) => {
    const parts = path.split("/");
    for (let at = 0; at < parts.length; at++) {
      const names = spellings(parts.slice(0, at).join("/"), parts[at]!);
      if (!names.length) break;
      if (names.length === 1) parts[at] = names[0]!;
    }
    return parts.join("/");
  };
}
