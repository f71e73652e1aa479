import type { Project } from "../config/fields.ts";
import { BARE, DAILY, HISTORY, INBOX, type IndexedNote, URGENT } from "../index/entry.ts";
import type { Context } from "../journal/context.ts";
import type { History } from "../journal/old_history.ts";
import { locateNote, readNote } from "../notes/file.ts";
import { linkKey, shorten } from "../notes/text.ts";
import { lastPart } from "../platform/paths.ts";
import type { Policy } from "../reader/reader.ts";
import { words } from "../text/words.ts";
import type { Memory } from "./describe.ts";
import { formatBlock } from "./format.ts";
import { recall } from "./recall.ts";
import type { View } from "./view.ts";

export interface BriefRequest {
  /** The session's projects. */
  projects: Project[];
  /** The vault paths that the brief already shows. */
  skip: string[];
  history: History;
  /** In the units of the host's `measure`. */
  room: number;
}

export interface BriefMemories {
  /** The block, or "" with nothing to say. */
  text: string;
  /** It says where the last session stopped. */
  hasPreviousSession: boolean;
}

/** Every session pays for these characters, whether it needs them or not. */
const MAX_CHARS = 1300;
const SHORTER = [170, 130, 100];

/** What a program or a web clipper wrote, by its folder or the end of its name. */
const RAW =
  /(?:^|\/)[^a-z/]*(?:logs?|raw|transcripts?|clippings?|sessions?|chats?|exports?)\/|(?:^|[/ _.-])(?:logs?|transcript)\.md$/i;

/** Whether a note can say anything about current work. */
function isWorthShowing({ path, kind, flags, firstDue }: IndexedNote): boolean {
  if (flags & (URGENT | INBOX) || firstDue || kind === "handoff" || kind === "task") return true;
  return !(flags & BARE) && (!!(flags & DAILY) || !RAW.test(path));
}

/** Whether a note waits for the user, however old. Folders within an inbox are storage. */
function isWaiting({ path, flags }: IndexedNote): boolean {
  return !!(flags & URGENT || flags & INBOX && !/inbox[^/]*\/.*\//i.test(path));
}

/** The view in which a note is not recent merely because the vault was cloned or synced. */
function withoutCopyTimes(view: View): View {
  const ageOf = (note: IndexedNote): number =>
    view.notes.isTimeKnown(note.id) || isWaiting(note) ? view.ageOf(note) : Infinity;
  return { ...view, ageOf };
}

/** Leaves out what repeats an earlier memory, and tasks that a note in `skip` has too. */
function withoutRepeats(vault: string, memories: Memory[], skip: string[]): Memory[] {
  const plain = (text: string): string => ` ${words(text).join(" ")} `;
  const shown = skip.map((path) => {
    const file = memories.some(({ label }) => label === "Task") && locateNote(vault, path);
    return typeof file === "object" ? plain(readNote(file, 100_000) ?? "") : "";
  });
  const said = new Set<string>();
  return memories.filter(({ snippet, label, section }) => {
    const text = plain(snippet);
    if (section.shows === "urgency") return true;
    if (said.has(text) || label === "Task" && shown.some((note) => note.includes(text))) {
      return false;
    }
    return said.add(text);
  });
}

/** The brief's block of memories. */
export async function briefMemoryBlock(
  ctx: Context,
  view: View,
  { projects, skip, history, room }: BriefRequest,
): Promise<BriefMemories> {
  const { limits, recall: { profile } } = ctx.config.settings;
  const none = { text: "", hasPreviousSession: false };
  if (!view.policy.seesVault || !limits.memories || room < 150) return none;
  const isNew = unshown(view.policy, projects, skip);
  const found = await recall(ctx, withoutCopyTimes(view), {
    query: "",
    profile,
    projects,
    history: () => history,
    allows: (note, previous) => isWorthShowing(note) && isNew(note, previous),
  });
  found.memories = withoutRepeats(view.vault, found.memories, skip);
  const fits = (text: string): boolean =>
    text.length <= MAX_CHARS && ctx.host.measure(text) <= room;
  // Shorter snippets lose less than fewer memories do.
  for (const max of SHORTER) {
    if (fits(formatBlock(found))) break;
    for (const memory of found.memories) memory.snippet = shorten(memory.snippet, max);
  }
  for (;;) {
    const text = formatBlock(found);
    const { memories, previous, lastActiveAt } = found;
    if (fits(text)) return { text, hasPreviousSession: !!text && !!(previous ?? lastActiveAt) };
    if (memories.pop() || previous?.notes.pop()) continue;
    if (!previous) return none;
    if (previous.next.length > 1) previous.next.pop();
    else found.previous = undefined;
  }
}

/** `previous` asks about the note as the summary of the last session. */
export type Allows = (note: IndexedNote, previous?: boolean) => boolean;

/**
 * A test for the notes that may be offered beside those in `skip`: no repeat, no history, and no
 * other project's handoff. A session with no project has no "other", so it may hear where the last
 * one stopped.
 */
export function unshown(policy: Policy, projects: Project[], skip: string[]): Allows {
  const shown = new Set(skip.map(linkKey));
  const own = projects.map((project) => linkKey(project.handoff ?? ""));
  return ({ path, flags }, previous) => {
    const key = linkKey(path);
    if (flags & HISTORY || shown.has(key) || !policy.maySuggestPath(path)) return false;
    return !lastPart(key).startsWith("_last-session") || own.includes(key) ||
      !!previous && !projects.length;
  };
}
