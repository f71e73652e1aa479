import type { Context } from "../../journal/context.ts";
import { cutFrontmatter } from "../../notes/text.ts";
import { withSlashes } from "../../platform/paths.ts";
import {
  findNearest,
  type Project,
  SESSION_CONTEXT,
  workFolderProject,
} from "../../projects/project.ts";
import type { Shown } from "../../reader/reader.ts";
import { span } from "../../text/format.ts";
import { escapeFrames } from "../../text/frames.ts";
import { shortHash } from "../../text/hash.ts";
import { giveHandoff } from "../handoff.ts";
import { frame, type Occasion, type Part, readOrReport } from "./part.ts";

async function handoffPart(
  ctx: Context,
  note: Shown,
  project: Project,
  most: number,
): Promise<Part | undefined> {
  const { label, text: whole } = note;
  if (whole !== undefined && !cutFrontmatter(whole).body.trim()) return undefined;
  const { age, remarks, text: body, shorten, outdated } = await giveHandoff(ctx, note, project);
  const [name, bottom] = withSlashes(note.path).toLowerCase().endsWith(SESSION_CONTEXT)
    ? ["PREVIOUS SESSION CONTEXT", "--- END CONTEXT ---"]
    : [escapeFrames(label), "--- END HANDOFF ---"];
  const framed = (text: string): string =>
    frame(`--- ${name} (${span(age)} ago) ---`, [...remarks, text].join("\n"), bottom);
  return {
    key: note.path,
    stamp: shortHash(cutFrontmatter(whole ?? "").body.trim() + remarks.join()),
    isQuoted: true,
    isEarlierWork: true,
    async render(chars) {
      if (outdated) return escapeFrames(outdated);
      const room = Math.min(most, chars - framed("").length);
      if (body && body.length <= room) return framed(body);
      const pointer = `(Truncated. Read ${label} for all of it.)`;
      const left = room - pointer.length - 1;
      if (!whole || left < 40) return framed(`Read ${label}.`);
      return framed(`${await shorten(left)}\n${pointer}`);
    },
  };
}

/** The work folder's own handoffs. */
export async function handoffParts(ctx: Context, { settings }: Occasion): Promise<Part[]> {
  const project = workFolderProject(ctx.places, settings.handoffFile);
  const other = findNearest(ctx.places, SESSION_CONTEXT);
  const notes = [...new Set([project.handoff!, other ?? []].flat())].flatMap((path) =>
    readOrReport(ctx, path) ?? []
  );
  const parts = await Promise.all(
    notes.map((note) => handoffPart(ctx, note, project, settings.maxHandoffChars)),
  );
  return parts.flatMap((part) => part ?? []);
}
