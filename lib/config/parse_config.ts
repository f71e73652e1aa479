import { describeProblem } from "../platform/failure.ts";
import { checkFields } from "./check_fields.ts";
import { overrideSessionContext as override } from "./dotclaude.ts";
import { MAPPING_FIELDS } from "./fields.ts";
import { readConfigText } from "./read_config.ts";
import { CONTEXT_NOTE, HANDOFF_NOTE, type Project, type Settings } from "./types.ts";

export interface ParsedConfig {
  settings: Settings;
  projects: Project[];
  problems: string[];
  broken: boolean;
}

export function brokenConfig(problem: string): ParsedConfig {
  return { ...parseConfig("", ""), problems: [problem], broken: true };
}

export function parseConfig(text: string, file: string): ParsedConfig {
  const { settings, mappings, problems, broken } = readConfigText(text, file);
  const defaults = checkFields({}, MAPPING_FIELDS, [], () => {}) as unknown as Project;
  const projects = mappings.map((given) => {
    const mapping = { ...defaults, ...given };
    const name = given.name ?? given.id;
    const folder = given.folder ?? deepestFolder(mapping.context, HANDOFF_NOTE) ??
      deepestFolder(mapping.context, CONTEXT_NOTE) ?? null;
    const label = given.label ?? (name.replace(/ ?\([^()]*\)$/, "") || name);
    const note = mapping.context.findLast((path) => path.toLowerCase().endsWith(CONTEXT_NOTE));
    return { ...mapping, name, label, folder, path: folder, note: note ?? null };
  });
  return { settings, projects, problems: problems.map(describeProblem), broken };
}

function deepestFolder(paths: string[], note: string): string | undefined {
  return paths.map((path) => path.split("/"))
    .filter((parts) => parts.at(-1)!.toLowerCase() === note)
    .sort((a, b) => a.length - b.length)
    .at(-1)?.slice(0, -1).join("/");
}

export function overrideSessionContext(
  base: Settings["sessionContext"],
  text: string,
  file: string,
): { sessionContext: Settings["sessionContext"]; problems: string[] } {
  const { sessionContext, problems } = override(base, text, file);
  return { sessionContext, problems: problems.map(describeProblem) };
}
