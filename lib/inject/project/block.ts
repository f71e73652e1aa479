import { firstLines, fit, type Measure, type Render, share } from "../../text/budget.ts";
import { clip } from "../../text/format.ts";
import { BLOCK_END, BLOCK_START, escapeFrames } from "../../text/frames.ts";

/** One note, ready to be inlined or listed. */
export interface BlockNote {
  /** The line above its text. */
  heading: string;
  /** Its line under READ. */
  listing: string;
  /** Said with the note, whether it is inlined or listed. */
  warning?: string;
  /** Missing for a note that is only listed. */
  text?: string;
  /** Gives what stands in for the text where that does not fit. */
  digest?: Render;
  /** It is given as a digest even where it would fit. */
  isLong?: boolean;
  /** When it last changed, if that is known. */
  time?: number;
  /** It is not the project's own, so it gets only the room that those leave. */
  secondary?: boolean;
}

export interface ProjectBlock {
  /** The lines under the opening one. */
  head: string[];
  /** Short paragraphs that are newer than any note, and so come before them. */
  news: string[];
  notes: BlockNote[];
  /** Lists of further notes, each a title and its lines. */
  lists: string[][];
  /** Paragraphs after the notes, the first to go where there is no room. */
  tail: string[];
  /** Says where to find the notes that not even the list had room for. */
  overflow(count: number): string;
}

const READ = "READ these files before responding (use the Read tool):";
const READ_MORE = "Shortened above. Read the whole file only if you need more:";

/** A digest of fewer characters than this says less than the path alone. */
const SHORTEST_DIGEST = 250;

function section({ heading, warning }: BlockNote, text: string): string {
  return `--- ${heading} ---\n${warning ? `${warning}\n` : ""}${text}`;
}

function renderer(note: BlockNote): Render {
  return async (chars) => {
    const room = chars - section(note, "").length;
    if (note.text === undefined) return "";
    if (note.text.length <= room && !note.isLong) return section(note, note.text);
    const digest = room >= SHORTEST_DIGEST && await note.digest?.(room);
    return digest ? section(note, digest) : "";
  };
}

/** Each note's section, or "" for one that has no room. */
async function inline(notes: BlockNote[], room: number, measure: Measure): Promise<string[]> {
  const own = notes.filter(({ secondary }) => !secondary);
  const shared = await share(own.map(renderer), room, measure);
  const sections = new Map(own.map((note, at) => [note, shared[at]!]));
  room -= measure(shared.filter(Boolean).join("\n\n")) + 2;
  // An even share of very many notes holds none of them, so what is left goes out in order.
  for (const note of notes.filter((note) => !sections.get(note))) {
    const text = await fit(renderer(note), room - 2, measure);
    sections.set(note, text);
    if (text) room -= measure(text) + 2;
  }
  return notes.map((note) => sections.get(note)!);
}

/** The block within `room`. What does not fit is listed, and what cannot be listed is counted. */
export async function renderBlock(
  { head, news, notes, lists: further, tail, overflow }: ProjectBlock,
  room: number,
  measure: Measure,
): Promise<string> {
  const top = [clip(head.join("\n"), Math.max(40, room / 12 | 0)), ...news].join("\n\n");
  const more = (left: number): string => `  - and ${left} more`;
  const end = [
    ...further.map((lines) => firstLines(lines, room / 6, more, measure))
      .filter((lines) => lines.length > 1).map((lines) => lines.join("\n")),
    ...tail.filter((paragraph) => measure(paragraph) < room / 8),
  ];
  const row = ({ listing }: BlockNote): string => `  - ${listing}`;
  const warnedRow = (note: BlockNote): string => [row(note), note.warning ?? []].flat().join(" ");
  const space = room - measure([BLOCK_START, top, READ, READ_MORE, ...end, BLOCK_END].join("\n\n"));
  // A list of hundreds of children must not crowd out the project's own notes.
  const forRows = Math.min(space / 2, measure(notes.map(warnedRow).join("\n")) + 2);
  const sections = await inline(notes, Math.floor(space - forRows), measure);
  const body = sections.filter(Boolean);
  const isShortened = (note: BlockNote, at: number): boolean =>
    sections[at] !== "" && sections[at] !== section(note, note.text!);
  const shortened = notes.filter(isShortened).map(row);
  const unread = notes.filter((_, at) => !sections[at]).map(warnedRow);
  const rows = firstLines(
    [...shortened, ...unread],
    space - measure(body.join("\n\n")) - 2,
    (left) => `  - ${overflow(left)}`,
    measure,
  );
  const lists = [
    [READ_MORE, ...rows.slice(0, shortened.length)],
    [READ, ...rows.slice(shortened.length)],
  ].filter((lines) => lines.length > 1).map((lines) => lines.join("\n"));
  return `${BLOCK_START}\n${
    escapeFrames([top, ...body, ...lists, ...end].join("\n\n"))
  }\n${BLOCK_END}`;
}

/** The one line for a repeat match. A rewind can drop notes unseen, so it names them. */
export function renderRepeat(names: string, paths: string[]): string {
  const start = `Project context already given for ${clip(names, 80)}.`;
  if (!paths.length) return escapeFrames(start);
  const shown = firstLines(paths, 250, (left) => `${left} more`, (path) => path.length + 1);
  return escapeFrames(`${start} If it is not above, read: ${shown.join(", ")}`);
}
