// Measures how well real handoffs are understood: deno run -A scripts/evaluate_handoffs.ts FOLDER
// FOLDER holds NAME.md and NAME.json, with {"open": [...], "either": [...], "date": "2027-01-02"}.
// The numbers are the first lines, from 1, of the open items and of those that could go both ways.
// It prints only totals, unless --misses follows.
import { join } from "@std/path";
import { diffArrays } from "diff";
import { HandoffEditor } from "../lib/handoff/editor.ts";
import { digest } from "../lib/notes/digest.ts";
import { descendants } from "../lib/notes/work/outline.ts";
import { readHandoff } from "../lib/notes/work/read.ts";
import { localDay } from "../lib/text/dates.ts";
import { redact } from "../lib/text/secrets.ts";

interface Labels {
  open: number[];
  either: number[];
  date: string | null;
}

/** The default of `maxHandoffChars`, less the line that points to the file. */
const BRIEF_CHARS = 3950;
/** About the longest handoff that a project's block has whole, beside its main note. */
const BLOCK_CHARS = 7000;

const [folder = ".", option] = Deno.args;
const totals = new Map<string, { hits: number; all: number }>();

function tally(measure: string, hit: boolean, miss: string | false): void {
  const { hits, all } = totals.get(measure) ?? { hits: 0, all: 0 };
  totals.set(measure, { hits: hits + +hit, all: all + 1 });
  if (miss && option === "--misses") console.log(`${measure}: ${miss.slice(0, 130)}`);
}

const NEW_TEXT = "## What was done\n- Tried it\n\n## Next steps\nOn staging only:\n1. Try it again";

function bodyLines(text: string): string[] {
  const { lines, bodyStart } = readHandoff(text);
  return lines.slice(bodyStart).filter((line) => line.trim());
}

/** The lines that are not in `after`, if the others are there in their order. */
function missing(before: string[], after: string[]): string[] {
  return diffArrays(before, after).flatMap(({ removed, value }) => removed ? value : []);
}

/** Saves into the handoff on a later day, and saves the handoff itself into an empty file. */
function evaluateSaves(name: string, text: string): void {
  const editor = new HandoffEditor(text, "2100-01-01");
  const { open } = editor.handoff;
  editor.beginDay("2100-01-02");
  editor.add(NEW_TEXT);
  const saved = editor.finish({ updated: "2100-01-02" }).text;
  const history = new Set(editor.left.join("\n").split("\n"));
  const lost = missing(bodyLines(text), bodyLines(saved)).filter((line) => !history.has(line));
  tally(
    "files with a line rewritten, reordered or lost by a save",
    !!lost.length,
    lost.length > 0 && `${name} ${lost[0]}`,
  );
  const still = new Set(readHandoff(saved).open.map(({ id, day }) => id + day));
  for (const { id, day, text } of open) {
    tally(
      "items still open after it, with their date",
      still.has(id + day),
      !still.has(id + day) && `${name} ${text}`,
    );
  }

  const fresh = new HandoffEditor("# Handoff\n", "2100-01-01");
  fresh.add(text.replace(/\r\n?/g, "\n"));
  const unmarked = (text: string): string[] =>
    bodyLines(text).map((line) => line.replace(/ \((?:since|from) [\d-]{10}\)|\[ \] /g, ""));
  const changed = missing(unmarked(text), unmarked(fresh.text));
  tally(
    "files changed on their way in",
    !!changed.length,
    changed.length > 0 && `${name} ${changed[0]}`,
  );
  const masked = missing(text.split("\n"), redact(text).split("\n"));
  tally(
    "files that redaction changes",
    !!masked.length,
    masked.length > 0 && `${name} ${masked[0]}`,
  );
}

function evaluate(name: string, text: string, labels: Labels): void {
  const { lines, open, root, stated } = readHandoff(text);
  const where = (at: number): string => `${name}:${at + 1} ${lines[at]}`;
  const starts = new Set(open.map(({ node }) => node.start));
  const brief = text.length <= BRIEF_CHARS ? text : digest(text, BRIEF_CHARS);
  const wanted = labels.open.map((line) => line - 1);
  const isListed = (at: number): boolean =>
    open.some(({ node }) => node.start <= at && at < node.end);
  for (const at of wanted) {
    tally("open items listed, alone or within another", isListed(at), !isListed(at) && where(at));
    tally("open items listed as an item of their own", starts.has(at), false);
    const shown = brief.includes(lines[at]!.trim().slice(0, 60));
    tally("open items in the brief", shown, !shown && where(at));
    tally("open items in a project's block", shown || text.length <= BLOCK_CHARS, false);
  }
  // What is nested in a labelled item is part of it, and no entry of its own.
  const labelled = new Set([...wanted, ...labels.either.map((line) => line - 1)]);
  const nodes = descendants(root);
  const parts = new Set(
    nodes.filter(({ start }) => labelled.has(start))
      .flatMap((node) => [node, ...descendants(node)]),
  );
  for (const node of nodes) {
    const listed = starts.has(node.start);
    const wrong = listed && !parts.has(node);
    if (listed) tally("listed items that are not open work", wrong, wrong && where(node.start));
    const isEntry = node.type === "row" || node.type === "item" && node.parent?.type !== "item";
    if (!parts.has(node) && (isEntry || listed)) {
      tally("other entries that are listed", listed, false);
    }
  }
  const date = stated === undefined ? null : localDay(stated);
  tally("dates read rightly", date === labels.date, date !== labels.date && `${name} ${date}`);
}

for (const { name } of [...Deno.readDirSync(folder)].sort((a, b) => a.name < b.name ? -1 : 1)) {
  if (!name.endsWith(".md")) continue;
  const read = (name: string): string => Deno.readTextFileSync(join(folder, name));
  evaluate(name, read(name), JSON.parse(read(name.replace(/md$/, "json"))));
  evaluateSaves(name, read(name));
}
for (const [measure, { hits, all }] of totals) {
  console.log(`${(100 * hits / all).toFixed(1).padStart(5)}%  ${hits}/${all}  ${measure}`);
}
