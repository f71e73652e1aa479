import { join } from "@std/path";
import { listFolder } from "../platform/files.ts";

function plain(name: string): string {
  return name.normalize("NFC").toLowerCase();
}

/**
 * The path as the disk spells it, where they differ only in letter case or in how accents are
 * stored. A vault that came from macOS or Windows may never have had to care.
 */
export function respell(root: string, path: string): string {
  return path.split("/").reduce((folder, part) => {
    const names = listFolder(join(root, folder)).map(({ name }) => name).filter((name) =>
      plain(name) === plain(part)
    );
    return (folder && `${folder}/`) + (names.length === 1 ? names[0] : part);
  }, "");
}
