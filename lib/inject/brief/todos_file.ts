import { join } from "@std/path";
import type { Context } from "../../session/context.ts";
import { stat } from "../../platform/files.ts";

/** Where the todos are, if this session may see any. */
export function findTodos(
  { places, config, shared }: Context,
): { root: string; path: string } | undefined {
  const { brief, todos: { file } } = config.settings;
  if (shared || !brief.includes("todos")) return undefined;
  const { work, vault, outside } = places;
  if (stat(join(work, "vault", file))) return { root: work, path: `vault/${file}` };
  return vault && !outside && stat(join(vault, file)) ? { root: vault, path: file } : undefined;
}
