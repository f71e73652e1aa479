import { basename, dirname, join } from "@std/path";
import { Failure } from "../platform/failure.ts";
import { attempt, listFolder, realPath } from "../platform/files.ts";
import { isInside, withSlashes } from "../platform/paths.ts";
import { digest } from "../text/hash.ts";
import { localDay, writtenAt } from "../vault/dates.ts";
import { isPrivate, splitFrontmatter } from "../vault/frontmatter.ts";
import { locateNote, type NoteFile, refusePath } from "../vault/read_note.ts";
import { isConflictCopy } from "./conflict_copies.ts";
import type { Note } from "./note.ts";
import { parseHandoff } from "./parse_handoff.ts";
import type { HandoffTarget } from "./target.ts";

const MAX_BYTES = 16 << 20;

/** The frontmatter key that lists the conflict copies already picked up. */
export const MERGED_COPIES = "merged-copies";

export interface Version {
  /** As it is on disk. */
  text: string;
  at: number;
  secret: boolean;
  note: Note;
}

export interface Stored {
  current?: Version;
  /** The conflict copies that have not been picked up yet. */
  copies: Version[];
  /** A digest of each conflict copy that is there. */
  digests: string[];
}

/** The real path of the handoff, which need not exist. No link may lead it out of its root. */
export function handoffFile({ root, path, project }: HandoffTarget): string {
  const given = join(root, path);
  const found = locateNote(root, path);
  const refuse = (why: string): Failure => new Failure(`Cannot use ${given}: ${why}`);
  if (typeof found !== "string" && /\.md$/i.test(found.real)) return found.real;
  // A plain file that is there by now is another writer's, and fine.
  if (found !== "missing" || attempt(() => Deno.lstatSync(given))?.isSymlink) {
    const what = typeof found === "string" && found !== "missing" ? found : "a link to no note";
    throw refuse(`it is ${what}. Put a plain note there.`);
  }
  const folder = realPath(dirname(given));
  if (!folder) {
    throw refuse(
      `its folder is gone. Restore it, or correct ${project ? "the mapping" : "handoffFile"}.`,
    );
  }
  const file = join(folder, basename(given));
  if (!isInside(root, file) || refusePath(withSlashes(file.slice(root.length + 1)))) {
    throw refuse("a link leads its folder elsewhere. Use a plain folder.");
  }
  return file;
}

function readVersion({ real, size, modified }: NoteFile): Version {
  if (size > MAX_BYTES) throw new Failure(`Cannot read ${real}: it is over 16 MB. Shorten it.`);
  const bytes = Deno.readFileSync(real);
  // A lossy reading would be written back, and the original gone.
  const text = attempt(() => new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  if (text === undefined || text.includes("\0")) {
    throw new Failure(`Cannot read ${real}: it is not UTF-8 text. Save it as UTF-8.`);
  }
  const plain = text.replace(/\r\n?/g, "\n");
  const at = writtenAt(splitFrontmatter(plain), modified);
  return {
    text,
    at,
    secret: isPrivate(splitFrontmatter(plain).fields),
    note: parseHandoff(plain, localDay(at)),
  };
}

/** Reads a handoff and its conflict copies. `names` are the entries of its folder. */
export function readStored(
  file: string,
  names: string[] = listFolder(dirname(file)).map(({ name }) => name),
): Stored {
  const read = (name: string): Version[] => {
    const found = locateNote(dirname(file), name);
    return typeof found === "string" ? [] : [readVersion(found)];
  };
  const [current] = read(basename(file));
  const all = names.filter((name) => isConflictCopy(basename(file), name)).sort().flatMap(read)
    // A private copy must not pass its items to a note that is not.
    .filter(({ secret }) => !secret || current?.secret);
  const digests = all.map(({ text }) => digest(text));
  const merged = current?.note.properties.get(MERGED_COPIES) ?? "";
  return { current, copies: all.filter((_, at) => !merged.includes(digests[at]!)), digests };
}

/** Whether the handoff is private, and its project's `context` does not name it. */
export function isWithheld({ path, project }: HandoffTarget, file: string): boolean {
  return !project?.context.includes(path) && readStored(file).current?.secret === true;
}
