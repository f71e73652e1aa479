import { basename, dirname, relative } from "@std/path";
import type { Context } from "../journal/context.ts";
import { conflictCopies, conflictSides, copyDigest } from "../notes/conflicts.ts";
import { locateNote } from "../notes/file.ts";
import { HANDOFF_NOTE } from "../notes/names.ts";
import { isPrivate } from "../notes/private_mark.ts";
import { readHandoff } from "../notes/work/read.ts";
import { handoffWrittenAt } from "../notes/written_at.ts";
import { Failure } from "../platform/failure.ts";
import { attempt, decodeUtf8, readText } from "../platform/files.ts";
import { readPosition, runGit } from "../platform/git.ts";
import { withSlashes } from "../platform/paths.ts";
import { rewriteFile } from "../platform/write.ts";
import { linkToProject } from "../projects/identity.ts";
import { isWorkFolderId } from "../projects/project.ts";
import { localDay, zonedTime } from "../text/dates.ts";
import { MINUTE, oneLine } from "../text/format.ts";
import { committedAt, repositoryOf } from "./age.ts";
import { HandoffEditor } from "./editor.ts";
import { type Departure, HandoffHistory } from "./history.ts";
import type { Incoming } from "./incoming.ts";
import { yamlText } from "./line_edits.ts";
import { CLOSED_ITEMS, closedIn, leftOver } from "./merge.ts";
import type { HandoffTarget } from "./target.ts";

const MAX_BYTES = 16 << 20;

/** The frontmatter key that lists the conflict copies already merged. */
export const MERGED_COPIES = "merged-copies";

interface Version {
  text: string;
  at: number;
  isPrivate: boolean;
}

export interface StoredHandoff extends Version {
  /** The handoff with what its other versions add. */
  editor: HandoffEditor;
  /** A digest of each conflict copy that is there. */
  copies: string[];
  /** For each version that was merged, what only the history will have of it. */
  rest: Departure[];
}

function versionOf(text: string, modified: number): Version {
  const plain = text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  return { text, at: handoffWrittenAt(plain, modified), isPrivate: isPrivate(plain) };
}

function readVersion(folder: string, name: string): Version & { modified: number } | undefined {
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
  return { ...versionOf(text, file.modified), modified: file.modified };
}

/** What git knows of a handoff as it is on disk. */
interface FromGit {
  committed?: number;
  /** The version from which the two sides of a merge in progress began. */
  base?: string;
}

/** Opens the handoff at a real path. One that is missing or blank begins with `title`. */
export function openStored(
  file: string,
  history: HandoffHistory,
  { title, now, committed, base }: { title: string; now: number } & FromGit,
): StoredHandoff {
  const found = readVersion(dirname(file), basename(file));
  const [ours, theirs, marked] = conflictSides(found?.text ?? "", base !== undefined) ?? [];
  const sides = [ours, theirs].flatMap((text) =>
    text === undefined ? [] : versionOf(text, found!.modified)
  );
  const [later, other] = sides.sort((a, b) => b.at - a.at);
  const current = later ??
    (found ? { ...found, at: committed ?? found.at } : { text: "", at: now, isPrivate: false });
  const isPrivate = current.isPrivate || !!other?.isPrivate;
  const editor = new HandoffEditor(
    current.text.trim() ? current.text : `# ${title}\n`,
    localDay(current.at),
  );
  const merged = editor.handoff.fields.get(MERGED_COPIES)?.join(" ") ?? "";
  const copies = conflictCopies(file).flatMap((name) => readVersion(dirname(file), name) ?? [])
    // A private copy must not pass its items to a note that is not.
    .filter((copy) => !copy.isPrivate || isPrivate);
  const fresh = [other ?? [], copies.filter(({ text }) => !merged.includes(copyDigest(text)))]
    .flat();
  const past = fresh.length ? history.read() : [];
  const pastHandoffs = past.map((text) => readHandoff(text));
  const rest = fresh.map((version) => {
    const copy = readHandoff(version.text, localDay(version.at));
    editor.pickUp(copy, pastHandoffs, version === other ? readHandoff(base ?? marked!) : undefined);
    const pieces = [leftOver(copy, [editor.text, ...editor.left, ...past])].filter(Boolean);
    const properties = copy.lines.slice(0, copy.bodyStart).filter((line) =>
      !editor.text.includes(line)
    );
    return { at: version.at, isPrivate, pieces, properties };
  });
  const digests = copies.map(({ text }) => copyDigest(text));
  return { at: current.at, text: found?.text ?? "", isPrivate, editor, copies: digests, rest };
}

export interface HandoffChange extends Incoming {
  /** The names of the items and sections to close. */
  resolve: string[];
}

function historyOf({ places }: Context, { file, project }: HandoffTarget): HandoffHistory {
  return new HandoffHistory(file, isWorkFolderId(project.id) ? places.state : undefined);
}

async function askGit(ctx: Context, file: string, text: string): Promise<FromGit> {
  const repository = repositoryOf(ctx.places, file);
  if (!repository || !conflictSides(text, true)) return { committed: await committedAt(ctx, file) };
  const path = withSlashes(relative(repository.root, file));
  const blob = await runGit(repository, ["cat-file", "blob", `:1:${path}`], ctx.deadline);
  return typeof blob === "string" || blob.code ? {} : { base: blob.out };
}

/** Asks git what it needs to, and returns the function that then reads the file. */
export async function prepareToOpen(
  ctx: Context,
  target: HandoffTarget,
): Promise<() => StoredHandoff> {
  const { file, project } = target;
  const title = isWorkFolderId(project.id) ? "Handoff" : `Last session: ${oneLine(project.name)}`;
  const before = readText(file) ?? "";
  const fromGit = await askGit(ctx, file, before);
  // Another writer may have had its turn in between.
  return () =>
    openStored(file, historyOf(ctx, target), {
      title,
      now: ctx.now,
      ...readText(file) === before && fromGit,
    });
}

/** The properties by which a handoff finds its project again, and stays private if that is lost. */
function belonging(
  { reader }: Context,
  { project, file }: HandoffTarget,
  stored: StoredHandoff,
): Record<string, string> {
  const link = basename(file) === HANDOFF_NOTE && !isWorkFolderId(project.id) &&
    linkToProject(project);
  const isClosed = stored.isPrivate || reader.isPrivate(project);
  return {
    ...link && { project: JSON.stringify(`[[${link}]]`) },
    ...isClosed && !isPrivate(stored.editor.text) && { private: "true" },
  };
}

/** A repository's history stays on one machine, so the file itself says what was closed lately. */
function closedItems({ handoff, closed }: HandoffEditor): string {
  const ids = new Set([...closedIn(handoff), ...closed.map(({ id }) => id)]);
  return yamlText(
    [...ids].filter((id) => !handoff.open.some((item) => item.id === id)).slice(-12).join(" "),
  );
}

/** Edits a handoff, one writer at a time. Only resolving or merging leaves it as old as it was. */
export async function saveHandoff(
  ctx: Context,
  target: HandoffTarget,
  { markdown, flagged, resolve }: HandoffChange,
): Promise<StoredHandoff> {
  const { places, now } = ctx;
  const { file } = target;
  const writes = !!(markdown || flagged);
  if (writes) Deno.mkdirSync(dirname(file), { recursive: true });
  const open = await prepareToOpen(ctx, target);
  const { branch, commit } = writes && places.repository ? readPosition(places.repository) : {};
  let stored!: StoredHandoff;
  await rewriteFile(file, places.stateRoot, () => {
    const { editor } = stored = open();
    editor.resolve(resolve);
    if (!writes && !resolve.length && !stored.rest.length) return undefined;
    if (writes) editor.beginDay(localDay(now));
    if (markdown) editor.add(markdown);
    if (flagged) editor.add(flagged, true);
    const { text, replaced } = editor.finish({
      updated: !writes && editor.handoff.fields.get("updated")?.[0] ||
        zonedTime(writes ? now : stored.at),
      ...writes && { branch: yamlText(branch), commit: yamlText(commit) },
      ...belonging(ctx, target, stored),
      ...isWorkFolderId(target.project.id) && { [CLOSED_ITEMS]: closedItems(editor) },
      [MERGED_COPIES]: stored.copies.join(" "),
    });
    if (text === stored.text) return undefined;
    const own = stored.text.trim()
      ? [{ at: stored.at, pieces: editor.left, properties: replaced }]
      : [];
    const isClosed = stored.isPrivate || isPrivate(text);
    for (const each of [...own, ...stored.rest]) {
      historyOf(ctx, target).keep({ ...each, isPrivate: isClosed });
    }
    return text;
  });
  // A handoff's age is the older of its two times, so they have to agree under a shifted clock.
  const at = writes ? now : stored.at;
  if (at - Date.now() > MINUTE) attempt(() => Deno.utimeSync(file, new Date(at), new Date(at)));
  return stored;
}
