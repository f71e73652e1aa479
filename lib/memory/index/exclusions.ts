import { readText, stat } from "../../platform/files.ts";
import { type Json, parseObject } from "../../text/json.ts";
import { isSetAside } from "../../vault/set_aside.ts";
import { pathRules } from "./path_rules.ts";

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
    const settings = (file: string): Json =>
      parseObject(readText(`${vault}/.obsidian/${file}.json`) ?? "{}") ?? {};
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
    folder: (path) => isSetAside(path) || !!excluded?.(`${path}/`),
    note: (path) => boilerplate.includes(path) || !!excluded?.(path),
  };
}

/** Whether a note that is in the index has been excluded since. */
export function isExcluded(vault: string, configured: string[], path: string): boolean {
  return !!configuredRules(vault, configured)?.(path);
}
