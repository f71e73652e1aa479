import type { Context } from "../../session/context.ts";
import { escapeFrames } from "../../text/frames.ts";
import { shortHash } from "../../text/hash.ts";
import { fit } from "../budget.ts";
import { loadShortener } from "../load_shortener.ts";
import { findTodos } from "./find_todos.ts";
import { frame, openNote, type Part } from "./part.ts";

/** The whole file, or the configured section, or its open items if that is too long. */
export async function todosPart(ctx: Context): Promise<Part | undefined> {
  const found = findTodos(ctx);
  const note = found && openNote(ctx, found.root, found.path);
  if (!note) return;
  const label = escapeFrames(note.label);
  const { section } = ctx.config.settings.todos;
  const text = section && note.quotable
    ? (await loadShortener()).sectionOf(note.body, section)
    : note.body;
  if (text === undefined) {
    ctx.report({
      code: "todos-section-missing",
      message: `Cannot find the heading "${section}" in ${label}.`,
      fix: "Correct todos.section.",
    });
  }
  if (!text) return;
  const framed = (body: string): string =>
    frame(`--- Current Todos (from ${label}) ---`, body, "---");
  return {
    key: "todos",
    stamp: shortHash(text),
    async render(chars) {
      if (!note.quotable) return `The todos are in ${label}.`;
      const room = chars - framed("").length;
      return framed(
        text.length <= room ? text : (await loadShortener()).openTodos(text, room),
      );
    },
  };
}

/** The todos, once, for a session in which no brief ran. */
export async function todosWithoutBrief(ctx: Context, room: number): Promise<string> {
  const { session, config, host } = ctx;
  const part = await todosPart(ctx);
  const most = Math.min(room, config.settings.limits.briefChars);
  const text = part ? await fit(part.render, most, host.measure) : "";
  // Where a project took all the room, the next prompt tries again.
  if (text || !part) session.set("shown", { todos: part?.stamp ?? "" });
  return text;
}
