import type { Settings } from "../../config/fields.ts";
import type { Context } from "../../journal/context.ts";
import type { Work } from "../../journal/work.ts";
import { isQuotable } from "../../notes/file.ts";
import type { Project } from "../../projects/project.ts";
import type { Shown } from "../../reader/reader.ts";
import type { Render } from "../../text/budget.ts";
import { escapeFrames } from "../../text/frames.ts";

/** One paragraph of the brief. */
export interface Part {
  key: string;
  /** Changes with what the part says, and not with its age. */
  stamp: string;
  /** Its text, aiming at `chars` characters or fewer. */
  render: Render;
  /** It quotes a file that the user keeps for this, so it may go past the brief's usual size. */
  isQuoted?: boolean;
  /** It tells where an earlier session stopped, so this one does not start fresh. */
  isEarlierWork?: boolean;
  /** Lines for the user, who sees the first few of all the parts. */
  notice?: string[];
  /** Called once it is certain that the part is in the brief. */
  onShown?(): void;
}

/** What the parts of a brief are made for. */
export interface Occasion {
  /** The projects whose block will follow. */
  projects: Project[];
  /** The conversation is new, and not one that is resumed, compacted or forked. */
  isNew: boolean;
  isResumed: boolean;
  /** With the work folder's own settings on top. */
  settings: Settings["sessionContext"];
  /** What other sessions left unsaved in this folder. */
  work: Promise<Work[]>;
}

/** A note that the brief may show. The user is told of one that is there and cannot be read. */
export function readOrReport({ reader, report }: Context, path: string): Shown | undefined {
  const note = reader.read(path);
  const why = note
    ? note.text === undefined && isQuotable(note.real) && "not UTF-8"
    : reader.whyUnreadable(path);
  if (typeof why === "object") report(why);
  else if (why && why !== "missing") {
    report({
      code: "note-unreadable",
      message: `Cannot read ${path}: it is ${why}.`,
      fix: "Put a plain UTF-8 note there.",
    });
  }
  return why ? undefined : note;
}

/** Text between two lines of ours. A rule in it would look like the last of them. */
export function frame(top: string, text: string, bottom: string): string {
  return `${top}\n${escapeFrames(text).replace(/^[ \t]*---+[ \t]*$/gm, "***")}\n${bottom}`;
}
