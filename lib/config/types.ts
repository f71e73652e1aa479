export const BRIEF_PARTS = ["git", "handoff", "todos", "checkpoint", "memories"] as const;
export const PROFILES = ["default", "planning", "incident", "handoff"] as const;

export type BriefPart = typeof BRIEF_PARTS[number];
export type Profile = typeof PROFILES[number];

/** A mapping with its defaults filled in. Paths are from the vault, with forward slashes. */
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
}

export interface Settings {
  inject: "contents" | "paths";
  brief: BriefPart[];
  sessionContext: {
    commits: number;
    handoffFile: string;
    maxHandoffChars: number;
    staleHours: number;
  };
  todos: { file: string; section: string | null };
  recall: { profile: Profile | "auto"; exclude: string[]; snippetChars: number };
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

export interface Config {
  /** The config file, if the vault has one. */
  file?: string;
  /** Differs for each version of the file, so caches that derive from it can key on it. */
  stamp: string;
  settings: Settings;
  /** The file could not be read at all, so its exclusions are unknown too. */
  broken: boolean;
  /** Each names the file, the line and the fix. */
  problems: string[];
  size: number;
  /** The folders of the projects that load by `ctx` alone, each with a closing slash. */
  manualFolders: string[];
  project(id: string): Project | undefined;
  /** All of them, in the file's order. `prompt` avoids this: it grows with the config. */
  projects(): Project[];
  /** Only those with `dirs`, `branches` or `channels`. */
  placed(): Project[];
}

export const CONTEXT_NOTE = "_context.md";
export const HANDOFF_NOTE = "_last-session.md";

/** The projects with these ids, less any that the config no longer has. */
export function projectsWithIds(config: Config, ids: string[]): Project[] {
  return ids.flatMap((id) => config.project(id) ?? []);
}

/** The path of a project's handoff, whether or not it exists yet. */
export function handoffPath({ folder, context }: Project): string | undefined {
  if (folder === null) return undefined;
  const usual = folder ? `${folder}/${HANDOFF_NOTE}` : HANDOFF_NOTE;
  return context.find((path) => path.toLowerCase() === usual.toLowerCase()) ?? usual;
}
