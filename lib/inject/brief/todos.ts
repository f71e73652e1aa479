import type { Context } from "../../session/context.ts";
import { defuse } from "../../text/frames.ts";
import { digest } from "../../text/hash.ts";
import { fit, frame, openNote, type Part } from "./part.ts";
import { findTodos } from "./todos_file.ts";
import { openTodos, sectionOf } from "./todo_lists.ts";

/** The whole file, or the configured section, or its open items if that is too long. */
export async function todosPart(ctx: Context): Promise<Part | undefined> {
  const found = findTodos(ctx);
  const note = found && openNote(ctx, found.root, found.path);
  if (!note) return;
  const label = defuse(note.label);
  const { section } = ctx.config.settings.todos;
  const text = section && note.quotable ? sectionOf(note.body, section) : note.body;
  if (text === undefined) {
    ctx.report(`Cannot find the heading "${section}" in ${label}. Correct todos.section.`);
  }
  if (!text) return;
  const framed = (body: string): string =>
    frame(`--- Current Todos (from ${label}) ---`, body, "---");
  return {
    key: "todos",
    stamp: digest(text),
    async render(chars) {
      if (!note.quotable) return `The todos are in ${label}.`;
      const room = chars - framed("").length;
      return framed(
        text.length <= room ? text : openTodos(text, room),
      );
    },
  };
}

/** The todos without a brief around them. */
export async function todosAlone(ctx: Context, room: number): Promise<string> {
  const part = await todosPart(ctx);
  const text = part ? await fit(ctx, part, room) : "";
  // Where a project took all the room, the next prompt tries again.
  if (text || !part) ctx.session.set("shown", { todos: part?.stamp ?? "" });
  return text;
}
