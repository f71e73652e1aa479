import { dateLabel } from "../text/dates.ts";
import { clip, oneLine } from "../text/format.ts";
import { splitFrontmatter, type SplitNote } from "./frontmatter.ts";
import { allBlocks, type Block, readMarkdown } from "./markdown.ts";
import type { Line, Note } from "./note.ts";
import { parseTask } from "./tasks.ts";
import { isNavigation, plainLine, runOn, withoutLogseqCode } from "./text.ts";
import { namesDayLog, namesNextStep, namesStatus, namesSummary } from "./vocabulary.ts";
import { SINCE } from "./work/marks.ts";
import { readHandoff } from "./work/read.ts";

/** Where a note says that its project stands. Each is "" if the note does not say. */
export interface StatedStatus {
  status: string;
  next: string;
}

/** A test of a property's name, a label or a heading. */
type Names = (name: string) => boolean;

/** `Status: on track`, also in bold, in a list or quote, or as a Dataview field. */
const LABELLED = /^[\s>*_+-]*([^:：\n]{1,40}?)[*_\s]*[:：]{1,2}(?!\/\/)[*_\s]*(.*)$/;

function fromProperties({ fields }: SplitNote, kind: Names): string {
  return [...fields].filter(([key]) => kind(key)).flatMap(([, values]) => values)
    .join(", ");
}

function fromLabel(blocks: Block[], lines: string[], kind: Names): string {
  const all = allBlocks(blocks);
  for (const [at, { type, text }] of all.entries()) {
    if (type !== "paragraph" && type !== "row") continue;
    for (const line of (type === "row" ? text.replace(" | ", ": ") : text).split("\n")) {
      const [, label = "", value] = LABELLED.exec(line.slice(0, 1000)) ?? [];
      if (!kind(label) || type === "row" && all[at - 1]?.type === "table") continue;
      const list = all[at + 1];
      if (value) return value;
      if (list?.type === "list") return lines.slice(list.start, list.end).join("\n");
    }
  }
  return "";
}

function fromHeading(blocks: Block[], lines: string[], kind: Names): string {
  for (const [at, { type, text, level, end }] of blocks.entries()) {
    const [title = "", ...rest] = text.split(/[:：]/);
    if (type !== "heading" || !kind(title)) continue;
    const after = blocks.slice(at + 1).find((block) => block.level && block.level <= level);
    const section = [rest.join(":"), ...lines.slice(end, after?.start)]
      .filter((line) => /[^\s*_-]/.test(line));
    if (section.length) return section.join("\n").trim();
  }
  return "";
}

/** Reads a note's properties, labelled lines and headings. `blocks` are those of its body. */
export function statedStatus(note: SplitNote, blocks: Block[]): StatedStatus {
  const lines = note.body.split("\n");
  const read = (kind: Names): string => {
    const section = fromHeading(blocks, lines, kind);
    const property = fromProperties(note, kind);
    // A label far down is often about one task or meeting, so it counts only as a last resort.
    const label = fromLabel(property || section ? blocks.slice(0, 8) : blocks, lines, kind);
    const brief = [...new Set([property, label])].filter((text) => !section.includes(text));
    return [...brief, section].filter(Boolean).join("\n");
  };
  return { status: read(namesStatus), next: read(namesNextStep) };
}

const TEMPLATE_CODE = /^(?:\{\{|<%|`[$=]|<\/?[a-z])/;
const METADATA =
  /^\W{0,4}(?:tags?|type|up|parent|back(?: to)?|related|links?|source|author|url|aliases|modified|categor(?:y|ies)|topics?|nav(?:igation)?)\W{0,2}:/i;

/** Breadcrumbs, navigation, tags and bookkeeping, with which many notes open. */
function isBoilerplate(line: string, plain: string): boolean {
  if (TEMPLATE_CODE.test(plain) || METADATA.test(plain) || dateLabel(plain)) return true;
  // A template leaves empty links and fields behind, and labels that have only a link.
  return /::$|^[\w-]+:: |^SCHEDULED: </.test(plain) || plain.includes("[[]]") ||
    /^[^:]{1,30}: ?\[\[[^[\]]*\]\]$/.test(plain) || isNavigation(line);
}

/** The text of the section that starts at a line. The note's opening runs past empty sections. */
function textFrom(lines: Line[], from: number, max: number, ticked = false): string {
  const parts: { text: string; item: boolean }[] = [];
  let size = 0;
  for (let at = from; at < lines.length && size <= max; at++) {
    const { text: line, type } = lines[at]!;
    if (type === "heading" && (size || from)) break;
    if (type === "heading" || type === "code") continue;
    const task = parseTask(line);
    const text = task ? (ticked ? task.done : task.open) ? task.text : "" : plainLine(line);
    // A daily note's template explains each section in italics.
    if (ticked && /^([*_])[^*_]+\1$/.test(text)) continue;
    if (!text || isBoilerplate(task ? text : line, text)) continue;
    const wraps = lines[at + 1]?.type === "wrapped" && /^[\s>]*[a-z]/.test(lines[at + 1]!.text);
    parts.push({ text, item: !wraps && !(type === "wrapped" && /^[a-z]/.test(text)) });
    size += text.length;
  }
  return runOn(parts);
}

function section({ lines }: Note, title: Names, max: number, ticked = false): string {
  for (const [at, { type, text }] of lines.entries()) {
    const found = type === "heading" && title(text) && textFrom(lines, at + 1, max, ticked);
    if (found) return found;
  }
  return "";
}

/** A word or two, as in "Status: accepted", is no summary. */
export function saysEnough(text: string): boolean {
  return /\S+ \S+ \S|[^\0-\u2fff]{6}/.test(text);
}

/** The note's own words on what it is or where it stands, or "" if it has none. */
export function summaryOf(note: Note, max: number): string {
  const stated = ["summary", "description"].map((key) => note.fields.get(key)?.join(", "))
    .find(Boolean);
  if (stated) return stated;
  const gist = section(note, namesSummary, max);
  if (/ |.{12}/.test(gist)) return gist;
  const status = statedStatus(note, note.blocks).status.split("\n", 20)
    // A status of a word or two is shown beside the summary.
    .filter((line) => line !== note.fields.get("status")?.join(", ") || saysEnough(line))
    .map((text, number): Line => ({ text, number, type: "text" }));
  const standing = textFrom(status, 0, max);
  return saysEnough(standing) ? standing : textFrom(note.lines, 0, max);
}

/** A section on what was done, else the ticked tasks. */
export function doneIn(note: Note, max: number): string {
  return section(note, namesDayLog, max, true) ||
    runOn(note.tasks.filter(({ done }) => done).map(({ text }) => ({ text, item: true })));
}

/** Where a note or a handoff says that the work stands. Each text is one plain line. */
export interface Standing {
  status: string;
  next: string[];
  /** The open items that are not next steps. */
  otherOpen: string[];
}

/** A passage's lines as plain text, without its headings and finished tasks. */
function plainLines(passage: string): string[] {
  return passage.split("\n").flatMap((line, at, lines) => {
    // The row above a table's rule only names its columns.
    if (/^\s*\|[\s|:-]*-[\s|:-]*$/.test(lines[at + 1] ?? "")) return [];
    const task = parseTask(line);
    const text = task ? task.open && task.text : !/^\s*#/.test(line) && plainLine(line.trim());
    return text ? clip(oneLine(text), 300) : [];
  });
}

/** `day` dates the items that have no date of their own. */
export function standingOf(whole: string, day?: string): Standing {
  const text = withoutLogseqCode(whole);
  const note = splitFrontmatter(text);
  const stated = statedStatus(note, readMarkdown(note.body));
  const { open } = readHandoff(text, day);
  const texts = (isNext: boolean): string[] =>
    open.filter(({ kind }) => (kind === "next") === isNext).map(({ text: written, node }) => {
      const text =
        plainLine(node.type === "row" ? `|${written.replace(/^#?\d* \| /, "")}` : written) ||
        written;
      const [, label = "", value] = LABELLED.exec(text.slice(0, 1000)) ?? [];
      return namesNextStep(label) && value || text;
    });
  // A next step in a property or a table's row is in no list.
  const unlisted = plainLines(stated.next).map((step) => step.replace(SINCE, ""))
    .filter((step) =>
      ![...texts(true), ...texts(false), ...open.map(({ text }) => plainLine(text))].some((text) =>
        text.includes(step.replace(/^#?\d+, /, "").slice(0, 40))
      )
    );
  const isProse = unlisted.length === 1 || !texts(true).length;
  return {
    status: plainLines(stated.status)[0] ?? "",
    next: [...isProse ? unlisted : [], ...texts(true)],
    otherOpen: texts(false),
  };
}
