import { join } from "@std/path";
import { type ConfigContents, readConfig, readConfigText } from "../config/read_config.ts";
import { configSchema } from "../config/schema.ts";
import { describeProblem, Failure } from "../platform/failure.ts";
import { listFolder, readText, stat } from "../platform/files.ts";
import { count } from "../text/phrases.ts";
import { whyMissing } from "../vault/missing.ts";
import { CONFIG_NAMES } from "../vault/places.ts";
import { type Change, planEdit, realTarget } from "./change.ts";
import { NEW_CONFIG, SCHEMA_FILE } from "./config_text.ts";
import type { Plan } from "./plan_wiring.ts";

const STARTER_PATH = "Projects/First Project/_context.md";

const STARTER_NOTE = `# First Project

A project is a folder or a note in \`Projects\`. An agent gets this note whenever a prompt names the
project. Rename the folder and this title, and write what a new colleague would need to know.

## Goal

## Current state

## Decisions
`;

export interface VaultPlan extends Plan {
  /** The config that the vault will have. */
  config: ConfigContents;
}

function create(path: string, about: string, text: string): Change[] {
  return planEdit(path, about, (before) => before ?? text);
}

function planSchema(vault: string): Change[] {
  const path = join(vault, SCHEMA_FILE);
  // A link in its place could lead to any file of the user's.
  if (realTarget(path) !== path) return [];
  return planEdit(path, "for your editor", () => `${JSON.stringify(configSchema(), null, 2)}\n`);
}

/** Only a folder with nothing in it gets a note from us. Obsidian's folder makes it a vault. */
function planStarter(vault: string): Change[] {
  const isEmpty = listFolder(vault).every(({ name }) =>
    name[0] === "." && name !== ".obsidian" && !name.endsWith(".icloud")
  );
  return isEmpty ? create(join(vault, STARTER_PATH), "a project to start from", STARTER_NOTE) : [];
}

function keep(vault: string, file: string): VaultPlan {
  const config = readConfig(file);
  return {
    changes: readText(file)?.includes(SCHEMA_FILE) ? planSchema(vault) : [],
    kept: [`Kept ${file}.`, ...config.problems.map(describeProblem)],
    config,
  };
}

function adopt(from: string, vault: string, existing: string | undefined): VaultPlan {
  const refuse = (message: string, fix: string): Failure =>
    new Failure({ code: "not-adopted", message, fix });
  const text = readText(from);
  if (text === undefined) throw refuse(`Cannot read ${from}.`, "Give --from a mappings file.");
  const config = readConfigText(text, from);
  if (!config.mappings.length) {
    const [problem] = config.problems;
    throw problem
      ? refuse(`Cannot adopt ${problem.message}`, problem.fix)
      : refuse(`Cannot adopt ${from}: it has no mappings.`, 'It needs a "mappings" list.');
  }
  if (existing && readText(existing) !== text) {
    const kept = `Kept ${existing}, and did not adopt ${from}. To do so, move the former away.`;
    return { ...keep(vault, existing), kept: [kept] };
  }
  const about = `${count(config.mappings.length, "project")}, from ${from}`;
  const changes = existing ? [] : create(join(vault, CONFIG_NAMES[0]!), about, text);
  return { changes, kept: config.problems.map(describeProblem), config };
}

/** Gives the vault a config, unless it has one: the file that `from` names, or a new one. */
export function planVault(vault: string, from: string | undefined): VaultPlan {
  const existing = CONFIG_NAMES.map((name) => join(vault, name)).find(stat);
  if (from) return adopt(from, vault, existing);
  if (existing) return keep(vault, existing);
  const evicted = CONFIG_NAMES.map((name) => whyMissing(vault, name)).find(Boolean);
  if (evicted) throw new Failure(evicted);
  const file = join(vault, CONFIG_NAMES[0]!);
  const changes = [
    ...create(file, "your settings", NEW_CONFIG),
    ...planSchema(vault),
    ...planStarter(vault),
  ];
  return { changes, kept: [], config: readConfigText(NEW_CONFIG, file) };
}
