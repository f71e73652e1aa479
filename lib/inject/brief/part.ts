import { join } from "@std/path";
import type { Context } from "../../session/context.ts";
import { defuse } from "../../text/frames.ts";
import { clip } from "../../text/phrases.ts";
import { isPrivate, splitFrontmatter, type SplitNote } from "../../vault/frontmatter.ts";
import {
  isQuotable,
  locateNote,
  type NoteFile,
  pathForAgent,
  readNote,
} from "../../vault/read_note.ts";

/** One paragraph of the brief. */
export interface Part {
  key: string;
  /** Changes with what the part says, and not with its age. */
  stamp: string;
  /** Its text, aiming at `chars` characters or fewer. */
  render(chars: number): string | Promise<string>;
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
export function openNote(ctx: Context, root: string, path: string): BriefNote | undefined {
  const file = locateNote(root, path);
  if (file === "missing") return;
  const full = join(root, path);
  if (typeof file === "string") {
    return void ctx.report(`Cannot read ${full}: it is ${file}. Put a plain note there.`);
  }
  const quotable = isQuotable(file.real);
  const text = quotable ? readNote(file) : "-";
  if (text === undefined) return void ctx.report(`Cannot read ${full}. Check its permissions.`);
  if (text.includes("\0")) return void ctx.report(`Cannot read ${full}. Save it as UTF-8.`);
  const { fields, body } = splitFrontmatter(text);
  if (isPrivate(fields) || !body.trim()) return;
  return { fields, body: body.trim(), file, label: pathForAgent(ctx.cwd, full), quotable };
}

/** Text between two lines of ours. A rule in it would look like the last of them. */
export function frame(top: string, text: string, bottom: string): string {
  return `${top}\n${defuse(text).replace(/^[ \t]*---+[ \t]*$/gm, "***")}\n${bottom}`;
}

/** The start of a text, ending with a whole line where that costs little. */
export function head(text: string, chars: number): string {
  if (text.length <= chars) return text;
  const end = text.lastIndexOf("\n", chars);
  return end > chars * 0.7 ? text.slice(0, end) : clip(text, chars);
}

/** The part within `room`, in the host's units; "" if not even its shortest form fits. */
export async function fit({ host }: Context, part: Part, room: number): Promise<string> {
  let chars = room;
  for (let tries = 1; tries < 8; tries++) {
    const text = await part.render(chars);
    const size = host.measure(text);
    if (size <= room) return text;
    chars = Math.floor(Math.min(chars, text.length) * room / size) - 10 * tries * tries;
  }
  return "";
}
