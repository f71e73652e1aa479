import { basename, dirname, relative } from "@std/path";
import type { Context } from "../journal/context.ts";
import { splitBranches } from "../notes/branches.ts";
import { conflictCopies, conflictSides, copyDigest } from "../notes/conflicts.ts";
import { locateNote } from "../notes/file.ts";
import { HANDOFF_NOTE } from "../notes/names.ts";
import { isPrivate } from "../notes/private_mark.ts";
import { readHandoff } from "../notes/work/read.ts";
import { handoffWrittenAt } from "../notes/written_at.ts";
import { Failure } from "../platform/failure.ts";
import { attempt, decodeUtf8, readText } from "../platform/files.ts";
import { askGit } from "../platform/git.ts";
import { withSlashes } from "../platform/paths.ts";
import { readPosition } from "../platform/refs.ts";
import { rewriteFile } from "../platform/write.ts";
import { linkToProject } from "../projects/identity.ts";
import { isWorkFolderId } from "../projects/project.ts";
import { localDay, zonedTime } from "../text/dates.ts";
import { MINUTE, oneLine } from "../text/format.ts";
import { committedAt, repositoryOf } from "./age.ts";
import { fateOf, labelNow } from "./branch_fate.ts";
import { BranchedEditor } from "./branched_editor.ts";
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
  editor: BranchedEditor;
  /** A digest of each conflict copy that is there. */
  copies: string[];
  /** For each version that was merged, what only the history will have of it. */
  rest: Departure[];
}

function versionOf(text: string, modified: number): Version {
  const plain = text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  return {
    text,
    at: handoffWrittenAt(splitBranches(plain).main, modified),
    isPrivate: isPrivate(plain),
  };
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
  const editor = new BranchedEditor(
    current.text.trim() ? current.text : `# ${title}\n`,
    localDay(current.at),
  );
  const { main } = editor;
  const merged = main.handoff.fields.get(MERGED_COPIES)?.join(" ") ?? "";
  const copies = conflictCopies(file).flatMap((name) => readVersion(dirname(file), name) ?? [])
    // A private copy must not pass its items to a note that is not.
    .filter((copy) => !copy.isPrivate || isPrivate);
  const fresh = [other ?? [], copies.filter(({ text }) => !merged.includes(copyDigest(text)))]
    .flat();
  const past = fresh.length ? history.read() : [];
  const pastHandoffs = past.map((text) => readHandoff(text));
  const rest = fresh.map((version) => {
    const theirs = splitBranches(version.text);
    const copy = readHandoff(theirs.main, localDay(version.at));
    const began = version === other ? base ?? marked! : undefined;
    main.pickUp(
      copy,
      pastHandoffs,
      began === undefined ? began : readHandoff(splitBranches(began).main),
    );
    editor.pickUpBranches(copy, theirs.parts, past, began);
    const pieces = [leftOver(copy, [main.text, ...main.left, ...past])].filter(Boolean);
    const properties = copy.lines.slice(0, copy.bodyStart).filter((line) =>
      !main.text.includes(line)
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

export function handoffHistory(
  { places }: Context,
  { file, project }: Omit<HandoffTarget, "path">,
): HandoffHistory {
  return new HandoffHistory(file, isWorkFolderId(project.id) ? places.state : undefined);
}

async function readGit(ctx: Context, file: string, text: string): Promise<FromGit> {
  const repository = repositoryOf(ctx.places, file);
  if (!repository || !conflictSides(text, true)) return { committed: await committedAt(ctx, file) };
  const path = withSlashes(relative(repository.root, file));
  return { base: await askGit(repository, ["cat-file", "blob", `:1:${path}`], ctx.deadline) };
}

/** Asks git what it needs to, and returns the function that then reads the file. */
export async function prepareToOpen(
  ctx: Context,
  target: HandoffTarget,
): Promise<() => StoredHandoff> {
  const { file, project } = target;
  const title = isWorkFolderId(project.id) ? "Handoff" : `Last session: ${oneLine(project.name)}`;
  const before = readText(file) ?? "";
  const fromGit = await readGit(ctx, file, before);
  // Another writer may have had its turn in between.
  return () =>
    openStored(file, handoffHistory(ctx, target), {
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
    ...isClosed && !isPrivate(stored.editor.main.text) && { private: "true" },
  };
}

/** A repository's history stays on one machine, so the file itself says what was closed lately. */
function closedItems({ main, editors, closed }: BranchedEditor): string {
  const open = editors.flatMap(({ handoff }) => handoff.open);
  const ids = new Set([...closedIn(main.handoff), ...closed.map(({ id }) => id)]);
  return yamlText(
    [...ids].filter((id) => !open.some((item) => item.id === id)).slice(-12).join(" "),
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
  const label = await labelNow(ctx);
  const { parts } = splitBranches(writes ? readText(file) ?? "" : "");
  const fates = await Promise.all(parts.map((part) => fateOf(ctx, target.project, part)));
  const ended = parts.filter((_, at) => fates[at]);
  // The properties tell of the default branch's part, or name the branch that began the file.
  const renews = writes && !label;
  const { branch, commit } = renews && places.repository ? readPosition(places.repository) : {};
  let stored!: StoredHandoff;
  await rewriteFile(file, places.stateRoot, () => {
    const { editor } = stored = open();
    const merged = new Set(editor.closed);
    editor.resolve(resolve, label?.name);
    const ids = editor.closed.filter((item) => !merged.has(item)).map(({ id }) => id);
    if (!writes && !resolve.length && !stored.rest.length) return undefined;
    for (const each of editor.branches) {
      const { name, at } = each.label;
      if (ended.some((part) => part.name === name && part.at === at)) editor.retire(each);
    }
    if (writes) editor.write({ markdown, flagged }, localDay(now), label);
    const { text, replaced } = editor.finish({
      updated: !renews && editor.main.handoff.fields.get("updated")?.[0] ||
        zonedTime(renews ? now : stored.at),
      ...renews && { branch: yamlText(branch), commit: yamlText(commit) },
      ...label && !stored.text.trim() && { branch: yamlText(label.name) },
      ...belonging(ctx, target, stored),
      ...isWorkFolderId(target.project.id) && { [CLOSED_ITEMS]: closedItems(editor) },
      [MERGED_COPIES]: stored.copies.join(" "),
    });
    if (text === stored.text) return undefined;
    const own = stored.text.trim()
      ? [{ at: stored.at, pieces: editor.main.left, properties: replaced }]
      : [];
    const isClosed = stored.isPrivate || isPrivate(text);
    for (const each of [...own, ...editor.departures, ...stored.rest]) {
      const endsItems = ids.length || each.pieces.some((piece) => /\[x\]/i.test(piece));
      handoffHistory(ctx, target).keep({
        ...each,
        isPrivate: isClosed,
        closed: endsItems ? { day: localDay(now), ids } : undefined,
      });
    }
    return text;
  });
  // A handoff's age is the older of its two times, so they have to agree under a shifted clock.
  const at = writes ? now : stored.at;
  if (at - Date.now() > MINUTE) attempt(() => Deno.utimeSync(file, new Date(at), new Date(at)));
  return stored;
}
