// A draft is a handoff's text on its way from a hook to the `handoff` command. It lets the
// command do without a here-document, which would keep it inside Claude Code's Bash sandbox.
import { join } from "@std/path";
import { Failure } from "../platform/failure.ts";
import { pruneFolder, readText, remove } from "../platform/files.ts";
import { replacePrivate } from "../platform/write.ts";
import { HOUR } from "../text/format.ts";

const MAX_DRAFTS = 50;

/** Stores the text and returns its id. Drafts of commands that the user refused are dropped. */
export function keepDraft(stateRoot: string, text: string): string {
  const folder = join(stateRoot, "drafts");
  const id = Math.random().toString(36).slice(2);
  pruneFolder(folder, MAX_DRAFTS, 24 * HOUR);
  replacePrivate(join(folder, id), text);
  return id;
}

/** Returns a draft's text and deletes the draft. */
export function takeDraft(stateRoot: string, id: string): string {
  const file = join(stateRoot, "drafts", id);
  const text = /^\w+$/.test(id) ? readText(file) : undefined;
  if (text === undefined) {
    throw new Failure({
      code: "draft-missing",
      message: `Cannot find the draft "${id}": it was used already, or has expired.`,
      fix: "Give the handoff's text on stdin, without --draft.",
    });
  }
  remove(file);
  return text;
}
