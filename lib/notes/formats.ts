// What the settings of Obsidian and its plugins say of how notes are written.

import { readText } from "../platform/files.ts";
import { type Json, objectOf, parseObject } from "../text/json.ts";
import type { TaskRules, TaskState } from "./tasks.ts";

export interface VaultFormats extends TaskRules {
  dailyNotes: { folder: string; format: string }[];
}

/** The Tasks plugin's types of status. */
const STATUS_TYPES: Record<string, TaskState> = {
  TODO: "open",
  IN_PROGRESS: "open",
  ON_HOLD: "open",
  DONE: "done",
  CANCELLED: "cancelled",
  NON_TASK: "other",
};

/** One of the JSON files in `.obsidian`, by its name without the ending. */
export function obsidianSettings(vault: string, file: string): Json {
  return parseObject(readText(`${vault}/.obsidian/${file}.json`) ?? "{}") ?? {};
}

export function readFormats(vault: string): VaultFormats {
  const plugin = (id: string): Json => obsidianSettings(vault, `plugins/${id}/data`);
  const text = (value: unknown): string => typeof value === "string" ? value.trim() : "";
  const dailyNotes = [
    objectOf(plugin("periodic-notes").daily),
    obsidianSettings(vault, "daily-notes"),
  ]
    .filter(({ format, enabled }) => text(format) && enabled !== false)
    .map(({ folder, format }) => ({
      folder: text(folder).replace(/^\/+|\/+$/g, ""),
      format: text(format),
    }));
  const { coreStatuses, customStatuses } = objectOf(plugin("obsidian-tasks-plugin").statusSettings);
  // Of two statuses with one symbol, the plugin uses the first.
  const statuses = [coreStatuses, customStatuses].flat().map(objectOf).reverse()
    .filter(({ symbol, type }) => text(symbol) && Object.hasOwn(STATUS_TYPES, text(type)))
    .map(({ symbol, type }) => [text(symbol), STATUS_TYPES[text(type)]!]);
  return {
    dailyNotes,
    statuses: Object.fromEntries(statuses),
    cardDate: text(plugin("obsidian-kanban")["date-format"]) || dailyNotes[0]?.format,
  };
}
