import type { Project } from "../config/types.ts";
import type { Context } from "../session/context.ts";
import { linkKey, linksIn } from "../vault/links.ts";
import { lastPart } from "../vault/note_path.ts";
import { locateNote, readNote } from "../vault/read_note.ts";
import { BARE, CLOSED } from "./index/entry.ts";
import { focusOn } from "./ranking/focus.ts";
import { scoreParts, total } from "./ranking/score.ts";
import { unshown } from "./unshown.ts";
import { withView } from "./view.ts";

/** Someone is waiting for the project's own notes, so a cold index gets no longer than this. */
const READ_MS = 150;

/** The vault paths of a few notes that bear on the projects, best first, and none of `skip`. */
export function relatedNotes(ctx: Context, projects: Project[], skip: string[]): Promise<string[]> {
  const { places: { vault }, config, policy } = ctx;
  const count = config.settings.limits.relatedNotes;
  if (!vault || !policy.seesVault || config.broken || !count) return Promise.resolve([]);
  const allows = unshown(policy, projects, [...skip, config.settings.todos.file]);
  let linked: Set<string> | undefined;
  const first = (path: string): boolean =>
    (linked ??= namesLinkedFrom(vault, skip)).has(linkKey(lastPart(path)));
  return withView(ctx, { vault, projects, first, readMs: READ_MS }, (view) => {
    return [...focusOn(view, projects)]
      .filter(([note, closeness]) =>
        closeness >= 0.3 && !(note.flags & (BARE | CLOSED)) && allows(note)
      )
      // Another project's `_context.md` is left out if it only mentions this project.
      .filter(([{ path }, closeness]) => closeness >= 0.7 || !path.endsWith("_context.md"))
      .map(([note, closeness]) => ({
        path: note.path,
        score: total(scoreParts(view, note, +(note.kind !== "note"), closeness)),
      }))
      .sort((a, b) => b.score - a.score || (a.path < b.path ? -1 : 1))
      .map(({ path }) => path).slice(0, 3 * count)
      .filter((path) => policy.mayShowFile(path)).slice(0, count);
  });
}

function namesLinkedFrom(vault: string, paths: string[]): Set<string> {
  return new Set(
    paths.slice(0, 20).flatMap((path) => {
      const file = locateNote(vault, path);
      return typeof file === "string" ? [] : linksIn(readNote(file) ?? "", path).map(lastPart);
    }),
  );
}
