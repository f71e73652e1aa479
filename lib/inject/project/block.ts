import { BLOCK_END, BLOCK_START, defuse } from "../../text/frames.ts";
import { clip } from "../../text/phrases.ts";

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
  /** What stands in for a long text. The note is then listed as well. */
  digest?: string;
}

export interface ProjectBlock {
  /** The lines under the opening one. */
  head: string[];
  entries: BlockNote[];
  /** Paragraphs after the notes, the first to go where there is no room. */
  tail: string[];
  /** Says where to find the notes that not even the list had room for. */
  overflow(count: number): string;
}

const READ = "READ these files before responding (use the Read tool):";

/** The block within `room`. What does not fit is listed, and what cannot be listed is counted. */
export function renderBlock(
  { head, entries, tail, overflow }: ProjectBlock,
  room: number,
  measure: (text: string) => number,
): string {
  const top = clip(head.join("\n"), Math.max(40, room / 12 | 0));
  const row = ({ listing, warning }: BlockNote): string =>
    `\n  - ${listing}${warning ? ` ${warning}` : ""}`;
  const section = ({ heading, warning }: BlockNote, text: string): string =>
    `\n\n--- ${heading} ---\n${warning ? `${warning}\n` : ""}${text}`;
  const frame = measure(`${BLOCK_START}\n${top}\n\n${READ}\n${BLOCK_END}`);
  const end = tail.map((paragraph) => `\n\n${paragraph}`).filter((paragraph) =>
    measure(paragraph) < room / 8
  ).join("");
  const rows = entries.reduce((sum, entry) => sum + measure(row(entry)), 0);
  const space = room - frame - measure(end);
  // A list of hundreds of children must not crowd out the project's own notes.
  const crowded = rows > space / 2;
  let free = crowded ? space / 2 : space - rows;
  const gain = (entry: BlockNote): number => crowded ? 0 : measure(row(entry));
  const cost = (entry: BlockNote): number => measure(section(entry, entry.text!)) - gain(entry);
  const allFit = entries.reduce((sum, entry) => sum + (entry.text ? cost(entry) : 0), 0) <= free;
  let body = "";
  const listed = entries.filter((entry) => {
    if (!entry.text) return true;
    const whole = allFit || !entry.digest;
    const text = section(entry, whole ? entry.text : entry.digest!);
    const price = whole ? cost(entry) : measure(text);
    if (price > free) return true;
    free -= price;
    body += text;
    return !whole;
  }).map(row);
  let list = listed.join("");
  let left = space - measure(body);
  if (measure(list) > left) {
    left -= measure(`\n  - ${overflow(listed.length)}`);
    const shown = listed.filter((line) => (left -= measure(line)) >= 0);
    list = `${shown.join("")}\n  - ${overflow(listed.length - shown.length)}`;
  }
  return `${BLOCK_START}\n${
    defuse(top + body + (list && `\n\n${READ}${list}`) + end)
  }\n${BLOCK_END}`;
}

/** The one line for a repeat match. A rewind can drop notes unseen, so it names them. */
export function renderRepeat(names: string, paths: string[]): string {
  let line = `Project context already given for ${clip(names, 80)}.`;
  const shown = paths.filter((_, index) =>
    paths.slice(0, index + 1).join(", ").length < 350 - line.length
  );
  if (shown.length) line += ` If it is not above, read: ${shown.join(", ")}`;
  if (shown.length < paths.length) line += ` (+${paths.length - shown.length} more)`;
  return defuse(line);
}
