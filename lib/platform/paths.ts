import { dirname, SEPARATOR } from "@std/path";

/** Whether `path` is `folder` or lies below it. Both are absolute and normalised. */
export function isInside(folder: string, path: string, separator: string = SEPARATOR): boolean {
  if (separator === "\\") [folder, path] = [folder.toLowerCase(), path.toLowerCase()];
  return path === folder ||
    path.startsWith(folder.endsWith(separator) ? folder : folder + separator);
}

/** A native path with forward slashes, which every host and shell accepts. */
export function withSlashes(path: string, separator: string = SEPARATOR): string {
  return separator === "/" ? path : path.replaceAll(separator, "/");
}

export function expandHome(path: string, home: string | undefined): string {
  return home && (path === "~" || path.startsWith("~/") || path.startsWith("~\\"))
    ? home + path.slice(1)
    : path;
}

/** Whether this is a Windows path such as `\\server\share`, which no drive's grant covers. */
export function isNetworkShare(path: string, os: string = Deno.build.os): boolean {
  return os === "windows" && /^[\\/]{2}(?![?.][\\/][a-z]:)/i.test(path);
}

/** Whether a real folder is the real home folder, one above it, or the root of a disk. */
export function isHomeOrAbove(folder: string, home: string | undefined): boolean {
  return folder === dirname(folder) || !!home && isInside(folder, home);
}

/** The folder of a path from the vault. The vault's own is "". */
export function parentPath(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** The last part of a path or key. */
export function lastPart(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function childPath(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name;
}
