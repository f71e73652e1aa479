import { attempt, remove } from "../../platform/files.ts";
import { replacePrivate } from "../../platform/replace_file.ts";
import { MAX_NOTE_BYTES, readNote } from "../../vault/read_note.ts";
import type { Entry, Found } from "./entry.ts";
import { HEADER, MAX_ROWS } from "./layout.ts";
import type { Index, IndexOptions, Store } from "./open_index.ts";
import { openSegment, Segment } from "./segment.ts";
import { SegmentWriter } from "./segment_writer.ts";

/** The text in one segment. This bounds the memory of a build, and the time of a merge. */
const SEGMENT_WEIGHT = 6 << 20;

/** Roughly what a note costs to index, in bytes of text. */
function weigh(notes: { size: number }[]): number {
  return notes.reduce((sum, { size }) => sum + Math.min(size, MAX_NOTE_BYTES) + 500, 0);
}

/** Reads the changed notes into new segments, as far as the deadline allows, and tidies up. */
export function update(index: Index, changed: Found[], store: Store, options: IndexOptions): void {
  const started = Date.now();
  const listed = !index.partial;
  // Sorting and writing a segment takes a fraction of the time that reading its notes took.
  const isLate = (): boolean => {
    const spent = Date.now() - started;
    return options.deadline() <= Math.min(spent / 5, 250) || spent > (options.readMs ?? Infinity);
  };
  const rank = ({ path }: Found): number =>
    options.first?.(path) ? 2 : +/inbox|task|handoff|_last-session|_context/i.test(path);
  const queue: (Found & { id?: number })[] = changed.map((file) => ({ ...file, rank: rank(file) }))
    .sort((a, b) => b.rank - a.rank || b.modified - a.modified);
  if (listed) { for (const file of toMerge(index, weigh(changed))) queue.push(file); }
  let at = 0;
  let saved = true;
  while (at < queue.length && !isLate()) {
    const writer = new SegmentWriter(store.version, options.settings.snippetChars);
    let weight = 0;
    do {
      const file = queue[at++]!;
      const text = readNote({ real: `${index.vault}/${file.path}`, size: file.size });
      if (text !== undefined) writer.add(file, text);
      weight += weigh([file]);
      options.progress?.(at, queue.length);
    } while (
      at < queue.length && weight < SEGMENT_WEIGHT && writer.files.length < MAX_ROWS && !isLate()
    );
    if (!writer.files.length) continue;
    const segment = save(writer.finish(), store);
    saved &&= segment.file !== "";
    index.segments.push(segment);
    writer.files.forEach((file: Found & { id?: number }, row) => {
      const id = file.id ?? index.notes.length;
      const old = index.notes[id];
      if (old) (old.segment as Segment).live[old.row] = undefined;
      index.notes[id] = segment.adopt(row, id, file.size, file.modified);
    });
  }
  index.unread = Math.max(0, changed.length - at);
  index.partial ||= index.unread > 0;
  if (!listed || !saved) return;
  for (const { live, file } of index.segments) if (!live.some(Boolean)) remove(file);
}

/**
 * The notes to read again beside the changed ones: those of segments that are no larger than the
 * new one, or half dead. So segments stay few, and each note is read a logarithmic number of times.
 */
function toMerge({ segments }: Index, weight: number): Entry[] {
  const merged: Entry[][] = [];
  const sized = segments.map(({ live, paths }) => {
    const notes = live.filter((note) => note !== undefined);
    return { notes, size: weigh(notes), sparse: notes.length * 2 <= paths.length };
  });
  for (const { notes, size, sparse } of sized.sort((a, b) => a.size - b.size)) {
    if (!sparse && (size > weight * 1.5 + 10_000 || size + weight > SEGMENT_WEIGHT)) continue;
    merged.push(notes);
    weight += size;
  }
  return merged.flat();
}

/** Where the state folder cannot be written, the segment serves this call from memory. */
function save(words: Uint32Array, { folder, version }: Store): Segment {
  const file = `${folder}/${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}`;
  const stored = attempt(() => {
    replacePrivate(file, new Uint8Array(words.buffer));
    return openSegment(file, version);
  });
  const read = (start: number, count: number): Uint32Array => words.subarray(start, start + count);
  return stored ?? new Segment("", read(0, words[HEADER.head]!), read);
}
