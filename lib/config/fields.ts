import type { Problem } from "../platform/failure.ts";

export const BRIEF_PARTS = ["git", "handoff", "todos", "checkpoint", "memories"] as const;

export const PROFILES = ["default", "planning", "incident", "handoff"] as const;

/** One config key. Validation, defaults, the JSON Schema and the reference all come from these. */
export type Field =
  & { about: string }
  & (
    | { type: "string" | "path"; default: string | null; choices?: readonly string[] }
    | { type: "strings" | "paths"; default: readonly string[]; choices?: readonly string[] }
    | { type: "boolean"; default: boolean }
    | { type: "number"; default: number; min: number; max: number }
    | { type: "object"; fields: ConfigFields }
  );

export type ConfigFields = Record<string, Field>;

const text = (about: string): Field => ({ type: "string", default: null, about });
const list = (about: string): Field => ({ type: "strings", default: [], about });
const flag = (value: boolean, about: string): Field => ({ type: "boolean", default: value, about });
const group = (about: string, fields: ConfigFields): Field => ({ type: "object", fields, about });
const number = (value: number, min: number, max: number, about: string): Field => (
  { type: "number", default: value, min, max, about }
);

export const MAPPING_FIELDS: ConfigFields = {
  id: text("The project's name in commands. Required."),
  name: text("Its name for people. By default, the name that was found, or the id."),
  label: text(
    "Its name in the statusline. By default, the name without a closing remark in brackets.",
  ),
  path: {
    type: "path",
    default: null,
    about: "Its folder, or its single note. Keys that the mapping leaves out come from there.",
  },
  keywords: list("Words and phrases that load it."),
  patterns: list("Regular expressions, tried on the lower-cased prompt when no keyword matched."),
  context: { type: "paths", default: [], about: "The notes to load." },
  folder: {
    type: "path",
    default: null,
    about:
      "Where its handoff goes. By default, beside its deepest `_last-session.md` or `_context.md`.",
  },
  signals: {
    type: "path",
    default: null,
    about: "A note of trends, listed for the agent to read.",
  },
  suggestSkills: list("Skills to name to the agent."),
  priority: number(1, -1e6, 1e6, "Of several matches the highest wins, and ties all load."),
  loadChildren: flag(
    false,
    "Also load each `_context.md` and `_last-session.md` below its folder.",
  ),
  dirs: list("A session launched in one of these, or in a worktree of it, starts on the project."),
  branches: list(
    "A session on one of these branches, in the vault or in `dirs`, does too. `*` matches anything.",
  ),
  channels: list("OpenClaw chats that are about the project, by channel id."),
  auto: flag(true, "If false, the project loads by `ctx` alone."),
};

export const SESSION_CONTEXT_FIELDS: ConfigFields = {
  commits: number(3, 0, 50, "Commits to list."),
  handoffFile: { type: "path", default: "HANDOFF.md", about: "The work folder's own handoff." },
  maxHandoffChars: number(4000, 0, 9000, "How much of a handoff the brief shows."),
  staleHours: number(48, 0, 87_600, "Age at which a handoff gets a warning."),
};

export const SETTING_FIELDS: ConfigFields = {
  discover: flag(false, "Find the vault's projects, so that they need no mapping."),
  ignore: {
    type: "paths",
    default: [],
    about: "Notes and folders that `discover` must not take for projects.",
  },
  inject: {
    type: "string",
    default: "contents",
    choices: ["contents", "paths"],
    about: "Inline the notes, or list them for the agent to read.",
  },
  brief: {
    type: "strings",
    default: BRIEF_PARTS,
    choices: BRIEF_PARTS,
    about: "The brief's parts.",
  },
  sessionContext: group("The brief's git and handoff parts.", SESSION_CONTEXT_FIELDS),
  todos: group("The todo list.", {
    file: { type: "path", default: "my-todos.md", about: "The todo file." },
    section: text("Show only what is under this heading."),
  }),
  recall: group("Memories.", {
    profile: {
      type: "string",
      default: "auto",
      choices: ["auto", ...PROFILES],
      about: "The profile of the brief, and of `recall` without `--profile`.",
    },
    exclude: list("Folders, files and globs that are never picked."),
    snippetChars: number(220, 0, 2000, "Length of a memory's snippet."),
    onPrompt: flag(true, "Add notes that very likely bear on a prompt."),
  }),
  learn: flag(true, "Log routing locally and learn from corrections."),
  ownerChats: list("OpenClaw chats that only you read, by session key or channel id."),
  limits: group("Budgets, counts and deadlines.", {
    contextChars: number(
      10_000,
      1000,
      30_000,
      "Size of a hook's output. The host's cap holds too.",
    ),
    briefChars: number(6000, 500, 10_000, "Size of the brief without its project."),
    statusLines: number(10, 0, 100, "Lines of `git status` in the brief."),
    memories: number(15, 0, 15, "Most memories in the brief. Small vaults get fewer."),
    relatedNotes: number(4, 0, 20, "Related notes that `ctx` lists."),
    recapMessages: number(6, 0, 20, "Messages in a checkpoint's recap."),
    recapChars: number(220, 20, 1000, "Length of each message in that recap."),
    queryChars: number(500, 20, 4000, "Length at which a `recall` query is cut."),
    promptChars: number(4000, 100, 16_000, "How much of each end of a prompt is routed."),
    reminderPercent: number(80, 1, 100, "Context use at which `/handoff` is suggested."),
    oldItemDays: number(30, 1, 3650, "Age at which `handoff --show` flags an open item."),
    pinHours: number(8, 0, 168, "How long a choice made in a plain shell waits for a session."),
    hookMs: number(3000, 300, 4500, "Deadline of `prompt` and `session-start`."),
    checkpointMs: number(800, 200, 1400, "Deadline of `checkpoint`."),
  }),
};

export type BriefPart = typeof BRIEF_PARTS[number];
export type Profile = typeof PROFILES[number];

/**
 * What was found of a project, with its mapping's keys on top and the defaults filled in. Paths are
 * from the vault, with forward slashes, and spelled as on disk.
 */
export interface Project {
  id: string;
  name: string;
  label: string;
  keywords: string[];
  patterns: string[];
  context: string[];
  signals: string | null;
  suggestSkills: string[];
  priority: number;
  loadChildren: boolean;
  dirs: string[];
  branches: string[];
  channels: string[];
  auto: boolean;
  /** "" is the vault's root; null, a project that has no folder. */
  folder: string | null;
  /** Its folder, or its note if it is a single note. */
  path: string | null;
  /** Its main note, if it has one. */
  note: string | null;
  /** Its handoff, whether or not that exists yet. */
  handoff: string | null;
  /** Its main note was marked private when the projects were last looked for. */
  private: boolean;
  /** The code that its main note names: folders, and remotes as `host/owner/name`. */
  repos: string[];
}

/** A project's entry in the config, with only the keys that it gives. */
export type Mapping = Partial<Project> & { id: string };

export interface Settings {
  discover: boolean;
  ignore: string[];
  inject: "contents" | "paths";
  brief: BriefPart[];
  sessionContext: {
    commits: number;
    handoffFile: string;
    maxHandoffChars: number;
    staleHours: number;
  };
  todos: { file: string; section: string | null };
  recall: { profile: Profile | "auto"; exclude: string[]; snippetChars: number; onPrompt: boolean };
  learn: boolean;
  ownerChats: string[];
  limits: {
    contextChars: number;
    briefChars: number;
    statusLines: number;
    memories: number;
    relatedNotes: number;
    recapMessages: number;
    recapChars: number;
    queryChars: number;
    promptChars: number;
    reminderPercent: number;
    oldItemDays: number;
    pinHours: number;
    hookMs: number;
    checkpointMs: number;
  };
}

/** A mistake in a config. Its message starts with the file and the line. */
export interface ConfigProblem extends Problem {
  /** The key that it is about, if it is about one. */
  key?: string;
}

export interface Config {
  /** The config file, if the vault has one. */
  file?: string;
  /** Differs for each version of the file, so caches that derive from it can key on it. */
  stamp: string;
  settings: Settings;
  /** The file could not be read at all, so its exclusions are unknown too. */
  broken: boolean;
  problems: ConfigProblem[];
}

export const CONTEXT_NOTE = "_context.md";
export const HANDOFF_NOTE = "_last-session.md";
