import { join } from "@std/path";
import { parseConfig } from "../config/parse_config.ts";
import { configSchema } from "../config/schema.ts";
import { Failure } from "../platform/failure.ts";
import { readText, stat } from "../platform/files.ts";
import { count } from "../text/phrases.ts";
import { CONFIG_NAMES } from "../vault/places.ts";
import { type Change, planEdit, realTarget } from "./change.ts";
import { configText } from "./config_text.ts";
import { type Draft, draftMappings } from "../projects/draft_mappings.ts";
import type { Plan } from "./plan_wiring.ts";
import { findProjectFolders } from "../projects/project_folders.ts";

const SCHEMA_FILE = ".ctxhook.schema.json";

const STARTER: Draft = {
  id: "first-project",
  name: "First Project",
  keywords: ["first project"],
  context: ["Projects/First Project/_context.md"],
  priority: 1,
};

const STARTER_NOTE = `# First Project

A project is a folder with a \`_context.md\` like this one. An agent gets this note whenever a
prompt names the project. Rename it here and in \`ctxhook.jsonc\`, and write what a new colleague
would need to know.

## Goal

## Current state

## Decisions
`;

export interface VaultPlan extends Plan {
  /** The ids and keywords of the config that the vault will have. */
  projects: { id: string; keywords: string[] }[];
}

function create(path: string, about: string, text: string): Change[] {
  return planEdit(path, about, (before) => before ?? text);
}

/** The schema lies beside the config, so that editors on every device find it. */
function planSchema(vault: string): Change[] {
  const path = join(vault, SCHEMA_FILE);
  if (realTarget(path) !== path) return [];
  return planEdit(path, "for your editor", () => `${JSON.stringify(configSchema(), null, 2)}\n`);
}

function adopt(from: string, config: string | undefined, target: string): VaultPlan {
  const text = readText(from);
  if (text === undefined) throw new Failure(`Cannot read ${from}. Give --from a mappings file.`);
  const { projects, problems, broken } = parseConfig(text, from);
  if (broken || !projects.length) {
    throw new Failure(
      `Cannot adopt ${problems[0] ?? `${from}: it has no mappings. It needs a "mappings" list.`}`,
    );
  }
  if (config && readText(config) !== text) {
    const kept = `Kept ${config}, and did not adopt ${from}. To do so, move the former away.`;
    return { ...keep(config), kept: [kept] };
  }
  const about = `${count(projects.length, "project")}, from ${from}`;
  return { changes: config ? [] : create(target, about, text), kept: problems, projects };
}

function keep(config: string): VaultPlan {
  const { projects, problems } = parseConfig(readText(config) ?? "", config);
  const kept = `Kept ${config}, with ${count(projects.length, "project")}.`;
  return { changes: [], kept: [kept, ...problems], projects };
}

/** Gives the vault a config, unless it has one: adopted, drafted from its folders, or a starter. */
export function planVault(vault: string, from: string | undefined): VaultPlan {
  const config = CONFIG_NAMES.map((name) => join(vault, name)).find(stat);
  const target = join(vault, CONFIG_NAMES[0]!);
  if (from) return adopt(from, config, target);
  if (config) {
    const named = readText(config)?.includes(SCHEMA_FILE);
    return { ...keep(config), changes: named ? planSchema(vault) : [] };
  }
  const drafts = draftMappings(vault, findProjectFolders(vault));
  const projects = drafts.length ? drafts : [STARTER];
  const text = configText(projects, SCHEMA_FILE);
  const [problem] = parseConfig(text, target).problems;
  if (problem) throw new Failure(`Cannot write ${problem} Or use a smaller folder as the vault.`);
  const note = join(vault, STARTER.context[0]!);
  const changes = [
    ...create(target, count(projects.length, "project"), text),
    ...planSchema(vault),
    ...drafts.length ? [] : create(note, "a project to start from", STARTER_NOTE),
  ];
  return { changes, kept: [], projects };
}
