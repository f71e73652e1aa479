import { basename, dirname, join } from "@std/path";
import type { Context } from "../journal/context.ts";
import { locateNote } from "../notes/file.ts";
import { isPrivate, splitFrontmatter } from "../notes/frontmatter.ts";
import { readHandoff } from "../notes/work/read.ts";
import { handoffWrittenAt } from "../notes/written_at.ts";
import { Failure } from "../platform/failure.ts";
import { attempt, listFolder, readText, remove } from "../platform/files.ts";
import { readPosition } from "../platform/git.ts";
import { replaceFile, withFolderLock } from "../platform/write.ts";
import { localDay, zonedTime } from "../text/dates.ts";
import { MINUTE, oneLine } from "../text/format.ts";
import { shortHash } from "../text/hash.ts";
import { committedAt } from "./age.ts";
import { conflictCopies } from "./conflict_copies.ts";
import { HandoffEditor } from "./editor.ts";
import { HandoffHistory } from "./history.ts";
import { decodeUtf8, type Incoming } from "./incoming.ts";
import { yamlText } from "./line_edits.ts";
import type { HandoffTarget } from "./target.ts";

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

export interface HandoffChange extends Incoming {
  /** The names of the items and sections to close. */
  resolve: string[];
}

function historyOf({ places }: Context, { file, project }: HandoffTarget): HandoffHistory {
  return new HandoffHistory(file, project ? undefined : places.state);
}

/** Asks git what it needs to, and returns the function that then reads the file. */
export async function prepareToOpen(
  ctx: Context,
  target: HandoffTarget,
): Promise<() => StoredHandoff> {
  const { file, project } = target;
  const title = project ? `Last session: ${oneLine(project.name)}` : "Handoff";
  const before = readText(file) ?? "";
  const time = await committedAt(ctx.places.repository, file, before, ctx.deadline);
  return () => {
    // Another writer may have had its turn in between.
    const committed = time && readText(file) === before ? time : undefined;
    return openStored(file, historyOf(ctx, target), { title, now: ctx.now, committed });
  };
}

/** Edits a handoff, one writer at a time. Only resolving leaves it as old as it was. */
export async function saveHandoff(
  ctx: Context,
  target: HandoffTarget,
  { markdown, flagged, resolve }: HandoffChange,
): Promise<HandoffEditor> {
  const { places, now } = ctx;
  const { file } = target;
  const folder = dirname(file);
  const writes = !!(markdown || flagged);
  if (writes) Deno.mkdirSync(folder, { recursive: true });
  const open = await prepareToOpen(ctx, target);
  return await withFolderLock(folder, join(places.stateRoot, "handoff.lock"), () => {
    const stored = open();
    const { editor } = stored;
    editor.resolve(resolve);
    if (writes) editor.beginDay(localDay(now));
    if (markdown) editor.add(markdown);
    if (flagged) editor.add(flagged, true);

    const at = writes ? now : stored.at;
    const { branch, commit } = writes && places.repository ? readPosition(places.repository) : {};
    const { text, replaced } = editor.finish({
      updated: !writes && editor.handoff.fields.get("updated")?.[0] || zonedTime(at),
      ...writes && { branch: yamlText(branch), commit: yamlText(commit) },
      [MERGED_COPIES]: stored.copies.join(" "),
    });
    if (text === stored.text) return editor;
    if (stored.text.trim()) {
      historyOf(ctx, target).keep({ ...stored, pieces: editor.left, properties: replaced });
    }
    replaceFile(file, text);
    // A handoff's age is the older of its two times, so they have to agree under a shifted clock.
    if (at - Date.now() > MINUTE) attempt(() => Deno.utimeSync(file, new Date(at), new Date(at)));
    removeLeftovers(file);
    return editor;
  });
}

/** With the lock held, any temporary file of this handoff is what a killed writer left. */
function removeLeftovers(file: string): void {
  for (const { name } of listFolder(dirname(file))) {
    if (name.startsWith(`.${basename(file)}.`) && name.endsWith(".tmp")) {
      remove(join(dirname(file), name));
    }
  }
}
