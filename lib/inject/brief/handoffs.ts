import type { Settings } from "../../config/types.ts";
import type { Context } from "../../session/context.ts";
import { join } from "@std/path";
import { modifiedAt } from "../../platform/files.ts";
import { readPosition } from "../../platform/git_folder.ts";
import { runGit } from "../../platform/run_git.ts";
import { defuse } from "../../text/frames.ts";
import { digest } from "../../text/hash.ts";
import { clip, count, HOUR, MINUTE, oneLine, span } from "../../text/phrases.ts";
import { statedDate, writtenAt } from "../../vault/dates.ts";
import { head } from "../budget.ts";
import { loadShortener } from "../on_demand.ts";
import { type BriefNote, frame, openNote, type Part } from "./part.ts";

const SESSION_CONTEXT = ".claude/session-context.md";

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

/** When an undated note that came with the clone was committed. Its file's time is the clone's. */
async function committedAt(
  { places: { repository }, deadline }: Context,
  note: BriefNote,
): Promise<number | undefined> {
  if (!repository || statedDate(note)) return;
  const [cloned = 0, indexed = 0] = [
    join(repository.commonDir, "packed-refs"),
    join(repository.gitDir, "index"),
  ]
    .map(modifiedAt);
  const { modified, path } = note.file;
  if (Math.abs(modified - cloned) > MINUTE || modified > indexed) return;
  const result = await runGit(
    repository,
    ["log", "-1", "--format=%ct", "--", `:(literal)${path}`],
    deadline,
  );
  return typeof result !== "string" && Number(result.out) * 1000 || undefined;
}

async function handoffPart(
  ctx: Context,
  note: BriefNote,
  { maxHandoffChars, staleHours }: Settings["sessionContext"],
): Promise<Part> {
  const { body, file, quotable } = note;
  const label = defuse(note.label);
  const age = ctx.now - (await committedAt(ctx, note) ?? writtenAt(note, file.modified));
  const [name, bottom] = file.path === SESSION_CONTEXT
    ? ["PREVIOUS SESSION CONTEXT", "--- END CONTEXT ---"]
    : [label, "--- END HANDOFF ---"];
  const remarks = [
    age > staleHours * HOUR &&
    `WARNING: Context is over ${staleHours} hours old. Verify it is still relevant.`,
    await drift(ctx, note),
  ].filter(Boolean);
  const framed = (text: string): string =>
    frame(`--- ${name} (${span(age)} ago) ---`, [...remarks, text].join("\n"), bottom);
  return {
    key: file.path,
    stamp: digest(body + remarks.join()),
    async render(chars) {
      const room = Math.min(maxHandoffChars, chars - framed("").length);
      if (quotable && body.length <= room) return framed(body);
      const pointer = `(Truncated. Read ${label} for all of it.)`;
      const left = room - pointer.length - 1;
      if (!quotable || left < 40) return framed(`Read ${label}.`);
      const { summarise } = await loadShortener();
      return framed(`${summarise(body, left) || head(body, left)}\n${pointer}`);
    },
  };
}

/** The work folder's own handoffs. */
export function handoffParts(ctx: Context, settings: Settings["sessionContext"]): Promise<Part[]> {
  const notes = [...new Set([settings.handoffFile, SESSION_CONTEXT])]
    .flatMap((path) => openNote(ctx, ctx.places.work, path) ?? []);
  return Promise.all(notes.map((note) => handoffPart(ctx, note, settings)));
}
