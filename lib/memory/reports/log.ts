import type { Project } from "../../config/types.ts";
import { workLog } from "../../handoff/work_log.ts";
import type { Paint } from "../../platform/colour.ts";
import type { Policy } from "../../privacy/policy.ts";
import type { UnsavedWork } from "../../session/unsaved_work.ts";
import { clip, count } from "../../text/phrases.ts";
import { oneLine } from "../../text/printable.ts";
import { localDay } from "../../vault/dates.ts";
import { dailyNotes } from "../activity.ts";
import { rootsOf } from "../scope.ts";
import type { View } from "../view.ts";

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

function fromHandoff(vault: string, policy: Policy, project: Project, since: string): DatedLine[] {
  const path = project.handoff!;
  const days = workLog(vault, path, since, (file, text) => policy.mayShowNote(file, text));
  return days.flatMap(({ day, done, decisions }) => {
    const lines = (kind: LogLine["kind"], texts: string[]): DatedLine[] =>
      texts.map((text) => ({
        day,
        kind,
        text: policy.clean(text, path),
        project: project.id,
        path,
      }));
    return [...lines("done", done), ...lines("decision", decisions)];
  });
}

function fromUnsaved({ id }: Project, { at, requests, files }: UnsavedWork): DatedLine {
  const changed = files.length ? `(${count(files.length, "file")} changed)` : "";
  const text = [clip(requests.slice(0, 3).join("; "), 300), changed].filter(Boolean).join(" ");
  return { day: localDay(at), kind: "unsaved", text, project: id, path: null };
}

/**
 * What was done and decided from `since` to today, newest day first. With `narrow`, only the daily
 * notes that are linked with the projects count.
 */
export function readLog(
  view: View,
  projects: Project[],
  since: number,
  narrow: boolean,
  unsaved: (project: Project) => UnsavedWork[],
): LogDay[] {
  const range = { from: since, to: new Date(view.now).setHours(24, 0, 0, 0) };
  // Two projects may share one handoff.
  const byHandoff = new Map(
    projects.filter(({ handoff }) => handoff).map((each) => [each.handoff, each]),
  );
  const lines = [
    ...[...byHandoff.values()]
      .flatMap((project) => fromHandoff(view.vault, view.policy, project, localDay(since))),
    ...projects.flatMap((project) =>
      unsaved(project).filter(({ at }) => at >= since).map((work) => fromUnsaved(project, work))
    ),
    ...dailyNotes(view, range, narrow ? projects.flatMap(rootsOf) : undefined)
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
