import { join } from "@std/path";
import { listFolder } from "../platform/files.ts";
import { locateNote, type NoteFile, type Refusal } from "./read_note.ts";

function plain(name: string): string {
  return name.normalize("NFC").toLowerCase();
}

/**
 * The path as the disk spells it, where they differ only in letter case or in how accents are
 * stored. A vault that came from macOS or Windows may never have had to care.
 */
function respell(root: string, path: string): string {
  return path.split("/").reduce((folder, part) => {
    const names = listFolder(join(root, folder)).map(({ name }) => name).filter((name) =>
      plain(name) === plain(part)
    );
    return (folder && `${folder}/`) + (names.length === 1 ? names[0] : part);
  }, "");
}

/** Looks again for a note that is missing under the spelling that the config gives it. */
export function locateRespelled(root: string, path: string): NoteFile | Refusal {
  return locateNote(root, respell(root, path));
}
