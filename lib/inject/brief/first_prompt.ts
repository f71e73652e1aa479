import type { Context } from "../../session/context.ts";
import { findTodos } from "./todos_file.ts";
import { todosAlone } from "./todos.ts";

/** The todos, once, for a session in which no brief ran. */
export async function briefForPrompt(ctx: Context, { room }: { room: number }): Promise<string> {
  const { session, config } = ctx;
  if (session.get("briefed") || "todos" in session.get("shown") || !findTodos(ctx)) return "";
  return todosAlone(ctx, Math.min(room, config.settings.limits.briefChars));
}
