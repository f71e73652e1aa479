import { isOpenKind } from "../notes/vocabulary.ts";
import { type HandoffEntry, TICK } from "../notes/work/entries.ts";
import { comparable, SINCE } from "../notes/work/marks.ts";
import type { Handoff } from "../notes/work/read.ts";
import { Failure } from "../platform/failure.ts";
import { clip, oneLine } from "../text/format.ts";
import { stem, words } from "../text/words.ts";

/** What makes an item itself: two subheadings may each have a "write tests". */
export function itemKey({ text, group }: Pick<HandoffEntry, "text" | "group">): string {
  return `${comparable(text.replace(TICK, ""))}\n${comparable(group)}`;
}

/** The open items that these entries clearly say are done. A mark of failure changes the text. */
export function statedDone(open: HandoffEntry[], entries: HandoffEntry[]): HandoffEntry[] {
  const isDone = ({ kind, box, text, details, closed }: HandoffEntry): boolean =>
    !details.length &&
    (box ? box === "done" : kind === "done" || closed && TICK.test(text));
  const done = new Set(entries.filter(isDone).map(itemKey));
  return open.filter((item) => !item.details.length && done.has(itemKey(item)));
}

/**
 * The stored entries that are written again with nothing missing, each with its new form. An
 * open item may gain a subheading or children that way, but never loses one.
 */
function writtenAgain(
  stored: HandoffEntry[],
  entries: HandoffEntry[],
): Map<HandoffEntry, HandoffEntry> {
  const byText = Map.groupBy(
    entries.filter(({ closed }) => !closed),
    ({ text }) => comparable(text),
  );
  const again = new Map<HandoffEntry, HandoffEntry>();
  for (const old of stored) {
    const found = byText.get(comparable(old.text))?.find((entry) => {
      const isOpen = isOpenKind(old.kind) && isOpenKind(entry.kind);
      const details = new Set(entry.details.map((line) => line.trim()));
      return (isOpen || old.kind === entry.kind) &&
        (itemKey(old) === itemKey(entry) || isOpen && !old.group) &&
        old.details.every((line) => !line.trim() || details.has(line.trim()));
    });
    if (found) again.set(old, found);
  }
  return again;
}

/** A new entry, and an open item that has most of the same words and stays open beside it. */
export interface Likeness {
  added: HandoffEntry;
  open: HandoffEntry;
}

function findAlike(open: HandoffEntry[], entries: HandoffEntry[]): Likeness[] {
  const wordsOf = ({ text }: HandoffEntry): Set<string> =>
    new Set(words(text.slice(0, 300)).map(stem));
  // This is only a hint, so a huge handoff need not pay for comparing everything.
  const candidates = open.slice(0, 1000).map((item) => ({ item, has: wordsOf(item) }));
  return entries.slice(0, 100).flatMap((added) => {
    const own = [...wordsOf(added)];
    const found = candidates.find(({ has }) => {
      const shared = own.filter((word) => has.has(word)).length;
      // One of the two often has a few more words, such as a deadline.
      const [fewer, more] = [Math.min(own.length, has.size), Math.max(own.length, has.size)];
      return shared > 0.7 * more || shared >= 4 && shared > 0.8 * fewer;
    });
    return found ? { added, open: found.item } : [];
  });
}

/** How the entries of a save bear on the stored ones. */
export interface Comparison {
  /** Each stored entry that is written again, with its new form. */
  again: Map<HandoffEntry, HandoffEntry>;
  /** The open items that it closes, and those that it leaves as they are. */
  done: HandoffEntry[];
  staying: HandoffEntry[];
  alike: Likeness[];
}

export function compareEntries(
  stored: HandoffEntry[],
  entries: HandoffEntry[],
  today: string,
): Comparison {
  const live = stored.filter(({ closed, kind, day }) =>
    !closed && (kind !== "done" || day === today)
  );
  const again = writtenAgain(live, entries);
  const open = live.filter((entry) => isOpenKind(entry.kind) && !again.has(entry));
  const done = statedDone(open, entries);
  const handled = new Set([...done, ...again.values()]);
  const staying = open.filter((item) => !handled.has(item));
  const added = entries.filter((entry) => !handled.has(entry) && entry.kind !== "decisions");
  return { again, done, staying, alike: findAlike(staying, added) };
}

/** The open items that an id, their words, or a part of their words may mean. */
export function itemsNamed(open: HandoffEntry[], name: string): HandoffEntry[] {
  const typed = comparable(oneLine(name.replace(SINCE, "").replace(/^\s*- \[.\] /, "")));
  // "12" must not close "Fix issue 112", nor "port" "Write the report".
  const hasPart = (text: string): boolean =>
    text.split(typed).some((before, at, parts) =>
      at + 1 < parts.length && !/[a-z\d]$/.test(before) && !/^[a-z\d]/.test(parts[at + 1]!)
    );
  const tests: ((item: HandoffEntry) => boolean)[] = [
    ({ id }) => id === typed,
    ({ text }) => comparable(text) === typed,
    ({ text }) => typed !== "" && hasPart(comparable(text)),
  ];
  return tests.map((test) => open.filter(test)).find(({ length }) => length) ?? [];
}

/**
 * The one open item that a name means. Throws otherwise. The error quotes no item, because the
 * caller may have no right to read them.
 */
export function findItem({ open }: Pick<Handoff, "open">, name: string): HandoffEntry {
  const found = itemsNamed(open, name);
  if (found.length === 1) return found[0]!;
  const failed = `Cannot resolve "${clip(oneLine(name), 80)}"`;
  const choices = found.slice(0, 5).map(({ id }) => id).join(", ");
  throw new Failure(
    found.length
      ? {
        code: "item-ambiguous",
        message: `${failed}: it is ambiguous between ${choices}.`,
        fix: "Give one id. `ctxhook handoff --show` lists the items.",
      }
      : {
        code: "item-unknown",
        message: `${failed}: no open item matches.`,
        fix: "`ctxhook handoff --show` lists them.",
      },
  );
}
