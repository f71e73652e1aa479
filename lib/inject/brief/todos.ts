import { join } from "@std/path";
import type { Context } from "../../journal/context.ts";
import { stat } from "../../platform/files.ts";
import { fit } from "../../text/budget.ts";
import { escapeFrames } from "../../text/frames.ts";
import { shortHash } from "../../text/hash.ts";
import { loadShortener } from "../load_shortener.ts";
import { frame, openNote, type Part } from "./brief.ts";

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

/** Where the todos are, if this session may see any. */
export function findTodos(
  { places: { work, vault }, config, policy }: Context,
): { root: string; path: string } | undefined {
  const { brief, todos: { file } } = config.settings;
  if (policy.isShared || !brief.includes("todos")) return undefined;
  if (stat(join(work, "vault", file))) return { root: work, path: `vault/${file}` };
  return vault && policy.seesVault && stat(join(vault, file))
    ? { root: vault, path: file }
    : undefined;
}
