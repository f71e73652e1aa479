import { basename } from "@std/path";
import { isNoteName, walk } from "../index/walk.ts";
import { locateNote, readNote } from "../notes/file.ts";
import { CONTEXT_NOTE } from "../notes/names.ts";
import { listFolder } from "../platform/files.ts";
import { childPath } from "../platform/paths.ts";

/** Enough files to tell notes from code, and few enough to be quick in any folder. */
const MAX_FILES = 10_000;
const SAMPLED_NOTES = 200;

const MANIFESTS = [
  ...["package.json", "deno.json", "Cargo.toml", "go.mod", "pyproject.toml", "setup.py"],
  ...["pom.xml", "build.gradle", "Gemfile", "composer.json", "CMakeLists.txt", "Makefile", "src"],
];
const SOURCE_FILE =
  /\.(?:[cm]?[jt]sx?|py|rs|go|java|kt|swift|rb|php|cs|c|h|cc|cpp|sh|lua|exs?|hs|scala|dart|zig|tf|sql|vue)$/;
const WIKILINK = /\[\[[^\s\]][^\]\n]{0,200}\]\]/;

/** What a first look at a folder shows. Paths are from that folder. */
export interface FolderContents {
  notes: string[];
  /** The folders below it that Obsidian has opened as vaults. */
  vaults: string[];
  /** Its notes are a vault's rather than documentation: they use wikilinks or a `_context.md`. */
  hasVaultNotes: boolean;
  /** It has a build file or a `src` folder at its top. */
  hasManifest: boolean;
  /** It is a program, whatever notes it has besides. */
  isCode: boolean;
}

export function isContextNote(path: string): boolean {
  return basename(path).toLowerCase() === CONTEXT_NOTE;
}

function usesWikilinks(root: string, notes: string[]): boolean {
  const step = Math.ceil(notes.length / SAMPLED_NOTES);
  const sample = notes.filter((_, index) => index % step === 0);
  const linking = sample.filter((path) => {
    const file = locateNote(root, path);
    return typeof file !== "string" && WIKILINK.test(readNote(file, 8192) ?? "");
  });
  // Documentation has the odd `[[table]]` in its code samples.
  return linking.length >= Math.max(2, sample.length / 10);
}

export function lookInto(root: string): FolderContents {
  const [notes, vaults]: [string[], string[]] = [[], []];
  let [files, sources] = [0, 0];
  for (const { folder, entries } of walk(root)) {
    for (const { name, isFile } of entries) {
      if (name === ".obsidian" && folder) vaults.push(folder);
      else if (isFile && isNoteName(name)) notes.push(childPath(folder, name));
      else if (isFile && name[0] !== "." && SOURCE_FILE.test(name)) sources++;
    }
    if ((files += entries.length) > MAX_FILES) break;
  }
  const hasVaultNotes = notes.some(isContextNote) || usesWikilinks(root, notes);
  const hasManifest = listFolder(root).some(({ name }) => MANIFESTS.includes(name));
  // Any two of the three signs decide: a vault may well have a Makefile or a folder of scripts.
  const signs = [
    hasManifest,
    sources >= notes.length && (sources > 0 || hasManifest),
    !hasVaultNotes,
  ];
  return { notes, vaults, hasVaultNotes, hasManifest, isCode: signs.filter(Boolean).length >= 2 };
}
