import type { Settings } from "../../config/fields.ts";
import { committedAt } from "../../handoff/age.ts";
import { conflictCopies } from "../../handoff/conflict_copies.ts";
import { findNearest, SESSION_CONTEXT } from "../../handoff/nearest.ts";
import type { Context } from "../../journal/context.ts";
import { readNote } from "../../notes/file.ts";
import { cutFrontmatter } from "../../notes/private_mark.ts";
import { handoffWrittenAt } from "../../notes/written_at.ts";
import { readPosition, runGit } from "../../platform/git.ts";
import { head } from "../../text/budget.ts";
import { clip, count, HOUR, oneLine, span } from "../../text/format.ts";
import { escapeFrames } from "../../text/frames.ts";
import { shortHash } from "../../text/hash.ts";
import { loadShortener } from "../load_shortener.ts";
import { type BriefNote, frame, openNote, type Part } from "./brief.ts";

/** How far the repository has moved from where the handoff says that it was. */
async function drift(ctx: Context, { fields }: BriefNote): Promise<string | undefined> {
  const { repository } = ctx.places;
  if (!repository) return;
  const [branch, commit = ""] = [fields.get("branch")?.[0], fields.get("commit")?.[0]];
  const now = readPosition(repository);
  if (branch && now.branch && branch !== now.branch) {
    return `It was written for another branch: ${clip(oneLine(branch), 100)}.`;
  }
  if (!/^[\da-f]{7,64}$/.test(commit) || now.commit?.startsWith(commit)) return;
  const range = ["rev-list", "--count", "--left-right", `${commit}...HEAD`, "--"];
  const result = await runGit(repository, range, ctx.deadline);
  if (typeof result === "string") return;
  const [gone, since] = result.out.split("\t").map(Number);
  const short = commit.slice(0, 7);
  if (result.code || gone) return `It was written at ${short}, which is not in this history.`;
  if (since) return `${count(since, "commit")} since it was written (at ${short}).`;
}

async function handoffPart(
  ctx: Context,
  note: BriefNote,
  { maxHandoffChars, staleHours }: Settings["sessionContext"],
): Promise<Part> {
  const { body, file, quotable } = note;
  const label = escapeFrames(note.label);
  const whole = quotable && readNote(file) || "";
  const committed = await committedAt(ctx.places.repository, file.real, whole, ctx.deadline);
  const age = ctx.now - (committed ?? handoffWrittenAt(whole, file.modified));
  const [copy] = conflictCopies(file.real);
  const [name, bottom] = file.path.toLowerCase().endsWith(SESSION_CONTEXT)
    ? ["PREVIOUS SESSION CONTEXT", "--- END CONTEXT ---"]
    : [label, "--- END HANDOFF ---"];
  const remarks = [
    age > staleHours * HOUR &&
    `WARNING: Context is over ${staleHours} hours old. Verify it is still relevant.`,
    await drift(ctx, note),
    copy && `A sync tool left a conflict copy beside it: ${oneLine(copy)}.`,
  ].filter(Boolean);
  const framed = (text: string): string =>
    frame(`--- ${name} (${span(age)} ago) ---`, [...remarks, text].join("\n"), bottom);
  return {
    key: file.path,
    stamp: shortHash(body + remarks.join()),
    async render(chars) {
      const room = Math.min(maxHandoffChars, chars - framed("").length);
      if (quotable && body.length <= room) return framed(body);
      const pointer = `(Truncated. Read ${label} for all of it.)`;
      const left = room - pointer.length - 1;
      if (!quotable || left < 40) return framed(`Read ${label}.`);
      const { summarise } = await loadShortener();
      // The frontmatter dates the items, and is not shown.
      const dated = `---\n${cutFrontmatter(whole).yaml}\n---\n${body}`;
      return framed(`${summarise(dated, left) || head(body, left)}\n${pointer}`);
    },
  };
}

/** The work folder's own handoffs. */
export function handoffParts(ctx: Context, settings: Settings["sessionContext"]): Promise<Part[]> {
  const notes = [
    ...new Set(
      [settings.handoffFile, SESSION_CONTEXT].flatMap((path) =>
        findNearest(ctx.places, path) ?? []
      ),
    ),
  ]
    .flatMap((path) => openNote(ctx, ctx.places.work, path) ?? []);
  return Promise.all(notes.map((note) => handoffPart(ctx, note, settings)));
}
