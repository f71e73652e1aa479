import { join } from "@std/path";
import { type ConfigContents, readConfig, readConfigText } from "../config/read_config.ts";
import { configSchema } from "../config/schema.ts";
import { whyMissing } from "../notes/file.ts";
import { describeProblem, Failure } from "../platform/failure.ts";
import { listFolder, readText, stat } from "../platform/files.ts";
import { CONFIG_NAMES } from "../platform/places.ts";
import { count } from "../text/format.ts";
import { type Change, planEdit, realTarget } from "./change.ts";
import type { Plan } from "./plan_wiring.ts";

/** The JSON Schema lies beside the config, so that editors on every device find it. */
export const SCHEMA_FILE = ".ctxhook.schema.json";

/** A new config. Its comments teach the keys that most people need. */
export const NEW_CONFIG: string =
  `// Which notes ctxhook gives an agent, and when. A change applies from the next prompt.
// See your projects:  ctxhook ctx
// Try a prompt:       ctxhook route "let's work on the website"
{
  "$schema": "./${SCHEMA_FILE}",

  // Projects are found by themselves: the folders and notes in a folder such as Projects or
  // Clients, notes with "type: project" or a project tag, and folders with a _context.md.
  // In a project's note, "aliases" and "keywords" add names, and "private: true" hides it.
  //   One is missing:       ctxhook ctx --add "Areas/Garden"
  //   One is no project:    ctxhook ctx --ignore ID
  //   It has a repository:  ctxhook ctx ID --link   (run this in the repository)
  "discover": true,

  // A mapping changes the project that has its id, or makes a new one. For example:
  //   { "id": "website", "keywords": ["website", "landing page"], "dirs": ["~/code/site"] }
  // Its other keys include:
  //   path      The project's folder, or its single note.
  //   context   The notes to load.
  //   priority  Of several matches the highest wins, and ties all load.
  //   auto      If false, only /ctx loads it.
  "mappings": [],

  // "contents" gives the agent the notes; "paths" lists them for it to read.
  "inject": "contents"
}
`;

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
