import { parseDate } from "../vault/dates.ts";
import type { Block, Heading } from "./blocks.ts";
import { readTitle, withoutDate } from "./headings.ts";
import { DATE_LABEL, FROM, SINCE } from "./note.ts";

/** The blocks from `start` up to `end` are one session's. */
interface Run {
  start: number;
  end: number;
  level: number;
  time?: number;
  number?: number;
}

const EARLIER =
  /^\W*(?:(?:previous|earlier|older|past|prior) (?:session|handoff)|archive|(?:session )?history)/i;

function isKnown(block: Block): block is Heading {
  return block.type === "heading" && readTitle(block.title) !== undefined;
}

/** The time of the session that a heading begins: in its title, or on a `Date:` line below. */
export function sessionTime(blocks: Block[], at: number): number | undefined {
  const below = blocks[at + 1];
  const label = below?.type === "heading"
    ? undefined
    : below?.lines.find((l) => DATE_LABEL.test(l));
  const text = `${(blocks[at] as Heading).title.slice(0, 200)} ${label ?? ""}`;
  return /\d{4}/.test(text) ? parseDate(text) : undefined;
}

/** "API (updated 2026-12-28)" and "Release 2027-03-01" stand side by side; neither replaces the other. */
function isDatedTopic(title: string, rest: string): boolean {
  return rest !== title && /^\W*[a-z]/i.test(rest) &&
    /^\W*\w+/.exec(title)?.[0] === /^\W*\w+/.exec(rest)?.[0] &&
    !/ses+i[oó]n|hand-?off|sitzung|^\W*(?:update|log|notes?|status|progress|day|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?)\b/i
      .test(rest);
}

/** Every heading that could begin a session, because our sections follow it. */
function findRuns(blocks: Block[]): Run[] {
  const runs: Run[] = [];
  const headings = blocks.flatMap((block, at) =>
    block.type === "heading" ? [{ ...block, at, known: isKnown(block) }] : []
  );
  headings.forEach(({ title, level, at, known }, index) => {
    if (known || FROM.test(title)) return;
    const rest = withoutDate(title.slice(0, 200));
    const time = sessionTime(blocks, at);
    const number = rest.match(/\b(?:session|handoff) #?(\d+)/i)?.[1];
    if (time === undefined && !number && !EARLIER.test(title)) return;
    if (!number && isDatedTopic(title, rest)) return;
    // Some files put a session's sections on the level of its own heading.
    const flat = headings[index + 1]?.level === level && /session|handoff|^[^a-z]*$/i.test(rest);
    let [next, sections] = [index + 1, 0];
    for (let inner; (inner = headings[next]); next++) {
      const sibling = flat && inner.level === level &&
        (inner.known || !/session|handoff|\d{4}/i.test(inner.title) && !EARLIER.test(inner.title));
      if (inner.level <= level && !sibling) break;
      if (inner.known) sections++;
    }
    const end = headings[next]?.at ?? blocks.length;
    if (sections) runs.push({ start: at, end, level, time, number: number ? +number : undefined });
  });
  return runs;
}

/**
 * Leaves out the older sessions of a file that holds several, newest first or last. Where the
 * order is in doubt they all stay, since an item too many is better than one lost. `stated` is
 * the date that the file gives itself.
 */
export function newestSession(blocks: Block[], stated: number | undefined): Block[] {
  const found = findRuns(blocks);
  if (!found.length) return blocks;
  const firstKnown = blocks.findIndex(isKnown);
  const levels = [1, 2, 3, 4, 5, 6, 7].map((level) => found.filter((run) => run.level === level));
  const runs = levels.find(({ length }) => length > 1) ?? found.slice(-1);
  const own = firstKnown < runs[0]!.start && stated ? new Date(stated).setHours(0, 0, 0, 0) : 0;
  const latest = runs.reduce((most, { time }) => Math.max(most, time ?? 0), own);
  const current = runs.filter(({ time }) => (time ?? latest) === latest);
  const highest = current.reduce((most, { number }) => Math.max(most, number ?? 0), 0);
  const kept = new Set(current.filter(({ number }) => (number ?? highest) === highest));
  const older = [
    ...runs.filter((run) => !kept.has(run)),
    ...found.filter(({ start }) =>
      start > firstKnown && EARLIER.test((blocks[start] as Heading).title)
    ),
  ];
  const dropped = new Uint8Array(blocks.length);
  for (const { start, end } of older) {
    // What ctxhook carried forward stays open, even if a later session was written around it.
    const carried = blocks.slice(start, end).some((b) => b.type === "item" && SINCE.test(b.text));
    if (!carried) dropped.fill(1, start, end);
  }
  return blocks.filter((_, at) => !dropped[at]);
}
