// The one merge of two versions of a handoff, be they a sync tool's or git's.

import type { HandoffEntry } from "../notes/work/entries.ts";
import { SINCE } from "../notes/work/marks.ts";
import { excerpt, type OutlineNode } from "../notes/work/outline.ts";
import { type Handoff, nodesOf } from "../notes/work/read.ts";
import { itemKey, statedDone } from "./compare_items.ts";
import { allBut } from "./remove.ts";

/** What another version has that the handoff lacks. */
export interface PickedUp {
  /** The open items and decisions that only it has. */
  items: HandoffEntry[];
  /** Those as Markdown, with its work if that is no older than the handoff's. */
  text: string;
  /** Its sections that the handoff has never had, or has in an older form. */
  sections: string;
  /** The handoff's open items that it has ticked or resolved. */
  closed: HandoffEntry[];
}

/** The property with the ids of the items that were closed last. */
export const CLOSED_ITEMS = "closed-items";

export function closedIn({ fields }: Handoff): string[] {
  return fields.get(CLOSED_ITEMS)?.join(" ").match(/\w+/g) ?? [];
}

function isDated({ node }: HandoffEntry): boolean {
  return SINCE.test(node.text);
}

/**
 * Items that were deleted by hand are in no history. This tells them by their date, which shows
 * that a save of the handoff's own added them. `shared` are the copy's items that it once had too.
 */
function deletedByHand(
  copy: Handoff,
  [current, ...history]: [Handoff, ...Handoff[]],
  shared: HandoffEntry[],
): (day: string) => boolean {
  const saves = new Set(
    [current, ...history].flatMap(({ lines }) =>
      lines.filter((line) => line.startsWith("updated: "))
    ),
  );
  const inCopy = new Set(copy.entries.map(itemKey));
  const isOwnVersion = saves.has(`updated: ${copy.fields.get("updated")}`) &&
    current.entries.every((entry) => entry.day > copy.day || inCopy.has(itemKey(entry)));
  const lastShared = shared.filter(isDated).map(({ day }) => day).sort().at(-1) ?? "";
  // If that day had two saves, the other machine may have made one of them.
  const wasOneSave = lastShared < copy.day &&
    [...saves].filter((line) => line.includes(lastShared)).length === 1;
  return (day) => isOwnVersion || day < lastShared || day === lastShared && wasOneSave;
}

/**
 * Compares another version with the handoff. What either side closed stays closed: the history
 * shows it, and so does `base`, the version from which both began.
 */
export function pickUp(
  copy: Handoff,
  current: Handoff,
  history: Handoff[],
  base?: Handoff,
): PickedUp {
  const keysOf = (entries: HandoffEntry[]): Set<string> =>
    new Set(entries.filter(({ kind }) => kind !== "done").map(itemKey));
  const [here, there, inBase] = [
    keysOf(current.entries),
    keysOf(copy.entries),
    keysOf(base?.open ?? []),
  ];
  const isIn = (versions: Handoff[]): (item: HandoffEntry) => boolean => {
    const known = Map.groupBy(versions.flatMap(({ entries }) => entries), itemKey);
    return (item) =>
      known.get(itemKey(item))?.some(({ day }) => day >= item.day || !isDated(item)) ?? false;
  };
  const [wasHere, hasLeft] = [isIn([current, ...history]), isIn(history)];
  const wasDeleted = deletedByHand(copy, [current, ...history], copy.open.filter(wasHere));
  const isNew = (item: HandoffEntry): boolean => !here.has(itemKey(item)) && !wasHere(item);
  const open = copy.open.filter((item) =>
    isNew(item) && (base ? !inBase.has(itemKey(item)) : !(isDated(item) && wasDeleted(item.day)))
  );
  const items = [...open, ...copy.decisions.filter(isNew)];
  const work = copy.day < current.day ? [] : copy.done.filter(isNew);
  const isLater = (copy.stated ?? 0) > (current.stated ?? 0);
  const hadBefore = (title: string, body: string): boolean =>
    [current, ...history].some(({ sections }) =>
      sections.some((each) => each.title === title && each.body === body)
    );
  const sections = copy.sections.filter(({ title, body, node }) =>
    body && !copy.logged.has(node) && !hadBefore(title, body) &&
    (isLater || !current.sections.some((each) => each.title === title))
  );
  const ticks = copy.entries.filter(({ closed, kind }) => closed && kind !== "done");
  // An item that was typed in again later is open, whatever an old copy says.
  const older = current.open.filter(({ day }) => day <= copy.day);
  const resolved = older.filter((item) =>
    !there.has(itemKey(item)) &&
    (inBase.has(itemKey(item)) || hasLeft(item) || closedIn(copy).includes(item.id))
  );
  return {
    items,
    text: excerpt(copy, nodesOf([...items, ...work])),
    sections: excerpt(copy, allBut(nodesOf(sections), nodesOf(copy.open))),
    closed: [...new Set([...statedDone(older, ticks), ...resolved])],
  };
}

/** All of another version that none of these texts has, as it stands there. */
export function leftOver(copy: Handoff, texts: string[]): string {
  const known = new Set(texts.flatMap((text) => text.split(/\r\n?|\n/).map((line) => line.trim())));
  const isKnown = (start: number, end: number): boolean =>
    copy.lines.slice(start, end).every((line) => !line.trim() || known.has(line.trim()));
  const unknown = (node: OutlineNode): OutlineNode[] => {
    if (isKnown(node.start, node.end)) return [];
    return node.level && isKnown(node.start, node.headEnd)
      ? node.children.flatMap(unknown)
      : [node];
  };
  return excerpt(copy, copy.root.children.flatMap(unknown));
}
