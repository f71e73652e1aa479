import { obsidianSettings } from "../notes/formats.ts";
import { Failure } from "../platform/failure.ts";
import { attempt, stat } from "../platform/files.ts";
import { matchesPathGlob } from "../text/glob.ts";
import type { Json } from "../text/json.ts";

type Test = (path: string) => boolean;

function plain(path: string): string {
  return (/[^ -~]/.test(path) ? path.normalize() : path).toLowerCase();
}

/** As in `.gitignore`: a rule with no inner or leading slash holds at any depth. */
function globRule(rule: string): Test | undefined {
  const text = plain(rule.trim()).replaceAll("\\", "/");
  const parts = text.split("/").filter((part) => part && part !== ".");
  if (!parts.length) return undefined;
  const anchored = text.slice(0, -1).includes("/");
  const pattern = [...anchored ? [] : ["**"], ...parts, "**"];
  // Nearly every path fails on the rule's longest piece of plain text.
  const piece = text.split(/[*?/]|^\./).reduce((a, b) => b.length > a.length ? b : a);
  return (path) => path.includes(piece) && matchesPathGlob(pattern, path.split("/"));
}

/** One of Obsidian's excluded files: the start of a path, or a `/regular expression/`. */
function obsidianRule(filter: string): Test | undefined {
  if (filter.length < 3 || filter[0] !== "/" || !filter.endsWith("/")) {
    const start = plain(filter);
    return (path) => path.startsWith(start);
  }
  const source = filter.slice(1, -1).normalize();
  const regex = attempt(() => new RegExp(source, "i"));
  if (!regex) return undefined;
  const risky = /\)[*+{]/.test(source) || source.split(/[*+{]/).length > 3 ||
    source.split(/[?|]/).length > 12;
  // The linear engine has no `i` flag, so the pattern is lower-cased like the paths.
  const safe = !risky
    ? regex
    : attempt(() =>
      new RegExp(source.replace(/\\?./g, (part) => part[1] ? part : part.toLowerCase()), "l")
    );
  if (safe) return (path) => !path.endsWith("/") && safe.test(path);
  throw new Failure({
    code: "slow-exclusion",
    message: `Cannot apply Obsidian's excluded-files pattern ${filter}: it could run for minutes.`,
    fix: "Simplify it under Settings, Files and links.",
  });
}

/** A test of a note's path, or of a folder's with a slash at its end. Case does not count. */
export function pathRules(globs: string[], obsidianFilters: string[]): Test {
  const tests = [...globs.map(globRule), ...obsidianFilters.map(obsidianRule)]
    .filter((test) => test !== undefined);
  return (path) => {
    const key = plain(path);
    return tests.some((test) => test(key));
  };
}

/** Says which paths are never memories. A folder's path has no slash at its end. */
export interface Exclusions {
  folder(path: string): boolean;
  note(path: string): boolean;
}

/** The test that the config's rules and Obsidian's settings make, if there are any. */
function configuredRules(
  vault: string,
  configured: string[],
): ((path: string) => boolean) | undefined {
  const rules = [...configured];
  const filters: string[] = [];
  if (stat(`${vault}/.obsidian`)) {
    const settings = (file: string): Json => obsidianSettings(vault, file);
    const strings = (values: unknown[]): string[] =>
      values.filter((value) => value && typeof value === "string") as string[];
    filters.push(...strings([settings("app").userIgnoreFilters].flat()));
    const templates = strings([
      settings("templates").folder,
      settings("daily-notes").template,
      settings("plugins/templater-obsidian/data").templates_folder,
    ]);
    rules.push(...templates.map((path) => `/${path}`));
  }
  return rules.length || filters.length ? pathRules(rules, filters) : undefined;
}

export function loadExclusions(vault: string, configured: string[]): Exclusions {
  const excluded = configuredRules(vault, configured);
  const boilerplate = stat(`${vault}/.clawvault.json`) ? ["README.md", "inbox/welcome.md"] : [];
  return {
    folder: (path) => !!excluded?.(`${path}/`),
    note: (path) => boilerplate.includes(path) || !!excluded?.(path),
  };
}

/** Whether a note that is in the index has been excluded since. */
export function isExcluded(vault: string, configured: string[], path: string): boolean {
  return !!configuredRules(vault, configured)?.(path);
}
