import { join } from "@std/path";
import { listFolder } from "../platform/files.ts";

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
