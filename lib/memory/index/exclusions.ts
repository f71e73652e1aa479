import { readText, stat } from "../../platform/files.ts";
import { type Json, parseObject } from "../../platform/stdin.ts";
import { pathRules } from "./path_rules.ts";
import { isSetAside } from "../../vault/set_aside.ts";

/** Says which paths are never memories. A folder's path has no slash at its end. */
export interface Exclusions {
  folder(path: string): boolean;
  /** The paths that are left. */
  apply(paths: string[]): string[];
}

export async function loadExclusions(vault: string, configured: string[]): Promise<Exclusions> {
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
  const boilerplate = stat(`${vault}/.clawvault.json`) ? ["README.md", "inbox/welcome.md"] : [];
  const excluded = rules.length || filters.length ? pathRules(rules, filters) : undefined;
  return {
    folder: (path) => isSetAside(path) || path.endsWith("_sessions") || !!excluded?.(`${path}/`),
    apply: (paths) =>
      boilerplate.reduce(without, excluded ? paths.filter((path) => !excluded(path)) : paths),
  };
}

function without(paths: string[], path: string): string[] {
  const at = paths.indexOf(path);
  return at < 0 ? paths : paths.toSpliced(at, 1);
}
