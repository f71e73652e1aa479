import { reason } from "../platform/failure.ts";
import { isObject, type Json } from "../platform/stdin.ts";
import { oneLine } from "../text/phrases.ts";
import { checkFields, type Complain, type KeyPath } from "./check_fields.ts";
import { MAPPING_FIELDS, SESSION_CONTEXT_FIELDS, SETTING_FIELDS } from "./fields.ts";
import { parseJsonc } from "./parse_jsonc.ts";
import { CONTEXT_NOTE, HANDOFF_NOTE, type Project, type Settings } from "./types.ts";

const MAX_MAPPINGS = 5000;
const MAX_PROBLEMS = 20;

export interface ParsedConfig {
  settings: Settings;
  projects: Project[];
  problems: string[];
  broken: boolean;
}

/** The default settings, no projects, and the reason. */
export function brokenConfig(problem: string): ParsedConfig {
  return { ...parseConfig("", ""), problems: [problem], broken: true };
}

/** Reads a config's text. One bad mapping is named and skipped; the rest work. */
export function parseConfig(text: string, file: string): ParsedConfig {
  const parsed = parseJsonc(text);
  if ("error" in parsed) return brokenConfig(`${file}:${parsed.line}: ${parsed.error}`);
  const bare = Array.isArray(parsed.value);
  const root = bare ? { mappings: parsed.value } : parsed.value;
  const { mappings = [], ...rest }: Json = isObject(root) ? root : { mappings: root };
  if (!Array.isArray(mappings)) {
    return brokenConfig(
      `${file}:${parsed.lineOf(["mappings"])}: "mappings" must be a list, in [ ].`,
    );
  }
  if (mappings.length > MAX_MAPPINGS) {
    return brokenConfig(
      `${file}: ${mappings.length} mappings are over the limit of 5,000. Remove some.`,
    );
  }
  const problems: string[] = [];
  const complain: Complain = (at, message) => {
    if (problems.length < MAX_PROBLEMS) {
      problems.push(`${file}:${parsed.lineOf(at)}: ${oneLine(message)}`);
    }
  };
  const settings = checkFields(rest, SETTING_FIELDS, [], complain) as unknown as Settings;
  const projects = new Map<string, Project>();
  mappings.forEach((mapping: unknown, index) => {
    const at = bare ? [index] : ["mappings", index];
    const project = checkMapping(mapping, at, complain);
    if (!project) return;
    const key = project.id.toLowerCase();
    if (!projects.has(key)) projects.set(key, project);
    else complain(at, `skipped a second mapping with the id "${project.id}". Rename it.`);
  });
  return { settings, projects: [...projects.values()], problems, broken: false };
}

function checkMapping(given: unknown, at: KeyPath, complain: Complain): Project | undefined {
  const id = isObject(given) && ["string", "number"].includes(typeof given.id)
    ? oneLine(String(given.id))
    : "";
  if (!id) return void complain(at, 'skipped a mapping that has no id. Add "id": "a-name".');
  let usable = true;
  const mapping = checkFields(given as Json, MAPPING_FIELDS, at, (where, message, wrong) => {
    usable &&= !wrong;
    complain(where, `${wrong ? "skipped" : "in"} mapping "${id}": ${message}`);
  }) as unknown as Project;
  if (!usable) return undefined;
  const patterns = mapping.patterns.filter((pattern) => {
    try {
      return new RegExp(pattern);
    } catch (error) {
      complain([...at, "patterns"], `in mapping "${id}": ${reason(error)}. Mend or remove it.`);
    }
  });
  const name = oneLine(mapping.name ?? "") || id;
  const folder = mapping.folder ?? deepestFolder(mapping.context, HANDOFF_NOTE) ??
    deepestFolder(mapping.context, CONTEXT_NOTE) ?? null;
  return {
    ...mapping,
    id,
    name,
    label: oneLine(mapping.label ?? "") || name.replace(/ ?\([^()]*\)$/, "") || name,
    // In JSON a lone \b is a backspace, but whoever typed it meant a word boundary.
    patterns: patterns.map((pattern) => pattern.replaceAll("\b", "\\b")),
    folder,
    path: folder,
    note: mapping.context.findLast((path) => path.toLowerCase().endsWith(CONTEXT_NOTE)) ?? null,
  };
}

function deepestFolder(paths: string[], note: string): string | undefined {
  return paths.map((path) => path.split("/"))
    .filter((parts) => parts.at(-1)!.toLowerCase() === note)
    .sort((a, b) => a.length - b.length)
    .at(-1)?.slice(0, -1).join("/");
}

/** `sessionContext` with the keys that a work folder's `.claude/dotclaude.json` sets on top. */
export function overrideSessionContext(
  base: Settings["sessionContext"],
  text: string,
  file: string,
): { sessionContext: Settings["sessionContext"]; problems: string[] } {
  const parsed = parseJsonc(text);
  if ("error" in parsed) {
    return { sessionContext: base, problems: [`${file}:${parsed.line}: ${parsed.error}`] };
  }
  const given = isObject(parsed.value) ? parsed.value.sessionContext : undefined;
  const problems: string[] = [];
  const sessionContext = checkFields(
    { ...base, ...isObject(given) ? given : {} },
    SESSION_CONTEXT_FIELDS,
    ["sessionContext"],
    (at, message) => problems.push(`${file}:${parsed.lineOf(at)}: ${oneLine(message)}`),
  ) as Settings["sessionContext"];
  return { sessionContext, problems };
}
