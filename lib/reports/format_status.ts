import type { Paint } from "../platform/io.ts";
import { shownId } from "../projects/project.ts";
import { firstLines } from "../text/budget.ts";
import { localDay } from "../text/dates.ts";
import { clip, count, oneLine, printable, span } from "../text/format.ts";
import { padToWidth, width } from "../text/width.ts";
import type { ProjectStatus } from "./status.ts";

export interface StatusLayout {
  now: number;
  columns: number;
  rows: number;
  paint: Paint;
}

/** Longer than this, the full form is harder to take in than the table. */
const FULL_LINES = 24;
const ID_COLUMNS = 32;

function clipToWidth(text: string, columns: number): string {
  let chars = columns;
  while (width(clip(text, chars)) > columns) chars--;
  return clip(text, chars);
}

/** The lines that these take on a screen, where the long ones wrap. */
function height(lines: string[], columns: number): number {
  return lines.reduce((sum, line) => sum + Math.ceil(width(printable(line)) / columns), 0);
}

function age({ handoffAt }: ProjectStatus, now: number): string {
  return handoffAt ? `handoff ${span(now - handoffAt)} ago` : "no handoff";
}

/** A project in full, with at most `most` entries of each list. */
function details(status: ProjectStatus, most: number, { now, paint }: StatusLayout): string[] {
  const { project, next, otherOpen, overdue, unsaved } = status;
  const list = (label: string, texts: string[]): string[] => [
    ...texts.slice(0, most).map((text) => `  ${label}: ${clip(oneLine(text), 200)}`),
    ...texts.length > most ? [paint("dim", `  ${label}: ${texts.length - most} more`)] : [],
  ];
  const sessions = unsaved.map(({ at, files, requests }) =>
    `${span(now - at)} ago, ${count(files.length, "file")} changed. ${requests[0] ?? ""}`
  );
  return [
    `${paint("bold", project.name)} (${shownId(project)}), ${age(status, now)}`,
    ...list("Status", status.status ? [status.status] : []),
    ...list("Next", next),
    ...list("Open", otherOpen),
    ...list("Overdue", overdue.map(({ text, due }) => `since ${localDay(due)}, ${text}`)),
    ...list("Unsaved work", sessions),
  ];
}

function summary({ status, next, otherOpen, overdue, unsaved }: ProjectStatus): string {
  const open = [...next, ...otherOpen];
  const counts = [
    overdue.length && `${overdue.length} overdue`,
    unsaved.length && "unsaved work",
    open.length > 1 && `${open.length} open`,
  ].filter(Boolean).join(", ");
  const first = open[0] ? `Next: ${open[0]}` : status;
  return oneLine([counts, first].filter(Boolean).join(". "));
}

function tableRows(statuses: ProjectStatus[], { now, columns, paint }: StatusLayout): string[] {
  const idColumns = Math.min(ID_COLUMNS, Math.floor(columns / 3));
  const rows = statuses.map((
    status,
  ) => [clipToWidth(status.project.id, idColumns), age(status, now), summary(status)]);
  const [ids, ages] = [0, 1].map((at) => Math.max(0, ...rows.map((row) => width(row[at]!))));
  const pad = (text: string, size: number): string => padToWidth(text, size + 2);
  return rows.map(([id, handoff, text]) =>
    (paint("bold", pad(id!, ids!)) + paint("dim", pad(handoff!, ages!)) +
      clipToWidth(text!, Math.max(20, columns - ids! - ages! - 4))).trimEnd()
  );
}

/** A line for each project that has something to say, as far as the screen goes. One line names some of the rest. */
function table(statuses: ProjectStatus[], layout: StatusLayout): string[] {
  const { columns, rows, paint } = layout;
  const isQuiet = (status: ProjectStatus): boolean => !status.handoffAt && !summary(status);
  const [quiet, busy] = [statuses.filter(isQuiet), statuses.filter((each) => !isQuiet(each))];
  const named = (label: string, list: ProjectStatus[]): string[] =>
    list.length
      ? [
        `${label}: ${
          firstLines(
            list.map(({ project }) => project.id),
            columns - label.length - 2,
            (left) => `and ${left} more`,
            (id) => width(id) + 2,
          ).join(", ")
        }`,
      ]
      : [];
  const footer = (shown: number): string[] => [
    ...named("Less recent", busy.slice(shown)),
    ...named("Nothing open", quiet),
    paint("dim", "`ctxhook status PROJECT` shows one in full."),
  ];
  let shown = Math.min(busy.length, rows);
  while (shown > rows / 2 && shown + height(footer(shown), columns) > rows) shown--;
  return [...tableRows(busy.slice(0, shown), layout), ...footer(shown)];
}

/** Projects that were `named` are shown in full, and all of them only if that fits one screen. */
export function formatStatuses(
  statuses: ProjectStatus[],
  named: boolean,
  layout: StatusLayout,
): string {
  const full = statuses.flatMap((status) => details(status, named ? 20 : 3, layout));
  const fits = height(full, layout.columns) <= Math.min(FULL_LINES, layout.rows);
  return (named || fits ? full : table(statuses, layout)).join("\n");
}
