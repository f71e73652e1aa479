import type { Problem } from "../platform/failure.ts";

export const BRIEF_PARTS = ["git", "handoff", "checkpoint", "todos", "memories"] as const;

export const PROFILES = ["default", "planning", "incident", "handoff"] as const;

/** One config key. Its type, its checks, its default, the JSON Schema and the reference all come from these. */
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

const text = (about: string) => ({ type: "string", default: null, about } as const);
const path = (about: string) => ({ type: "path", default: null, about } as const);
const list = (about: string) => ({ type: "strings", default: [], about } as const);
const flag = (
  value: boolean,
  about: string,
) => ({ type: "boolean", default: value, about } as const);
const group = <const T extends ConfigFields>(
  about: string,
  fields: T,
) => ({ type: "object", fields, about } as const);
const number = (
  value: number,
  min: number,
  max: number,
  about: string,
) => ({ type: "number", default: value, min, max, about } as const);

type Text<F> = F extends { choices: readonly (infer Choice)[] } ? Choice : string;

/** The type that a field's value has once it is checked. */
type ValueOf<F> = F extends { fields: infer Inner } ? ValuesOf<Inner>
  : F extends { type: "boolean" } ? boolean
  : F extends { type: "number" } ? number
  : F extends { type: "strings" | "paths" } ? Text<F>[]
  : F extends { default: null } ? Text<F> | null
  : Text<F>;
type ValuesOf<Fields> = { -readonly [Key in keyof Fields]: ValueOf<Fields[Key]> };

export type Settings = ValuesOf<typeof SETTING_FIELDS>;
export type MappingValues = ValuesOf<typeof MAPPING_FIELDS>;

/** A project's entry in the config, with only the keys that it gives. */
export type Mapping = Partial<MappingValues> & { id: string };

export const MAPPING_FIELDS = {
  id: text("The project's name in commands. Required."),
  name: text("Its name for people. By default, the name that was found, or the id."),
  label: text(
    "Its name in the statusline. By default, the name without a closing remark in brackets.",
  ),
  path: path("Its folder, or its single note. Keys that the mapping leaves out come from there."),
  note: path("Its main note. By default, the one that is found in its folder."),
  handoff: path("A state file that you already keep. It is edited in place as the handoff."),
  keywords: list("Words and phrases that load it."),
  patterns: list("Regular expressions, tried on the lower-cased prompt when no keyword matched."),
  context: { type: "paths", default: [], about: "The notes to load." },
  folder: path(
    "Where its handoff goes. By default, beside its deepest `_last-session.md` or `_context.md`.",
  ),
  signals: path("A note of trends, listed for the agent to read."),
  suggestSkills: list("Skills to name to the agent."),
  priority: number(1, -1e6, 1e6, "Of several matches the highest wins, and ties all load."),
  loadChildren: flag(
    false,
    "Also load each `_context.md` and `_last-session.md` below its folder.",
  ),
  dirs: list("A session launched in one of these, or in a worktree of it, starts on the project."),
  remotes: list("So does a session in a clone of one of these repositories."),
  branches: list(
    "A session on one of these branches, in the vault or in `dirs`, does too. `*` matches anything.",
  ),
  channels: list("OpenClaw chats that are about the project, by channel id."),
  auto: flag(true, "If false, the project loads by `ctx` alone."),
} as const satisfies ConfigFields;

export const SESSION_CONTEXT_FIELDS = {
  commits: number(3, 0, 50, "Commits to list."),
  handoffFile: { type: "path", default: "HANDOFF.md", about: "The work folder's own handoff." },
  maxHandoffChars: number(4000, 0, 9000, "How much of a handoff the brief shows."),
  staleHours: number(48, 0, 87_600, "Age at which a handoff gets a warning."),
} as const satisfies ConfigFields;

export const SETTING_FIELDS = {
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
    relatedNotes: number(3, 0, 20, "Notes from elsewhere that a project lists as it loads."),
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
} as const satisfies ConfigFields;

export type BriefPart = typeof BRIEF_PARTS[number];
export type Profile = typeof PROFILES[number];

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
