import { basename, dirname, join } from "@std/path";
import { Failure } from "../platform/failure.ts";
import { attempt, listFolder, pruneFolder, readText, stat } from "../platform/files.ts";
import { withSlashes } from "../platform/paths.ts";
import { writeDurably } from "../platform/write.ts";
import { historyFolder } from "../projects/project.ts";
import { localDay, localTime } from "../text/dates.ts";
import { shortHash } from "../text/hash.ts";

const MAX_IN_STATE = 1000;
const SPARE_FOLDER = ".handoff-history";
/** A history file's name begins with the day of the version that its text left. */
export const HISTORY_NAME = /^\d{4}-\d\d-\d\d.*\.md$/;

/** What one save took out of a handoff. */
export interface Departure {
  /** When the version that it left was written. */
  at: number;
  pieces: string[];
  /** The lines of the frontmatter that were replaced. */
  properties: string[];
  isPrivate: boolean;
  /** The day on which it left, and the ids of the items that were resolved by name. */
  closed?: { day: string; ids: string[] };
}

/** A checkbox behind a backslash reads the same, but is no task to Obsidian or its plugins. */
export function withoutTasks(text: string): string {
  return text.replace(/^([ \t>]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+){1,9})(?=\[.\])/gm, "$1\\");
}

export function withTasks(text: string): string {
  return text.replace(/ \\(?=\[.\])/g, " ");
}

export function renderDeparture({ at, pieces, properties, isPrivate, closed }: Departure): string {
  const closing = closed ? `closed: ${[closed.day, ...closed.ids].join(" ")}\n` : "";
  const frontmatter = `---\ndate: ${localDay(at)}\n${closing}${
    isPrivate ? "private: true\n" : ""
  }---`;
  // As a comment, these stay out of searches.
  const comment = properties.length ? [["<!--", ...properties, "-->"].join("\n")] : [];
  const blocks = [frontmatter, ...comment, "# Handoff history", ...pieces.map(withoutTasks)];
  return `${blocks.join("\n\n")}\n`;
}

/** Where one handoff's history is: beside a project's, and in the state folder for a repository's. */
export class HandoffHistory {
  /** The second is for when the first cannot be written. */
  #folders: [string, string?];

  /** `file` is the handoff's real path. `state` is given for a repository's handoff. */
  constructor(private file: string, state?: string) {
    const name = `${basename(dirname(file))}-${shortHash(file)}`;
    this.#folders = state
      ? [join(state, "handoffs", name), join(dirname(file), SPARE_FOLDER)]
      : [join(historyFolder(withSlashes(file)))];
  }

  read(): string[] {
    return this.#folders.flatMap((folder) =>
      (folder ? listFolder(folder) : []).filter(({ name, isFile }) =>
        isFile && HISTORY_NAME.test(name)
      )
        .map(({ name }) => withTasks(readText(join(folder!, name)) ?? ""))
    );
  }

  /** Throws if a link would lead the history elsewhere. */
  keep(departure: Departure): void {
    const [folder, spare] = this.#folders;
    if (!spare) refuseLink(folder);
    if (!departure.pieces.length && !departure.properties.length) return;
    if (!spare) return write(folder, departure, (stat(this.file)?.mode ?? 0o666) & 0o666);
    const kept = attempt(() => {
      Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
      write(folder, departure, 0o600);
      pruneFolder(folder, MAX_IN_STATE);
      return true;
    });
    if (kept) return;
    // An agent's sandbox may allow the work folder only. This folder tells git to ignore it.
    refuseLink(spare);
    write(spare, departure, 0o600);
    attempt(() => Deno.writeTextFileSync(join(spare, ".gitignore"), "*\n", { createNew: true }));
  }
}

function refuseLink(folder: string): void {
  if (!attempt(() => Deno.lstatSync(folder))?.isSymlink) return;
  throw new Failure({
    code: "history-linked",
    message: `Cannot keep the history in ${folder}: it is a link.`,
    fix: "Make it a plain folder.",
  });
}

/** The name follows the content, so a save that was cut short is simply done again. */
function write(folder: string, departure: Departure, mode: number): void {
  const text = renderDeparture(departure);
  const time = localTime(departure.at).replace(" ", "_").replaceAll(":", "");
  Deno.mkdirSync(folder, { recursive: true });
  writeDurably(join(folder, `${time}_${shortHash(text).slice(-6)}.md`), text, mode);
}
