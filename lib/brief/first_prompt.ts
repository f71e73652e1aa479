import type { Scene } from "../session/scene.ts";
import { BRIEFED, SHOWN } from "./briefed.ts";
import { findTodos } from "./todos_file.ts";

/** The todos, once, for a session in which no brief ran. */
export async function briefForPrompt(scene: Scene, { room }: { room: number }): Promise<string> {
  const { session, config } = scene;
  if (session.get(BRIEFED) || "todos" in session.get(SHOWN) || !findTodos(scene)) return "";
  const { todosAlone } = await import("./todos.ts");
  return todosAlone(scene, Math.min(room, config.settings.limits.briefChars));
}
