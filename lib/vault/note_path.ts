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

/** Holds a handoff's history, and the handoffs of projects that are a single note. */
export const HISTORY_FOLDER = "_sessions";
