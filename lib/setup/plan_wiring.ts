import { dirname, join, relative } from "@std/path";
import {
  GENERATED_MARK,
  type OwnFile,
  type SettingsFile,
  type Site,
  type Wiring,
} from "../hosts/wiring.ts";
import { attempt, stat } from "../platform/files.ts";
import { ancestors, findRepository } from "../platform/git.ts";
import { withSlashes } from "../platform/paths.ts";
import { shortHash } from "../text/hash.ts";
import { backupsOf, type Change, planEdit, readExactly } from "./change.ts";
import { restoreEmpty, unwireSettings, wireSettings } from "./merge_settings.ts";

export interface Plan {
  changes: Change[];
  /** What was left alone, and why. */
  kept: string[];
}

function withChecksum(text: string): string {
  return text.replace(GENERATED_MARK, GENERATED_MARK.replace("#", shortHash(text)));
}

/** Whether `init` wrote this text, and nobody has edited it since. */
export function isUnedited(text: string): boolean {
  const lines = text.replaceAll("\r\n", "\n");
  const open = lines.replace(/Written by ctxhook init \(\w+\)\./, GENERATED_MARK);
  return open !== lines && withChecksum(open) === lines;
}

/** Writes each file that is missing or is still as an earlier `init` left it. */
export function planOwnFiles(files: OwnFile[]): Plan {
  const kept: string[] = [];
  const changes = files.flatMap(({ path, about, text, conflictsWith = [] }) =>
    planEdit(path, about, (before) => {
      const theirs = before === undefined ? conflictsWith.find(stat) : !isUnedited(before) && path;
      if (!theirs) return withChecksum(text);
      kept.push(`Kept your ${theirs} as ${about}. For ctxhook's, move it away and run init again.`);
      return before;
    })
  );
  return { changes, kept };
}

/** Our files name this machine's paths, so git is told to ignore them, in this clone alone. */
function planIgnore(
  { folder }: Site,
  wiring: Wiring,
  paths: string[],
  earlier: Change[] = [],
): Change[] {
  const repository = folder && findRepository(ancestors(folder));
  if (!repository) return [];
  const pattern = (path: string): string =>
    `/${withSlashes(relative(repository.root, path)).replace(/[\\*?[\]]/g, "\\$&")}`;
  const begin = `# ctxhook: ${JSON.stringify(wiring.base)}\n`;
  const end = "# ctxhook: end\n";
  const block = paths.length ? `${begin}${paths.map(pattern).join("\n")}\n${end}` : "";
  const file = join(repository.commonDir, "info", "exclude");
  return planEdit(file, "keeps this machine's files out of git", (onDisk, path) => {
    // Several hosts have their blocks in this one file.
    const pending = earlier.findLast((change) => change.path === path);
    const text = (pending ? pending.after : onDisk) ?? "";
    const start = text.indexOf(begin);
    const stop = text.indexOf(end, start);
    // At the top, the block needs no line end added to the user's last line.
    if (start < 0 || stop < 0) return block ? block + text : onDisk;
    return text.slice(0, start) + block + text.slice(stop + end.length) || undefined;
  });
}

function planSettings(
  file: SettingsFile | undefined,
  about: string,
  edit: (file: SettingsFile, text: string | undefined, path: string) => string | undefined,
): Change[] {
  if (!file) return [];
  return planEdit(file.path, about, (text, path) => edit(file, text, path))
    .map((change) => ({ ...change, theirs: true }));
}

/** `earlier` are the changes that will be made before these. */
export function planWiring(site: Site, wiring: Wiring, earlier: Change[] = []): Plan {
  const settings = planSettings(
    wiring.settings,
    `${wiring.title}'s hooks`,
    (file, text) => wireSettings(text ?? "", file, site.program),
  );
  const { changes, kept } = planOwnFiles(wiring.files);
  const ours = wiring.files.filter(({ path, conflictsWith = [] }) => {
    const text = readExactly(path);
    return text === undefined ? !conflictsWith.some(stat) : isUnedited(text);
  });
  const paths = [wiring.settings ?? [], ours].flat().map(({ path }) => path);
  return { changes: [...settings, ...changes, ...planIgnore(site, wiring, paths, earlier)], kept };
}

/** The texts that the file had before `init` wired it, the newest first. */
function unwiredBackups({ stateRoot, program }: Site, file: SettingsFile, path: string): string[] {
  // A list's member in a backup may well be the user's own; a hook of ours is not.
  const hooks = { ...file, entries: file.entries.filter(({ kind }) => kind !== "items") };
  return backupsOf(stateRoot, path).map((backup) => readExactly(backup)!)
    .filter((old) => attempt(() => unwireSettings(old, hooks, program) === old));
}

/** The settings without our entries; undefined if the file can go. `path` is its real path. */
function unwire(site: Site, file: SettingsFile, text: string, path: string): string | undefined {
  const rest = unwireSettings(text, file, site.program);
  if (rest === text) return text;
  const backups = unwiredBackups(site, file, path);
  // A file that has not changed since `init` gets its very bytes back.
  const original = backups.find((old) =>
    attempt(() => wireSettings(old, file, site.program) === text)
  );
  if (original !== undefined) return original;
  const restored = restoreEmpty(rest, file, backups[0] ?? "");
  return restored.replace(/\s/g, "") === "{}" && path === file.path ? undefined : restored;
}

/** `earlier` are the changes that will be made before these. */
export function planUnwiring(site: Site, wiring: Wiring, earlier: Change[] = []): Plan {
  const kept: string[] = [];
  const settings = planSettings(wiring.settings, `${wiring.title}'s hooks`, (file, text, path) => {
    const mayBeWired = text?.includes("ctxhook") || site.formerVault;
    return text && mayBeWired ? unwire(site, file, text, path) : text;
  });
  const files = wiring.files.flatMap(({ path, about }) =>
    planEdit(path, about, (text) => {
      if (text === undefined || isUnedited(text)) return undefined;
      if (text.includes("ctxhook init")) kept.push(`Kept ${path}, which you have edited.`);
      return text;
    })
  );
  return { changes: [...settings, ...files, ...planIgnore(site, wiring, [], earlier)], kept };
}

/** The folders in which these changes write. A file is replaced by way of a sibling. */
export function foldersOf(changes: Change[]): string[] {
  return changes.map(({ path }) => dirname(path));
}
