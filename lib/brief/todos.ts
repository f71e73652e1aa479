import type { Scene } from "../session/scene.ts";
import { defuse } from "../text/frames.ts";
import { digest } from "../text/hash.ts";
import { SHOWN } from "./briefed.ts";
import { fit, frame, openNote, type Part } from "./part.ts";
import { findTodos } from "./todos_file.ts";

/** The whole file, or the configured section, or its open items if that is too long. */
export async function todosPart(scene: Scene): Promise<Part | undefined> {
  const found = findTodos(scene);
  const note = found && openNote(scene, found.root, found.path);
  if (!note) return;
  const label = defuse(note.label);
  const { section } = scene.config.settings.todos;
  const text = section && note.quotable
    ? (await import("./todo_lists.ts")).sectionOf(note.body, section)
    : note.body;
  if (text === undefined) {
    scene.report(`Cannot find the heading "${section}" in ${label}. Correct todos.section.`);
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
        text.length <= room ? text : (await import("./todo_lists.ts")).openTodos(text, room),
      );
    },
  };
}

/** The todos without a brief around them. */
export async function todosAlone(scene: Scene, room: number): Promise<string> {
  const part = await todosPart(scene);
  const text = part ? await fit(scene, part, room) : "";
  // Where a project took all the room, the next prompt tries again.
  if (text || !part) scene.session.set(SHOWN, { todos: part?.stamp ?? "" });
  return text;
}
