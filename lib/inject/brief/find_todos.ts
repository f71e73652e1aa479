import { join } from "@std/path";
import { stat } from "../../platform/files.ts";
import type { Context } from "../../session/context.ts";

/** Where the todos are, if this session may see any. */
export function findTodos(
  { places: { work, vault }, config, policy }: Pick<Context, "places" | "config" | "policy">,
): { root: string; path: string } | undefined {
  const { brief, todos: { file } } = config.settings;
  if (policy.isShared || !brief.includes("todos")) return undefined;
  if (stat(join(work, "vault", file))) return { root: work, path: `vault/${file}` };
  return vault && policy.seesVault && stat(join(vault, file))
    ? { root: vault, path: file }
    : undefined;
}
