import { join } from "@std/path";
import { listFolder } from "../platform/files.ts";
import { locateNote, type NoteFile, type Refusal } from "./read_note.ts";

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
  return (path) =>
    path.split("/").reduce((folder, part) => {
      const names = spellings(folder, part);
      return (folder && `${folder}/`) + (names.length === 1 ? names[0] : part);
    }, "");
}

/** Looks again for a note that is missing under the spelling that the config gives it. */
export function locateRespelled(root: string, path: string): NoteFile | Refusal {
  return locateNote(root, respeller(root)(path));
}
