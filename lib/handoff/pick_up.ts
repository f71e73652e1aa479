import { itemKey, statedDone } from "./compare_items.ts";
import { SINCE } from "./marks.ts";
import { readProperty } from "./properties.ts";
import { excerpt } from "./outline.ts";
import type { Handoff, HandoffEntry } from "./read.ts";

/** What a sync tool's conflict copy has that the handoff lacks. */
export interface PickedUp {
  /** Its new open items, and those as Markdown. */
  items: HandoffEntry[];
  text: string;
  /** The handoff's open items that are ticked in the copy. */
  ticked: HandoffEntry[];
}

/** Compares a copy with the handoff. An item that the handoff once had, and lost, stays closed. */
export function pickUp(copy: Handoff, current: Handoff, history: Handoff[]): PickedUp {
  const here = new Set(current.entries.filter(({ kind }) => kind !== "done").map(itemKey));
  const known = Map.groupBy([current, ...history].flatMap(({ entries }) => entries), itemKey);
  const isDated = ({ node }: HandoffEntry): boolean => SINCE.test(node.text);
  const wasHere = (item: HandoffEntry): boolean =>
    known.get(itemKey(item))?.some(({ day }) => day >= item.day || !isDated(item)) ?? false;

  // An item that was deleted by hand is in no history. It is known by the save that added it.
  const saves = new Set(
    [current, ...history].flatMap(({ lines }) =>
      lines.filter((line) => line.startsWith("updated: "))
    ),
  );
  const inCopy = new Set(copy.entries.map(itemKey));
  const isSameSave = saves.has(`updated: ${readProperty(copy, "updated")}`) &&
    current.entries.every((entry) => entry.day > copy.day || inCopy.has(itemKey(entry)));
  const lastShared = copy.open.filter((item) => isDated(item) && wasHere(item))
    .map(({ day }) => day).sort().at(-1) ?? "";
  const hadOneSave = (day: string): boolean =>
    day < copy.day && [...saves].filter((line) => line.includes(day)).length === 1;
  const wasDeleted = (item: HandoffEntry): boolean =>
    isDated(item) &&
    (isSameSave || item.day < lastShared || item.day === lastShared && hadOneSave(item.day));

  const items = copy.open.filter((item) =>
    !here.has(itemKey(item)) && !wasHere(item) && !wasDeleted(item)
  );
  const ticks = copy.entries.filter(({ closed, kind }) => closed && kind !== "done");

  return {
    items,
    text: excerpt(copy, items.map(({ node }) => node)),
    // An item that was typed in again later is open, whatever an old copy says.
    ticked: statedDone(current.open.filter(({ day }) => day <= copy.day), ticks),
  };
}
