import { join } from "@std/path";
import type { Project } from "../../config/types.ts";
import { withSlashes } from "../../platform/paths.ts";
import { count, HOUR, oneLine, span } from "../../text/phrases.ts";
import { writtenAt } from "../../vault/dates.ts";
import { isPrivate, splitFrontmatter } from "../../vault/frontmatter.ts";
import { isQuotable, pathForAgent, readNote } from "../../vault/read_note.ts";
import { activate } from "../../session/active.ts";
import { type BlockNote, renderBlock, renderRepeat } from "./block.ts";
import { type ProjectNote, projectNotes } from "./notes.ts";
import type { Context } from "../../session/context.ts";
import { summarise } from "../../handoff/digest.ts";

const MAX_REMEMBERED = 2000;

export interface Delivery {
  context: string;
  notice: string;
  /** All of the projects' notes, from the vault, whether they were new or not. */
  paths: string[];
}

export interface DeliveryOptions {
  room: number;
  /** With nothing new, say nothing rather than the one-line reminder. */
  quiet?: boolean;
  /** Further notes to offer, given those that load. */
  related?(paths: string[]): Promise<string[]>;
}

/** A vault path as the agent must give it to its tools. */
function reachable({ cwd, places }: Context, path: string): string {
  return cwd === places.vault ? oneLine(path) : pathForAgent(cwd, join(places.vault!, path));
}

async function toEntry(
  ctx: Context,
  note: ProjectNote,
  room: number,
): Promise<BlockNote | undefined> {
  const { inject, sessionContext: { staleHours, maxHandoffChars } } = ctx.config.settings;
  const path = reachable(ctx, note.path);
  const entry: BlockNote = { heading: oneLine(note.path), listing: path };
  // By the real name, since a link called a.md could lead to a key.
  if (!isQuotable(note.real)) return entry;
  // Of a note that cannot fit, only the frontmatter is needed.
  const head = note.role === "handoff" ? undefined : Math.max(4 * room, 1 << 16);
  const text = readNote(note, head);
  if (text === undefined) {
    return void ctx.report(`Cannot read ${note.real}. Check its permissions.`);
  }
  const split = splitFrontmatter(text);
  if (!note.named && isPrivate(split.fields)) return undefined;
  if (note.role === "signals") return { ...entry, listing: `${path} (Signals)` };
  if (note.role === "handoff") {
    const age = ctx.now - writtenAt(split, note.modified);
    const mark = ` (${span(age)} old)`;
    entry.heading += mark;
    entry.listing += mark;
    if (age > staleHours * HOUR) {
      entry.warning = `Stale: over ${staleHours} hours old. Verify it is still relevant.`;
    }
    if (text.length > maxHandoffChars && inject === "contents") {
      entry.digest = summarise(text, Math.min(maxHandoffChars, room / 2 | 0));
    }
  }
  if (inject === "contents" && !text.includes("\0")) entry.text = text.trim() || "(empty)";
  return entry;
}

/** Makes the projects active, and gives those of their notes that the session has not had. */
export async function deliver(
  ctx: Context,
  projects: Project[],
  options: DeliveryOptions,
): Promise<Delivery> {
  const { session, host, places } = ctx;
  if (!projects.length) return { context: "", notice: "", paths: [] };
  const before = session.get("active");
  const switched = projects.some(({ id }) => !before.some((active) => active.id === id));
  activate(ctx, projects);
  const { notes, unsearched } = await projectNotes(ctx, projects);
  const had = host.keepsContext ? session.get("delivered") : {};
  const stamps: Record<string, string> = {};
  const entries: BlockNote[] = [];
  const earlier: string[] = [];
  for (const note of notes) {
    if (had[note.path] === note.stamp) earlier.push(reachable(ctx, note.path));
    else {
      const entry = await toEntry(ctx, note, options.room);
      if (entry) entries.push(entry);
      stamps[note.path] = entry ? note.stamp : `!${note.stamp}`;
    }
  }
  session.set("delivered", { ...Object.keys(had).length < MAX_REMEMBERED && had, ...stamps });
  const paths = notes.map(({ path }) => path).filter((path) => stamps[path]?.[0] !== "!");
  const names = projects.map(({ name }) => name).join(", ");
  if (!entries.length && (earlier.length || !switched && host.keepsContext)) {
    const context = options.quiet ? "" : renderRepeat(names, earlier);
    return { context, notice: switched ? `Switched to ${names}.` : "", paths };
  }
  const bullets = (title: string, items: string[]): string[] =>
    items.length ? [[title, ...items].join("\n  - ")] : [];
  const skills = projects.flatMap(({ suggestSkills }) => suggestSkills)
    .map((skill) => host.skillPrefix + oneLine(skill[0] === "/" ? skill.slice(1) : skill));
  const related = await options.related?.(paths) ?? [];
  const folders = projects.map(({ folder }) => reachable(ctx, folder || ".")).slice(0, 3).join(
    ", ",
  );
  const context = renderBlock(
    {
      head: [
        `Matched: ${names}`,
        ...ctx.cwd === places.vault || ctx.shared ? [] : [`Vault: ${withSlashes(places.vault!)}`],
      ],
      entries,
      tail: [
        ...unsearched.map((folder) =>
          `Not all of ${reachable(ctx, folder || ".")} was searched: it is too large.`
        ),
        ...earlier.length ? [`Given earlier and unchanged: ${earlier.slice(0, 6).join(", ")}`] : [],
        ...bullets("Related notes, if needed:", related.map((path) => reachable(ctx, path))),
        ...bullets("Relevant skills for this area:", [...new Set(skills)]),
        `After completing work, suggest ${host.skillPrefix}handoff to save session state.`,
      ],
      overflow: (more) => `and ${count(more, "more note")}, in and below ${folders}`,
    },
    options.room,
    host.measure,
  );
  return { context, notice: `Loaded ${names} (${count(entries.length, "note")}).`, paths };
}
