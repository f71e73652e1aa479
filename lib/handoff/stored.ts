import { basename, dirname } from "@std/path";
import { Failure } from "../platform/failure.ts";
import { shortHash } from "../text/hash.ts";
import { localDay } from "../vault/dates.ts";
import { isPrivate, splitFrontmatter } from "../vault/frontmatter.ts";
import { locateNote } from "../vault/read_note.ts";
import { handoffWrittenAt } from "./age.ts";
import { conflictCopies } from "./conflict_copies.ts";
import { HandoffEditor } from "./editor.ts";
import type { HandoffHistory } from "./history.ts";
import { decodeUtf8 } from "./incoming.ts";
import { readHandoff } from "./read.ts";

const MAX_BYTES = 16 << 20;

/** The frontmatter key that lists the conflict copies already picked up. */
export const MERGED_COPIES = "merged-copies";

interface Version {
  /** As it is on disk. */
  text: string;
  at: number;
  isPrivate: boolean;
}

export interface StoredHandoff extends Version {
  /** The handoff with what its conflict copies add. */
  editor: HandoffEditor;
  /** A digest of each conflict copy that is there. */
  copies: string[];
}

function readVersion(folder: string, name: string): Version | undefined {
  const file = locateNote(folder, name);
  if (typeof file === "string") return undefined;
  const refuse = (why: string, fix: string): Failure =>
    new Failure({
      code: "handoff-unreadable",
      message: `Cannot read ${file.real}: it is ${why}.`,
      fix,
    });
  if (file.size > MAX_BYTES) throw refuse("over 16 MB", "Shorten it.");
  // A lossy reading would be written back, and the original gone.
  const text = decodeUtf8(Deno.readFileSync(file.real));
  if (text === undefined) throw refuse("not UTF-8 text", "Save it as UTF-8.");
  const plain = text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  const at = handoffWrittenAt(plain, file.modified);
  return { text, at, isPrivate: isPrivate(splitFrontmatter(plain).fields) };
}

/** Opens the handoff at a real path. One that is missing or blank begins with `title`. */
export function openStored(
  file: string,
  history: HandoffHistory,
  { title, now, committed }: { title: string; now: number; committed?: number },
): StoredHandoff {
  const found = readVersion(dirname(file), basename(file));
  const current = found
    ? { ...found, at: committed ?? found.at }
    : { text: "", at: now, isPrivate: false };
  const start = current.text.trim() ? current.text : `# ${title}\n`;
  const editor = new HandoffEditor(start, localDay(current.at));
  const merged = editor.handoff.fields.get(MERGED_COPIES)?.join(" ") ?? "";
  const copies = conflictCopies(file).flatMap((name) => readVersion(dirname(file), name) ?? [])
    // A private copy must not pass its items to a note that is not.
    .filter((copy) => !copy.isPrivate || current.isPrivate)
    .map((copy) => ({ ...copy, name: shortHash(copy.text.replace(/^\ufeff/, "")) }));
  const fresh = copies.filter(({ name }) => !merged.includes(name));
  const past = fresh.length ? history.read().map((text) => readHandoff(text)) : [];
  for (const { text, at } of fresh) editor.pickUp(readHandoff(text, localDay(at)), past);
  return { ...current, editor, copies: copies.map(({ name }) => name) };
}
