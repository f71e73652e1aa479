import type { IndexedNote } from "../index/entry.ts";
import type { Context } from "../journal/context.ts";
import type { History } from "../journal/work.ts";
import { BARE, DAILY, INBOX, URGENT } from "../notes/kinds.ts";
import { shorten } from "../notes/text.ts";
import type { Project } from "../projects/project.ts";
import type { Reader } from "../reader/reader.ts";
import type { View } from "../reader/view.ts";
import { words } from "../text/words.ts";
import type { Memory } from "./describe.ts";
import { focusOn, NEAR, unshown } from "./focus.ts";
import { formatBlock } from "./format.ts";
import { recall, type RecallResult } from "./recall.ts";
import { urgencyOf } from "./sections.ts";

export interface BriefRequest {
  /** The session's projects. */
  projects: Project[];
  /** The others whose next steps the brief gives. */
  latest: Project[];
  /** The vault paths that the brief already shows. */
  skip: string[];
  history(): Promise<History>;
}

export interface BriefMemories {
  /** The block within so many characters, or "". */
  render(chars: number): string;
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
function withoutRepeats(reader: Reader, memories: Memory[], skip: string[]): Memory[] {
  const plain = (text: string): string => ` ${words(text).join(" ")} `;
  const hasTask = memories.some(({ label }) => label === "Task");
  const shown = hasTask
    ? skip.map((path) => plain(reader.read(path)?.text?.slice(0, 100_000) ?? ""))
    : [];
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

function fitBlock(whole: RecallResult, chars: number): string {
  const copy = whole.previous &&
    { ...whole.previous, notes: [...whole.previous.notes], next: [...whole.previous.next] };
  const found = { ...whole, memories: whole.memories.map((each) => ({ ...each })), previous: copy };
  // Shorter snippets lose less than fewer memories do.
  for (const max of SHORTER) {
    if (formatBlock(found).length <= chars) break;
    for (const memory of found.memories) memory.snippet = shorten(memory.snippet, max);
  }
  for (;;) {
    const text = formatBlock(found);
    const { memories, previous } = found;
    if (text.length <= chars) return text;
    if (memories.pop() || previous?.notes.pop()) continue;
    if (!previous) return "";
    if (previous.next.length > 1) previous.next.pop();
    else found.previous = undefined;
  }
}

/** The brief's block of memories, if there is anything to say. */
export async function briefMemories(
  ctx: Context,
  view: View,
  { projects, latest, skip, history }: BriefRequest,
): Promise<BriefMemories | undefined> {
  const { limits, recall: { profile } } = ctx.config.settings;
  if (!limits.memories || !view.reader.seesVault) return undefined;
  const isNew = unshown(view.reader, projects, skip);
  const focus = focusOn(view, projects.length ? projects : latest);
  // A project's summary says nothing of today, and a deadline is in the list of what is due.
  const matters = (note: IndexedNote): boolean =>
    urgencyOf(view, note) > 1 || note.kind !== "project" && (focus.get(note) ?? 0) >= NEAR;
  const found = await recall(ctx, withoutCopyTimes(view), {
    query: "",
    profile,
    projects,
    focus,
    history,
    most: limits.memories,
    allows: (note, previous) =>
      (previous || matters(note)) && isWorthShowing(note) && isNew(note, previous),
  });
  found.memories = withoutRepeats(view.reader, found.memories, skip);
  if (!formatBlock(found)) return undefined;
  return {
    render: (chars) => fitBlock(found, Math.min(chars, MAX_CHARS)),
    hasPreviousSession: !!(found.previous ?? found.lastActiveAt),
  };
}
