// A handoff as an agent is given it, whether it is a project's or the work folder's.

import { dirname, join } from "@std/path";
import { commitsSince, type LastCommit, lastCommit, repositoryOf } from "../handoff/age.ts";
import type { Context } from "../journal/context.ts";
import { splitBranches } from "../notes/branches.ts";
import { conflictCopies, conflictSides, copyDigest } from "../notes/conflicts.ts";
import { readNote } from "../notes/file.ts";
import type { Provenance } from "../notes/newest.ts";
import { cutFrontmatter } from "../notes/text.ts";
import { handoffWrittenAt, statedTime } from "../notes/written_at.ts";
import { readPosition, workBranch } from "../platform/refs.ts";
import { linkedProjects } from "../projects/links.ts";
import { isWorkFolderId, type Project } from "../projects/project.ts";
import type { Shown } from "../reader/reader.ts";
import { head } from "../text/budget.ts";
import { lazy, sum } from "../text/collections.ts";
import { clip, count, DAY, HOUR, oneLine, span } from "../text/format.ts";
import { type Piece, piecesOf } from "./branches.ts";
import { loadShortener } from "./load_shortener.ts";

export interface GivenHandoff {
  age: number;
  /** What the agent must know before it relies on the text. */
  remarks: string[];
  /** The properties that no save wrote, as frontmatter, or "". */
  properties: string;
  text: string;
  /** Gives what stands in for the text where that does not fit. */
  shorten(chars: number): Promise<string>;
  /** If it is too old to be worth quoting, the line that says so. */
  outdated?: string;
}

const OUTDATED = { ms: 90 * DAY, commits: 200 };
/** What the first of several pieces gets of the room, if not all of them fit. */
const FIRST_SHARE = 0.65;

const SAVED_PROPERTY = /^(?:updated|branch|commit|project|private|merged-copies): .*\n?/gm;

function property(text: string, key: string): string | undefined {
  return cutFrontmatter(text).yaml.match(new RegExp(`^${key}: *["']?(.*?)["']? *$`, "m"))?.[1];
}

/** How far the repository has moved since the handoff was written, in commits and in words. */
async function drift(
  ctx: Context,
  { at, commit }: NonNullable<Piece["saved"]>,
  last: LastCommit | undefined,
): Promise<{ since: number; remarks: string[] }> {
  const from = commit ?? (last?.isCurrent ? last.id : undefined);
  const isAtIt = from && readPosition(ctx.places.repository!).commit?.startsWith(from);
  const moved = isAtIt ? undefined : await commitsSince(ctx, { at, commit: from }, last?.id);
  if (!moved) return { since: 0, remarks: [] };
  const { since, isAncestor } = moved;
  const short = from?.slice(0, 7);
  const remarks = [
    commit && !isAncestor && `It was written at ${short}, which is not in this history.`,
    since && `${count(since, "commit")} since it was written${isAncestor ? ` (at ${short})` : ""}.`,
  ];
  return { since, remarks: remarks.flatMap((each) => each || []) };
}

/** Where the handoff says that the repository stood, for a session that may be elsewhere. */
export function savedWhere(text: string): string | undefined {
  if (splitBranches(text).parts.length) return undefined;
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

/** The pieces within `chars`. `whole` stands for a lone one, since its properties may say more. */
async function shortenPieces(
  pieces: Piece[],
  whole: string | undefined,
  chars: number,
  provenance: Provenance,
): Promise<string> {
  const { digest } = await loadShortener();
  if (whole) return digest(whole, chars, undefined, provenance);
  return pieces.map(({ heading, text, saved }, at) => {
    const later = sum(
      pieces.slice(at + 1).map((each) => each.heading.length + each.text.length + 2),
    );
    const room = Math.max(chars - later, Math.floor(chars * FIRST_SHARE)) - heading.length;
    if (room < Math.min(40, text.length)) return "";
    const fitted = saved && text.length > room
      ? digest(text, room, undefined, provenance)
      : head(text, room);
    chars -= heading.length + fitted.length + 2;
    return heading + fitted;
  }).filter(Boolean).join("\n\n");
}

export async function giveHandoff(
  ctx: Context,
  note: Shown,
  project: Project,
): Promise<GivenHandoff> {
  const { places, now, config } = ctx;
  const { staleHours } = config.settings.sessionContext;
  const { main, parts } = splitBranches(note.text ?? "");
  const { yaml, closed, body } = cutFrontmatter(main);
  const branch = workBranch(places.repository);
  const isHere = !!places.repository && (isWorkFolderId(project.id) ||
    parts.some(({ name }) => name === branch) || linkedProjects([project], places).length > 0);
  const isInRepository = isHere && repositoryOf(places, note.real) === places.repository;
  // Running git would double the time of a load, so a dated handoff in the vault goes without it.
  const committed = lazy(() => lastCommit(ctx, note.real));
  const last = isInRepository || !statedTime(main) ? await committed() : undefined;
  const written = {
    at: last?.isCurrent && !statedTime(main) ? last.at : handoffWrittenAt(main, note.modified),
    commit: property(main, "commit")?.match(/^[\da-f]{7,64}$/)?.[0],
  };
  const pieces = await piecesOf(ctx, project, { text: body.trim(), saved: written }, parts, isHere);
  const saved = pieces[0]?.saved ?? { at: handoffWrittenAt(note.text ?? "", note.modified) };
  const age = now - saved.at;

  const moved = isHere && pieces[0]?.saved
    ? await drift(ctx, saved, isInRepository ? last : undefined)
    : undefined;
  const savedOn = isHere && !parts.length && property(main, "branch");
  const remarks = [
    age > staleHours * HOUR &&
    `WARNING: Context is over ${staleHours} hours old. Verify it is still relevant.`,
    conflictRemark(ctx, note, project),
    last?.otherAuthor && !ctx.reader.isShared &&
    `Last written by ${clip(oneLine(last.otherAuthor), 80)}.`,
    savedOn && branch && savedOn !== branch &&
    `It was written for another branch: ${clip(oneLine(savedOn), 100)}.`,
    ...moved?.remarks ?? [],
  ].flatMap((each) => each || []);
  const own = closed ? yaml.replace(SAVED_PROPERTY, "").trim() : "";
  const isOutdated = moved && moved.since >= OUTDATED.commits &&
    now - Math.max(saved.at, ...parts.map(({ at }) => at)) > OUTDATED.ms;
  return {
    age,
    remarks,
    properties: own && `---\n${own}\n---\n`,
    text: pieces.map(({ heading, text }) => heading + text).join("\n\n"),
    shorten: async (chars) =>
      shortenPieces(pieces, parts.length ? undefined : main, chars, {
        modified: note.modified,
        before: await (await committed())?.before(),
      }),
    outdated: isOutdated
      ? `The handoff ${note.label} is ${
        span(age)
      } and ${moved.since} commits old, so it is not quoted.`
      : undefined,
  };
}
