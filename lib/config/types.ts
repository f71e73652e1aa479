import type { Problem } from "../platform/failure.ts";

export const BRIEF_PARTS = ["git", "handoff", "todos", "checkpoint", "memories"] as const;
export const PROFILES = ["default", "planning", "incident", "handoff"] as const;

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
