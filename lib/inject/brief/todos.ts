import { join } from "@std/path";
import type { Context } from "../../journal/context.ts";
import { cutFrontmatter } from "../../notes/text.ts";
import { stat } from "../../platform/files.ts";
import { fit } from "../../text/budget.ts";
import { escapeFrames } from "../../text/frames.ts";
import { shortHash } from "../../text/hash.ts";
import { loadShortener } from "../load_shortener.ts";
import { frame, type Part, readOrReport } from "./part.ts";

/** The whole file, or the configured section, or its open items if that is too long. */
export async function todoParts(ctx: Context): Promise<Part[]> {
  const path = findTodos(ctx);
  const note = path && readOrReport(ctx, path);
  if (!note) return [];
  const label = escapeFrames(note.label);
  if (note.text === undefined) {
    return [{
      key: "todos",
      stamp: note.stamp,
      render: () => `The todos are in ${label}.`,
    }];
  }
  const { section } = ctx.config.settings.todos;
  const body = cutFrontmatter(note.text).body.trim();
  const text = section && body ? (await loadShortener()).sectionOf(body, section) : body;
  if (text === undefined) {
    ctx.report({
      code: "todos-section-missing",
      message: `Cannot find the heading "${section}" in ${label}.`,
      fix: "Correct todos.section.",
    });
  }
  if (!text) return [];
  const framed = (body: string): string =>
    frame(`--- Current Todos (from ${label}) ---`, body, "---");
  return [{
    key: "todos",
    stamp: shortHash(text),
    isQuoted: true,
    async render(chars) {
      const room = chars - framed("").length;
      return framed(
        text.length <= room ? text : (await loadShortener()).openTodos(text, room),
      );
    },
  }];
}

/** The todos, once, for a session in which no brief ran. */
export async function todosWithoutBrief(ctx: Context, room: number): Promise<string> {
  const { journal, config, host } = ctx;
  const [part] = await todoParts(ctx);
  const most = Math.min(room, config.settings.limits.briefChars);
  const text = part ? await fit(part.render, most, host.measure) : "";
  // Where a project took all the room, the next prompt tries again.
  if (text || !part) journal.set("shown", { todos: part?.stamp ?? "" });
  return text;
}

/** The full path of the todos, if this session may see any. */
export function findTodos(
  { places: { work, vault }, config, reader }: Context,
): string | undefined {
  const { brief, todos: { file } } = config.settings;
  if (reader.isShared || !brief.includes("todos")) return undefined;
  return [join(work, "vault", file), vault && reader.seesVault && join(vault, file)]
    .find((path): path is string => !!path && !!stat(path));
}
