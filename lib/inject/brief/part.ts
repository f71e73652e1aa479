import { join } from "@std/path";
import { isInside, withSlashes } from "../../platform/paths.ts";
import type { Context } from "../../session/context.ts";
import { escapeFrames } from "../../text/frames.ts";
import { splitFrontmatter, type SplitNote } from "../../vault/frontmatter.ts";
import {
  isQuotable,
  locateNote,
  type NoteFile,
  pathForAgent,
  readNote,
} from "../../vault/read_note.ts";
import type { Render } from "../budget.ts";

/** One paragraph of the brief. */
export interface Part {
  key: string;
  /** Changes with what the part says, and not with its age. */
  stamp: string;
  /** Its text, aiming at `chars` characters or fewer. */
  render: Render;
  /** Called once it is certain that the part is in the brief. */
  onShown?(): void;
}

export interface BriefNote extends SplitNote {
  file: NoteFile;
  /** The path as the agent must give it to its tools. */
  label: string;
  quotable: boolean;
}

/** A note that the brief may show. There is none if it is missing, empty, private or refused. */
export function openNote(
  ctx: Pick<Context, "cwd" | "places" | "policy" | "report">,
  root: string,
  path: string,
): BriefNote | undefined {
  const file = locateNote(root, path);
  if (file === "missing") return;
  const full = join(root, path);
  const unreadable = (why: string, fix: string): undefined =>
    void ctx.report({ code: "note-unreadable", message: `Cannot read ${full}${why}.`, fix });
  if (typeof file === "string") return unreadable(`: it is ${file}`, "Put a plain note there.");
  const quotable = isQuotable(file.real);
  const text = quotable ? readNote(file) : "-";
  if (text === undefined) return unreadable("", "Check its permissions.");
  if (text.includes("\0")) return unreadable("", "Save it as UTF-8.");
  const { vault } = ctx.places;
  const inVault = vault && isInside(vault, full) ? withSlashes(full.slice(vault.length + 1)) : full;
  if (!ctx.policy.mayShowNote(inVault, text)) return;
  const note = splitFrontmatter(ctx.policy.clean(text, inVault));
  const body = note.body.trim();
  return body ? { ...note, body, file, label: pathForAgent(ctx.cwd, full), quotable } : undefined;
}

/** Text between two lines of ours. A rule in it would look like the last of them. */
export function frame(top: string, text: string, bottom: string): string {
  return `${top}\n${escapeFrames(text).replace(/^[ \t]*---+[ \t]*$/gm, "***")}\n${bottom}`;
}
