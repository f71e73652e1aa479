import { basename, join } from "@std/path";
import { listNotes, walk } from "../../index/walk.ts";
import type { Context } from "../../journal/context.ts";
import { isConflictCopy, namesConflict } from "../../notes/conflicts.ts";
import { readNote, whyMissing } from "../../notes/file.ts";
import { splitFrontmatter } from "../../notes/frontmatter.ts";
import { CONTEXT_NOTE, HANDOFF_NOTE, isSetAside, namesItsFolder } from "../../notes/names.ts";
import { privateMark } from "../../notes/private_mark.ts";
import { NO_DEADLINE } from "../../platform/deadline.ts";
import { listFolder, readText } from "../../platform/files.ts";
import { parentPath } from "../../platform/paths.ts";
import { count } from "../../text/format.ts";
import { firstFew } from "../describe.ts";
import type { Finding } from "./finding.ts";

/** Properties come first in a note, and are rarely a tenth of this. */
const HEAD_BYTES = 32_768;

/** A finding about some files, or none if there are no such files. Its message names a few. */
function aboutFiles(paths: string[], finding: Finding): Finding[] {
  return paths.length
    ? [{ ...finding, message: `${finding.message}: ${firstFew(paths)}.`, paths }]
    : [];
}

function syncCopies(vault: string, notes: string[], mayName: (path: string) => boolean): Finding[] {
  const configs = listFolder(vault).map(({ name }) => name).filter((name) =>
    /\.jsonc?$/.test(name) && isConflictCopy("ctxhook.md", name.replace(/\.jsonc?$/, ".md"))
  );
  // People number their own notes, so "Idea 2.md" counts only beside one of our names.
  const copies = notes.filter((path) =>
    namesConflict(basename(path)) ||
    [CONTEXT_NOTE, HANDOFF_NOTE].some((name) => isConflictCopy(name, basename(path)))
  );
  return aboutFiles([...configs, ...copies.filter(mayName)], {
    check: "sync",
    level: "warning",
    message: "A sync tool left conflict copies",
    fix:
      "Merge each into its original and delete it. `ctxhook handoff PROJECT --merge` does that for a handoff.",
  });
}

function evictedNotes(paths: string[]): Finding[] {
  return aboutFiles(paths, {
    check: "sync",
    level: "warning",
    message: `Search misses ${count(paths.length, "note")} that iCloud has removed from this disk`,
    fix: 'Choose "Keep Downloaded" for the vault in Finder.',
  });
}

function invalidProperties(paths: string[]): Finding[] {
  return aboutFiles(paths, {
    check: "yaml",
    level: "note",
    message: `The properties of ${count(paths.length, "note")} are not valid YAML`,
    fix: "Put quotes around values that have a colon or start with a symbol. These notes are " +
      "still searched. `doctor --json` lists them all.",
  });
}

/** An agent hears only how many there are. */
function withheldInDoubt(paths: string[], isUser: boolean): Finding[] {
  const finding: Finding = {
    check: "private",
    level: "warning",
    message: `${count(paths.length, "note")} may be meant as private, and ${
      paths.length > 1 ? "are" : "is"
    } withheld`,
    fix: "Mend the properties, or write `private: true` or `private: false` in them.",
  };
  if (isUser || !paths.length) return aboutFiles(paths, finding);
  return [{
    ...finding,
    message: `${finding.message}.`,
    fix: "`ctxhook doctor` in a terminal names them.",
  }];
}

function obsidianSync(vault: string): Finding[] {
  const plugins = readText(join(vault, ".obsidian", "core-plugins.json")) ?? "";
  // Newer versions write an object; older ones, a list of what is on.
  if (!/"sync"\s*(?::\s*true|[,\]])/.test(plugins)) return [];
  return [{
    check: "sync",
    level: "note",
    message: "Obsidian Sync is enabled, and by default it does not carry ctxhook's config.",
    fix: 'On each device, turn on "Sync all other types" in Settings > Sync. ' +
      "Obsidian keeps that setting outside the vault, so it cannot be checked from here.",
  }];
}

/** Checks the vault's files, whether or not they belong to a project. `earlier` is not repeated. */
export function checkVault(
  { places: { vault }, catalog, reader }: Context,
  earlier: Finding[],
): Finding[] {
  if (!vault) return [];
  const { notes, evicted } = listNotes(vault, walk(vault), NO_DEADLINE);
  const mayName = (path: string): boolean => reader.isUser || !reader.isClosed(path);
  const isNamed = (path: string): boolean =>
    earlier.some(({ message }) => message === whyMissing(vault, path)?.message);
  const invalid: string[] = [];
  const doubtful: string[] = [];
  const closing: string[] = [];
  for (const { path, size } of notes) {
    // A template's placeholders are not YAML, and are not meant to be.
    if (parentPath(path).split("/").some(isSetAside)) continue;
    const head = readNote({ real: join(vault, path), size }, HEAD_BYTES) ?? "";
    const mark = privateMark(head);
    if (mark === "doubtful") doubtful.push(path);
    if (mark && !namesItsFolder(path) && reader.closesFolder(path)) closing.push(path);
    if (splitFrontmatter(head).invalid && mayName(path)) invalid.push(path);
  }
  return [
    ...invalidProperties(invalid),
    ...withheldInDoubt(doubtful, reader.isUser),
    ...aboutFiles(
      reader.isUser
        ? [...closing, ...catalog.all().flatMap(({ lostMark, path }) => lostMark ? path! : [])]
        : [],
      {
        check: "private",
        level: "note",
        message:
          "A whole folder is withheld, because its likely main note is private or was when it was deleted",
        fix: "To open the folder, give it a README.md without the mark.",
      },
    ),
    ...evictedNotes(evicted.filter((path) => !isNamed(path) && mayName(path))),
    ...syncCopies(vault, notes.map(({ path }) => path), mayName),
    ...obsidianSync(vault),
  ];
}
