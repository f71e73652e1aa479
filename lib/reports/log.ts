import type { Context } from "../journal/context.ts";
import { unsavedWork, type Work } from "../journal/work.ts";
import { comparable } from "../notes/work/marks.ts";
import { newestFirst } from "../notes/work/read.ts";
import type { Paint } from "../platform/io.ts";
import { type Project, rootsOf, shownId } from "../projects/project.ts";
import type { View } from "../reader/view.ts";
import { dailyNotes } from "../search/activity.ts";
import { localDay } from "../text/dates.ts";
import { clip, count, oneLine } from "../text/format.ts";
import { handoffVersions } from "./handoff_versions.ts";

export interface WorkDay {
  /** As 2027-01-02. */
  day: string;
  done: string[];
  decisions: string[];
}

/** What a handoff and its history say was done and decided, from the day `since` on and newest first. */
function workLog(ctx: Context, project: Project, since: string): WorkDay[] {
  const days = new Map<string, WorkDay>();
  const seen = new Set<string>();
  for (const { handoff } of handoffVersions(ctx, project, since)) {
    for (const entry of handoff.entries) {
      const ticked = entry.kind !== "done" && entry.box === "done";
      const list = entry.kind === "decisions" ? "decisions" : "done";
      const day = ticked ? handoff.day : entry.day;
      const key = `${list} ${day} ${comparable(entry.text)}`;
      if (!(ticked || entry.kind === list) || day < since || seen.has(key)) continue;
      seen.add(key);
      if (!days.has(day)) days.set(day, { day, done: [], decisions: [] });
      days.get(day)![list].push(entry.text);
    }
  }
  return newestFirst([...days.values()]);
}

/** One thing that was done or decided, a session that left no handoff, or a daily note's gist. */
export interface LogLine {
  kind: "done" | "decision" | "unsaved" | "daily note";
  text: string;
  /** The project's id, or null for a daily note. */
  project: string | null;
  /** The handoff or the daily note, from the vault. Unsaved work has none. */
  path: string | null;
}

export interface LogDay {
  /** As 2027-01-02. */
  day: string;
  entries: LogLine[];
}

type DatedLine = LogLine & { day: string };

function fromHandoff(ctx: Context, project: Project, since: string): DatedLine[] {
  const path = project.handoff!;
  const days = workLog(ctx, project, since);
  return days.flatMap(({ day, done, decisions }) => {
    const lines = (kind: LogLine["kind"], texts: string[]): DatedLine[] =>
      texts.map((text) => ({
        day,
        kind,
        text,
        project: shownId(project),
        path,
      }));
    return [...lines("done", done), ...lines("decision", decisions)];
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
  const lines = [
    ...[...byHandoff.values()]
      .flatMap((project) => fromHandoff(ctx, project, localDay(since))),
    ...projects.flatMap((project) =>
      unsavedWork(ctx, project).filter(({ at }) => at >= since).map((work) =>
        fromUnsaved(project, work)
      )
    ),
    ...(view ? dailyNotes(view, range, narrow ? projects.flatMap(rootsOf) : undefined) : [])
      .map(({ day, path, gist }): DatedLine => (
        { day, kind: "daily note", text: gist, project: null, path }
      )),
  ];
  const days = new Map<string, LogLine[]>();
  for (const { day, ...line } of lines) (days.get(day) ?? days.set(day, []).get(day)!).push(line);
  return [...days].map(([day, entries]) => ({ day, entries }))
    .sort((a, b) => a.day < b.day ? 1 : -1);
}

const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

const LABELS = { done: "", decision: "Decided: ", unsaved: "No handoff: ", "daily note": "" };

export function formatLog(days: LogDay[], paint: Paint, pathOf: (path: string) => string): string {
  const line = ({ kind, text, project, path }: LogLine): string =>
    `  ${paint("cyan", project ?? pathOf(path!))}: ${LABELS[kind]}` +
    clip(oneLine(text), 400);
  return days.flatMap(({ day, entries }) => [
    paint("bold", `${day}, ${WEEKDAYS[new Date(day).getUTCDay()]}`),
    ...entries.map(line),
  ]).join("\n");
}
