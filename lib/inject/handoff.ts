// A handoff as an agent is given it, whether it is a project's or the work folder's.

import { dirname, join } from "@std/path";
import { savedAt } from "../handoff/age.ts";
import type { Context } from "../journal/context.ts";
import { conflictCopies, conflictSides, copyDigest } from "../notes/conflicts.ts";
import { readNote } from "../notes/file.ts";
import { cutFrontmatter } from "../notes/text.ts";
import { readPosition, runGit } from "../platform/git.ts";
import { isWorkFolderId, type Project } from "../projects/project.ts";
import type { Shown } from "../reader/reader.ts";
import { clip, count, HOUR, oneLine } from "../text/format.ts";

export interface GivenHandoff {
  age: number;
  /** What the agent must know before it relies on the text. */
  remarks: string[];
  /** Without the properties that a save writes. */
  text: string;
}

const SAVED_PROPERTY = /^(?:updated|branch|commit|project|private|merged-copies): .*\n?/gm;

function property(text: string, key: string): string | undefined {
  return cutFrontmatter(text).yaml.match(new RegExp(`^${key}: *["']?(.*?)["']? *$`, "m"))?.[1];
}

/** How far the repository has moved from where the handoff says that it was. */
export async function drift(ctx: Context, text: string): Promise<string | undefined> {
  const { repository } = ctx.places;
  if (!repository) return;
  const [branch, commit = ""] = [property(text, "branch"), property(text, "commit")];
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

/** Where the handoff says that the repository stood, for a session that may be elsewhere. */
export function savedWhere(text: string): string | undefined {
  const [branch, commit] = [property(text, "branch"), property(text, "commit")?.slice(0, 7)];
  const where = [branch && `on ${branch}`, commit && `at ${commit}`].filter(Boolean).join(" ");
  return where && `Saved ${clip(oneLine(where), 120)}.`;
}

/** What says that the handoff has a second version. The user is told how to merge them. */
function conflictRemark(
  { reader, report }: Context,
  note: Shown,
  project: Project,
): string | undefined {
  const copies = conflictCopies(note.real).filter((name) => {
    const copy = reader.name(join(dirname(note.real), name), true);
    return copy && !note.text?.includes(copyDigest(readNote(copy) ?? ""));
  });
  const what = copies.length
    ? `has a sync tool's conflict copy beside it: ${oneLine(copies.slice(0, 3).join(", "))}`
    : note.changed && conflictSides(readNote(note) ?? "") && "has a git conflict in it";
  if (!what) return undefined;
  const fix = `\`ctxhook handoff ${
    isWorkFolderId(project.id) ? "--repo" : project.id
  } --merge\` merges the two versions.`;
  report({ code: "conflict-copy", message: `${note.label} ${what}.`, fix });
  return `It ${what}. ${fix}`;
}

export async function giveHandoff(
  ctx: Context,
  note: Shown,
  project: Project,
): Promise<GivenHandoff> {
  const { staleHours } = ctx.config.settings.sessionContext;
  const age = ctx.now - await savedAt(ctx, note);
  const stale = age > staleHours * HOUR &&
    `WARNING: Context is over ${staleHours} hours old. Verify it is still relevant.`;
  const { yaml, closed, body } = cutFrontmatter(note.text ?? "");
  const own = closed ? yaml.replace(SAVED_PROPERTY, "").trim() : "";
  const text = `${own && `---\n${own}\n---\n`}${body}`.trim();
  return {
    age,
    text,
    remarks: [stale, conflictRemark(ctx, note, project)].flatMap((each) => each || []),
  };
}
