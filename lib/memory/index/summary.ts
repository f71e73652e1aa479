import { statedStatus } from "../../projects/stated_status.ts";
import { dateLabel } from "../../vault/dates.ts";
import { isNavigation, plainLine } from "../../vault/lines.ts";
import type { Line, Note } from "../../vault/parse_note.ts";
import { parseTask } from "../../vault/tasks.ts";
import { runOn } from "../excerpt.ts";

/** A section under one of these says more than the note's opening does. */
const GIST = /^\W{0,4}(?:summary|tl;?dr|decision|lesson|takeaway|current state)s?\W{0,3}$/i;
const DONE = /\b(?:done|did|completed|accomplish\w*|wins|shipped|progress|worked on|log)\b/i;

const TEMPLATE_CODE = /^(?:\{\{|<%|`[$=]|<\/?[a-z])/;
const METADATA =
  /^\W{0,4}(?:tags?|type|up|parent|back(?: to)?|related|links?|source|author|url|aliases|modified|categor(?:y|ies)|topics?|nav(?:igation)?)\W{0,2}:/i;

/** Breadcrumbs, navigation, tags and bookkeeping, with which many notes open. */
function isBoilerplate(line: string, plain: string): boolean {
  if (TEMPLATE_CODE.test(plain) || METADATA.test(plain) || dateLabel(plain)) return true;
  // A template leaves empty links and fields behind, and labels that have only a link.
  return plain.endsWith("::") || plain.includes("[[]]") ||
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
    const text = task ? task.open !== ticked ? task.text : "" : plainLine(line);
    // A daily note's template explains each section in italics.
    if (ticked && /^([*_])[^*_]+\1$/.test(text)) continue;
    if (!text || isBoilerplate(task ? text : line, text)) continue;
    const wraps = lines[at + 1]?.type === "wrapped" && /^[\s>]*[a-z]/.test(lines[at + 1]!.text);
    parts.push({ text, item: !wraps && !(type === "wrapped" && /^[a-z]/.test(text)) });
    size += text.length;
  }
  return runOn(parts);
}

function section({ lines }: Note, title: RegExp, max: number, ticked = false): string {
  for (const [at, { type, text }] of lines.entries()) {
    const found = type === "heading" && title.test(text) && textFrom(lines, at + 1, max, ticked);
    if (found) return found;
  }
  return "";
}

/** A word or two, as in "Status: accepted", is no summary. */
function saysEnough(text: string): boolean {
  return /\S+ \S+ \S|[^\0-\u2fff]{6}/.test(text);
}

/** The note's own words on what it is or where it stands, or "" if it has none. */
export function summaryOf(note: Note, max: number): string {
  const stated = ["summary", "description"].map((key) => note.fields.get(key)?.join(", "))
    .find(Boolean);
  if (stated) return stated;
  const gist = section(note, GIST, max);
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
  return section(note, DONE, max, true) ||
    runOn(note.tasks.filter(({ done }) => done).map(({ text }) => ({ text, item: true })));
}
