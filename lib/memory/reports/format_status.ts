import type { Paint } from "../../platform/colour.ts";
import { clip, count, oneLine, span } from "../../text/phrases.ts";
import { width } from "../../text/width.ts";
import { localDay } from "../../vault/dates.ts";
import type { ProjectStatus } from "./status.ts";

export interface StatusLayout {
  now: number;
  columns: number;
  paint: Paint;
}

const SCREEN_LINES = 24;
const ID_COLUMNS = 24;

function clipToWidth(text: string, columns: number): string {
  let chars = columns;
  while (width(clip(text, chars)) > columns) chars--;
  return clip(text, chars);
}

function age({ handoffAt }: ProjectStatus, now: number): string {
  return handoffAt ? `handoff ${span(now - handoffAt)} ago` : "no handoff";
}

/** A project in full, with at most `most` entries of each list. */
function details(status: ProjectStatus, most: number, { now, paint }: StatusLayout): string[] {
  const { project: { id, name }, next, otherOpen, overdue, unsaved } = status;
  const list = (label: string, texts: string[]): string[] => [
    ...texts.slice(0, most).map((text) => `  ${label}: ${clip(oneLine(text), 200)}`),
    ...texts.length > most ? [paint("dim", `  ${label}: ${texts.length - most} more`)] : [],
  ];
  const sessions = unsaved.map(({ at, files, requests }) =>
    `${span(now - at)} ago, ${count(files.length, "file")} changed. ${requests[0] ?? ""}`
  );
  return [
    `${paint("bold", name)} (${id}), ${age(status, now)}`,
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

/** A line for each project that has something to say, and one for all the others. */
function table(statuses: ProjectStatus[], { now, columns, paint }: StatusLayout): string[] {
  const quiet = statuses.filter((status) => !status.handoffAt && !summary(status));
  const rows = statuses.filter((status) => !quiet.includes(status))
    .map((
      status,
    ) => [clipToWidth(status.project.id, ID_COLUMNS), age(status, now), summary(status)]);
  const [ids, ages] = [0, 1].map((at) => Math.max(0, ...rows.map((row) => width(row[at]!))));
  const pad = (text: string, size: number): string => text + " ".repeat(size - width(text) + 2);
  return [
    ...rows.map(([id, handoff, text]) =>
      (paint("bold", pad(id!, ids!)) + paint("dim", pad(handoff!, ages!)) +
        clipToWidth(text!, Math.max(20, columns - ids! - ages! - 4))).trimEnd()
    ),
    ...quiet.length ? [`Nothing open: ${quiet.map(({ project }) => project.id).join(", ")}`] : [],
    paint("dim", "`ctxhook status PROJECT` shows one in full."),
  ];
}

/** Projects that were `named` are shown in full, and all of them only if that fits one screen. */
export function formatStatuses(
  statuses: ProjectStatus[],
  named: boolean,
  layout: StatusLayout,
): string {
  const full = statuses.flatMap((status) => details(status, named ? 20 : 3, layout));
  return (named || full.length <= SCREEN_LINES ? full : table(statuses, layout)).join("\n");
}
