import type { HandoffEntry } from "../notes/work/entries.ts";
import { SINCE } from "../notes/work/marks.ts";
import { excerpt } from "../notes/work/outline.ts";
import { type Handoff, nodesOf } from "../notes/work/read.ts";
import { itemKey, statedDone } from "./compare_items.ts";

/** What a sync tool's conflict copy has that the handoff lacks. */
export interface PickedUp {
  /** Its new open items, and those as Markdown. */
  items: HandoffEntry[];
  text: string;
  /** The handoff's open items that are ticked in the copy. */
  ticked: HandoffEntry[];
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

/** Compares a copy with the handoff. An item that the handoff once had, and lost, stays closed. */
export function pickUp(copy: Handoff, current: Handoff, history: Handoff[]): PickedUp {
  const here = new Set(current.entries.filter(({ kind }) => kind !== "done").map(itemKey));
  const known = Map.groupBy([current, ...history].flatMap(({ entries }) => entries), itemKey);
  const wasHere = (item: HandoffEntry): boolean =>
    known.get(itemKey(item))?.some(({ day }) => day >= item.day || !isDated(item)) ?? false;
  const wasDeleted = deletedByHand(copy, [current, ...history], copy.open.filter(wasHere));
  const items = copy.open.filter((item) =>
    !here.has(itemKey(item)) && !wasHere(item) && !(isDated(item) && wasDeleted(item.day))
  );
  const ticks = copy.entries.filter(({ closed, kind }) => closed && kind !== "done");
  return {
    items,
    text: excerpt(copy, nodesOf(items)),
    // An item that was typed in again later is open, whatever an old copy says.
    ticked: statedDone(current.open.filter(({ day }) => day <= copy.day), ticks),
  };
}
