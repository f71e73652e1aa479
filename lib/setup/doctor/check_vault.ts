import { basename, join } from "@std/path";
import { CONTEXT_NOTE, HANDOFF_NOTE } from "../../config/fields.ts";
import { isConflictCopy, namesConflict } from "../../handoff/conflict_copies.ts";
import { type ListedNote, VaultFiles } from "../../index/walk.ts";
import { readNote, whyMissing } from "../../notes/file.ts";
import { splitFrontmatter } from "../../notes/frontmatter.ts";
import { isSetAside } from "../../notes/names.ts";
import { NO_DEADLINE } from "../../platform/deadline.ts";
import { listFolder, readText } from "../../platform/files.ts";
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

function conflictCopies(vault: string, notes: ListedNote[]): Finding[] {
  const configs = listFolder(vault).map(({ name }) => name).filter((name) =>
    /\.jsonc?$/.test(name) && isConflictCopy("ctxhook.md", name.replace(/\.jsonc?$/, ".md"))
  );
  // People number their own notes, so "Idea 2.md" counts only beside one of our names.
  const copies = notes.map(({ path }) => path).filter((path) =>
    namesConflict(basename(path)) ||
    [CONTEXT_NOTE, HANDOFF_NOTE].some((name) => isConflictCopy(name, basename(path)))
  );
  return aboutFiles([...configs, ...copies], {
    check: "sync",
    level: "warning",
    message: "A sync tool left conflict copies",
    fix: "Merge each into its original and delete it. /handoff merges a handoff's open items.",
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

function invalidProperties(vault: string, notes: ListedNote[]): Finding[] {
  const paths = notes.filter(({ path, size }) =>
    splitFrontmatter(readNote({ real: join(vault, path), size }, HEAD_BYTES) ?? "").invalid
  ).map(({ path }) => path);
  return aboutFiles(paths, {
    check: "yaml",
    level: "note",
    message: `The properties of ${count(paths.length, "note")} are not valid YAML`,
    fix: "Put quotes around values that have a colon or start with a symbol. These notes are " +
      'still searched, unless their properties mention "private". `doctor --json` lists them all.',
  });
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
export function checkVault(vault: string, earlier: Finding[]): Finding[] {
  const files = new VaultFiles(vault);
  const { notes, evicted } = files.walk(NO_DEADLINE, undefined, Infinity);
  const isNamed = (path: string): boolean =>
    earlier.some(({ message }) => message === whyMissing(vault, path)?.message);
  return [
    // A template's placeholders are not YAML, and are not meant to be.
    ...invalidProperties(vault, files.walk(NO_DEADLINE, isSetAside, Infinity).notes),
    ...evictedNotes(evicted.filter((path) => !isNamed(path))),
    ...conflictCopies(vault, notes),
    ...obsidianSync(vault),
  ];
}
