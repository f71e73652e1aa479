import { MAX_NOTE_BYTES, readNote } from "../notes/file.ts";
import type { VaultFormats } from "../notes/formats.ts";
import { remove } from "../platform/files.ts";
import { DAY } from "../text/format.ts";
import { storeCache } from "./cache_file.ts";
import { type Found, MAX_ROWS } from "./layout.ts";
import type { IndexOptions, Look } from "./open_index.ts";
import { formatsMark, Segment, SegmentFile, type Store } from "./segment.ts";
import { SegmentWriter } from "./segment_writer.ts";

/** The text in one segment. It bounds a build's memory; `prompt` is faster with fewer segments. */
const SEGMENT_WEIGHT = 16 << 20;
/** The text that one merge reads again, which bounds its time. */
const MERGE_WEIGHT = 6 << 20;

/** Roughly what a note costs to index, in bytes of text. */
function weigh(size: number): number {
  return Math.min(size, MAX_NOTE_BYTES) + 500;
}

/** A note to read, and the row that described it so far if that still holds. */
interface Job extends Found {
  from?: { segment: Segment; row: number };
}

/**
 * Adds segments for the changed notes, as far as the deadline allows, and returns how many notes
 * are left. Old segments are tidied only if every note was `listed`.
 */
export function update(
  segments: Segment[],
  changed: Found[],
  listed: boolean,
  store: Store,
  options: IndexOptions & Look & { formats: VaultFormats },
): number {
  const started = Date.now();
  // Sorting and writing a segment takes a fraction of the time that reading its notes took.
  const isLate = (): boolean => {
    const spent = Date.now() - started;
    return options.deadline() <= Math.min(spent / 5, 250) || spent > (options.readMs ?? Infinity);
  };
  const rank = ({ path, modified }: Found): number =>
    /inbox|task|handoff|_last-session|_context/i.test(path)
      ? 0
      : started - modified < 7 * DAY
      ? 1
      : 2;
  // With time for all, the order of the walk is kept, which makes later calls faster.
  const ranks = changed.map((file) => options.deadline() === Infinity ? 0 : rank(file));
  const queue: Job[] = [0, 1, 2].flatMap((each) => changed.filter((_, at) => ranks[at] === each))
    .concat(
      listed ? toMerge(segments, changed.reduce((sum, { size }) => sum + weigh(size), 0)) : [],
    );
  let at = 0;
  let saved = true;
  while (at < queue.length && !isLate()) {
    const writer = new SegmentWriter(store.version, options.settings.snippetChars, options.formats);
    let weight = 0;
    do {
      const file = queue[at++]!;
      const text = readNote({ real: `${options.vault}/${file.path}`, size: file.size });
      if (text !== undefined) writer.add(file, text);
      weight += weigh(file.size);
      options.progress?.(at, queue.length);
    } while (
      at < queue.length && weight < SEGMENT_WEIGHT && writer.files.length < MAX_ROWS && !isLate()
    );
    if (!writer.files.length) continue;
    const name = `${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}` +
      formatsMark(options.formats);
    const segment = new Segment(
      new SegmentFile(storeCache(store.folder && `${store.folder}/${name}`, writer.finish())),
    );
    saved &&= segment.file.cache.path !== "";
    segments.push(segment);
    segment.live.fill(1);
    for (const { from } of writer.files as Job[]) if (from) from.segment.live[from.row] = 0;
  }
  if (listed && saved) {
    for (const { live, file } of segments) {
      if (!live.includes(1)) remove(file.cache.path);
    }
  }
  return Math.max(0, changed.length - at);
}

/**
 * The notes to read again beside the changed ones: those of segments that are no larger than the
 * new one, or half dead. So segments stay few, and each note is read a logarithmic number of times.
 */
function toMerge(segments: Segment[], weight: number): Job[] {
  const merged: Job[][] = [];
  const sized = segments.map((segment) => {
    const { live, columns } = segment;
    let [count, size] = [0, 0];
    for (let row = 0; row < live.length; row++) {
      if (live[row]) count++, size += weigh(columns.size[row]!);
    }
    return { segment, size, sparse: count * 2 <= live.length };
  });
  for (const { segment, size, sparse } of sized.sort((a, b) => a.size - b.size)) {
    if (!sparse && (size > weight * 1.5 + 10_000 || size + weight > MERGE_WEIGHT)) continue;
    merged.push(
      [...segment.live].flatMap((live, row) =>
        live ? { ...segment.found(row), from: { segment, row } } : []
      ),
    );
    weight += size;
  }
  return merged.flat();
}
