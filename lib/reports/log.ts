import type { Context } from "../journal/context.ts";
import { unsavedWork, type Work } from "../journal/work.ts";
import { datedEntries, finishedOn } from "../notes/dated.ts";
import { DAILY, HAS_DATED, HISTORY } from "../notes/kinds.ts";
import { parseNote } from "../notes/note.ts";
import type { HandoffEntry } from "../notes/work/entries.ts";
import { comparable, SINCE } from "../notes/work/marks.ts";
import type { Paint } from "../platform/io.ts";
import { type Project, rootsOf, shownId } from "../projects/project.ts";
import type { View } from "../reader/view.ts";
import { dailyNotes } from "../search/activity.ts";
import type { DateRange } from "../text/date_phrase.ts";
import { localDay } from "../text/dates.ts";
import { clip, count, oneLine } from "../text/format.ts";
import { type HandoffVersion, handoffVersions } from "./handoff_versions.ts";

/** One thing that was done or decided, a session that left no handoff, or a note's entry. */
export interface LogLine {
  kind: "done" | "closed" | "decision" | "unsaved" | "daily note" | "note";
  text: string;
  /** The project's id, or null for a note. */
  project: string | null;
  /** The handoff or the note, from the vault. Unsaved work has none. */
  path: string | null;
}

export interface LogDay {
  /** As 2027-01-02. */
  day: string;
  entries: LogLine[];
}

type DatedLine = LogLine & { day: string };

/** What an entry of a handoff is in the log, if anything, and of which day. */
function logged(
  entry: HandoffEntry,
  { handoff, modified }: HandoffVersion,
): Pick<DatedLine, "kind" | "day"> | undefined {
  const [closedOn, ...resolved] = handoff.fields.get("closed")?.join(" ").split(" ") ?? [];
  const stated = finishedOn(entry.text);
  if (entry.kind === "decisions" && entry.box !== "done") {
    return { kind: "decision", day: entry.day };
  }
  if (entry.kind === "done") return { kind: "done", day: stated ?? entry.day };
  if (entry.box !== "done") {
    return resolved.includes(entry.id) ? { kind: "closed", day: closedOn! } : undefined;
  }
  // An item that a save has dated was open then, so it was ticked later.
  const later = SINCE.test(entry.node.text) && (modified ? localDay(modified) : closedOn);
  return { kind: "done", day: stated ?? (later || handoff.day) };
}

/** What a handoff and its history say was done, closed and decided, from the day `since` on. */
function fromHandoff(ctx: Context, project: Project, since: string): DatedLine[] {
  const lines = handoffVersions(ctx, project, since).flatMap((version) =>
    version.handoff.entries.flatMap((entry) => {
      const line = logged(entry, version);
      return line && line.day >= since
        ? { ...line, text: entry.text, project: shownId(project), path: project.handoff }
        : [];
    })
  );
  const isDecision = ({ kind }: DatedLine): number => +(kind === "decision");
  const same = Map.groupBy(
    lines,
    (line) => `${isDecision(line)} ${line.day} ${comparable(line.text)}`,
  );
  return [...same.values()].map((alike) => alike.find(({ kind }) => kind === "done") ?? alike[0]!)
    .sort((a, b) => isDecision(a) - isDecision(b));
}

/** The entries under dated headings, in these folders and notes or else anywhere. */
function fromHeadings(view: View, { from, to }: DateRange, roots?: string[]): DatedLine[] {
  const { notes } = view;
  const within = roots && new Set(notes.under(roots));
  return notes.where((flags, id, kind) =>
    flags & HAS_DATED && !(flags & (DAILY | HISTORY)) && kind !== "handoff" &&
    (!within || within.has(id))
  ).filter(({ modified }) => modified >= from).flatMap((note) => {
    const { path, modified } = note;
    // A date that was still to come when the note was written is a plan.
    return datedEntries(parseNote(path, view.open(note)?.read().text ?? ""))
      .filter(({ time }) => time >= from && time < to && localDay(time) <= localDay(modified))
      .map(({ time, text }): DatedLine => ({
        day: localDay(time),
        kind: "note",
        text,
        project: null,
        path,
      }));
  });
}

function fromUnsaved(project: Project, { at, requests, files }: Work): DatedLine {
  const changed = files.length ? `(${count(files.length, "file")} changed)` : "";
  const text = [clip(requests.slice(0, 3).join("; "), 300), changed].filter(Boolean).join(" ");
  return { day: localDay(at), kind: "unsaved", text, project: shownId(project), path: null };
}

/**
 * What was done and decided from `since` to today, newest day first. With `narrow`, only the daily
 * notes that are linked with the projects count.
 */
export function readLog(
  ctx: Context,
  view: View | undefined,
  projects: Project[],
  since: number,
  narrow: boolean,
): LogDay[] {
  const range = { from: since, to: new Date(ctx.now).setHours(24, 0, 0, 0) };
  // Two projects may share one handoff.
  const byHandoff = new Map(
    projects.filter(({ handoff }) => handoff).map((each) => [each.handoff, each]),
  );
  const roots = narrow ? projects.flatMap(rootsOf) : undefined;
  const lines = [
    ...[...byHandoff.values()]
      .flatMap((project) => fromHandoff(ctx, project, localDay(since))),
    ...projects.flatMap((project) =>
      unsavedWork(ctx, project).filter(({ at }) => at >= since).map((work) =>
        fromUnsaved(project, work)
      )
    ),
    ...(view ? dailyNotes(view, range, roots) : [])
      .map(({ day, path, gist }): DatedLine => (
        { day, kind: "daily note", text: gist, project: null, path }
      )),
    ...(view ? fromHeadings(view, range, roots) : []).filter(({ path }) => !byHandoff.has(path)),
  ];
  const days = new Map<string, LogLine[]>();
  for (const { day, ...line } of lines) (days.get(day) ?? days.set(day, []).get(day)!).push(line);
  return [...days].map(([day, entries]) => ({ day, entries }))
    .sort((a, b) => a.day < b.day ? 1 : -1);
}

const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

const LABELS = {
  done: "",
  note: "",
  closed: "Closed: ",
  decision: "Decided: ",
  unsaved: "No handoff: ",
  "daily note": "",
};

export function formatLog(days: LogDay[], paint: Paint, pathOf: (path: string) => string): string {
  const line = ({ kind, text, project, path }: LogLine): string =>
    `  ${paint("cyan", project ?? pathOf(path!))}: ${LABELS[kind]}` +
    clip(oneLine(text), 400);
  return days.flatMap(({ day, entries }) => [
    paint("bold", `${day}, ${WEEKDAYS[new Date(day).getUTCDay()]}`),
    ...entries.map(line),
  ]).join("\n");
}
