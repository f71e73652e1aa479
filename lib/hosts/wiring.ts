import type { Env } from "../platform/io.ts";
import type { HookName } from "./host.ts";

/** What is being wired, and where. */
export interface Site {
  /** The words that start ctxhook. */
  program: string[];
  /** The folder whose own settings are wired; undefined for the user's. */
  folder?: string;
  vault: string;
  /** The vault that an earlier `init` wired here. */
  formerVault?: string;
  home: string;
  stateRoot: string;
  env: Env;
  windows: boolean;
}

export interface Handler {
  type: "command";
  command: string;
  args?: string[];
  timeout?: number;
  /** A permission rule. The handler is started only for the tool calls that match it. */
  if?: string;
}

/** One thing that a settings file has to hold. */
export type SettingsEntry =
  | { kind: "hook"; event: string; hook: HookName; handler: Handler; matcher?: string }
  /** `wanted` is false where the user has a statusline of their own in another file. */
  | { kind: "statusline"; handler: Handler; wanted: boolean }
  /** Members of a list of strings. Any other member that `isOurs` is left from an earlier run. */
  | { kind: "items"; at: string[]; values: string[]; isOurs(item: string): boolean };

export interface SettingsFile {
  path: string;
  /** The host takes comments in this file. */
  comments: boolean;
  entries: SettingsEntry[];
}

/** A file that is ours alone. Its text holds `GENERATED_MARK`, by which it is recognised later. */
export interface OwnFile {
  path: string;
  about: string;
  text: string;
  /** Files of the user's that do the same job, and that ours must not hide. */
  conflictsWith?: string[];
}

export const GENERATED_MARK = "Written by ctxhook init (#).";

/** All that a host needs, as data. `lib/setup` merges it in and takes it out. */
export interface Wiring {
  title: string;
  /** The host's own folder, in or below which all of its files lie. */
  base: string;
  settings?: SettingsFile;
  files: OwnFile[];
  /** Files of the host's that may hold hooks of other tools. */
  settingsFiles: string[];
  /** What only the user can do, such as giving consent, and is not known to be done. */
  steps: string[];
  notes: string[];
  /** What the user has to undo after `uninstall`. */
  undo: string[];
}
