// The order in which a session is given the parts of a handoff that several branches have saved to.

import { type BranchFate, fateOf } from "../handoff/branch_fate.ts";
import type { Context } from "../journal/context.ts";
import type { BranchPart } from "../notes/branches.ts";
import { workBranch } from "../platform/refs.ts";
import type { Project } from "../projects/project.ts";
import { clip, count, span } from "../text/format.ts";
import { loadShortener } from "./load_shortener.ts";

/** One part of a handoff, under a line that says whose it is. */
export interface Piece {
  heading: string;
  text: string;
  /** When it was written, and at which commit. Missing for the lines about other branches. */
  saved?: { at: number; commit?: string };
}

const MAX_BRANCHES = 8;

/** A line for a branch that goes on, and all open items of one that has ended. */
async function mention(ctx: Context, part: BranchPart, fate?: BranchFate): Promise<string[]> {
  const { status, next, otherOpen } = (await loadShortener()).standingOf(part.text);
  const open = [...next, ...otherOpen].map((item) => clip(item, 200));
  const name = `- ${clip(part.name, 100)} (${span(ctx.now - part.at)} ago)`;
  if (fate) {
    return open.length ? [[`${name} is ${fate}, and left open:`, ...open].join("\n  - ")] : [];
  }
  const said = open.length ? `${count(open.length, "open item")}. Next: ${open[0]}` : status;
  return [`${name}${said && `: ${clip(said, 140)}`}`];
}

/**
 * This branch's part first, then the other branches in a line each, and the default branch's part.
 * A session that is not in the project's repository is on none of them, and gets the latest first.
 */
export async function piecesOf(
  ctx: Context,
  project: Project,
  main: Required<Omit<Piece, "heading">>,
  parts: BranchPart[],
  isHere: boolean,
): Promise<Piece[]> {
  if (!parts.length) return [{ ...main, heading: "" }];
  const branch = workBranch(ctx.places.repository);
  const piece = (whose: string, text: string, saved: typeof main.saved): Piece => (
    { heading: `On ${whose} (${span(ctx.now - saved.at)} ago):\n`, text: text.trim(), saved }
  );
  const latest = parts.toSorted((a, b) => b.at - a.at);
  const fates = await Promise.all(latest.map((part) => fateOf(ctx, project, part)));
  const whole = latest.filter(({ name }, at) => name === branch || !isHere && !fates[at]);
  const others = await Promise.all(
    latest.map((part, at) => whole.includes(part) ? [] : mention(ctx, part, fates[at])),
  );
  const lines = others.flat();
  const more = lines.length - MAX_BRANCHES;
  if (more > 0) lines.splice(MAX_BRANCHES, more, `- And ${more} more in the file`);
  const hasMain = /^(?!# ).*\S/m.test(main.text);
  const pieces = [
    ...whole.map((part) =>
      piece(`${part.name === branch ? "this " : ""}branch ${part.name}`, part.text, part)
    ),
    ...hasMain ? [piece("the default branch", main.text, main.saved)] : [],
  ];
  if (!isHere) pieces.sort((a, b) => b.saved!.at - a.saved!.at);
  if (lines.length) pieces.splice(1, 0, { heading: "Other branches:\n", text: lines.join("\n") });
  return pieces;
}
