import { lastPart } from "../platform/paths.ts";
import { dateLabel, findDate, parseDate, parseFormatted } from "../text/dates.ts";
import type { VaultFormats } from "./formats.ts";
import {
  BLOCKED,
  CLOSED,
  DAILY,
  type Facts,
  FULL_COPY,
  HAS_TASKS,
  HIDDEN,
  HISTORY,
  INBOX,
  type NoteKind,
  ONLY_CREATED,
  PARKED,
  URGENT,
} from "./kinds.ts";
import { HISTORY_FOLDER, isParkedState } from "./names.ts";
import { isFinished, type Note } from "./note.ts";
import { parseTask, priorityNamed } from "./tasks.ts";
import { plainLine } from "./text.ts";

const KIND_NAMES: Partial<Record<NoteKind, string>> = {
  decision: "decision adr decisionlog decisionrecord",
  lesson: "lesson learning lessonslearned til retro retrospective",

  person: "person people contact relationship",
  incident: "incident postmortem outage bug problem",
  runbook: "runbook playbook sop troubleshooting recovery",
  goal: "goal okr objective roadmap",
  task: "task todo commitment backlog",
  handoff: "handoff handover",
};

const KIND_BY_NAME = new Map(
  Object.entries(KIND_NAMES).flatMap(([kind, names]) =>
    names.split(" ").flatMap((name) => [name, `${name}s`].map((key) => [key, kind] as const))
  ),
) as Map<string, NoteKind>;

/** Letters alone, so that `[[People]]`, `03 - People` and `👥 people` are the same. */
export function lettersOf(label: string): string {
  return label.toLowerCase().replace(/[^a-z]+/g, "");
}

/** By the frontmatter, else the tags, else the folders (as `lettersOf` gives them), else the name.
 * No note is a project by itself: the catalog says which are. */
export function kindOf({ fields, tags, name }: Note, folders: string[]): NoteKind {
  if (name.startsWith("_last-session")) return "handoff";

  const stated = ["memorytype", "type", "kind", "category", "categories"]
    .flatMap((key) => fields.get(key) ?? []);
  // `#task/atlas` files a note under tasks; `#type/task` makes it one.
  const named = [...stated, ...tags.map(lastPart)].map(lettersOf);
  const inName = /\b(?:runbook|playbook|postmortem|adr(?=.\d))\b/i.exec(name)?.[0] ?? name;
  const byName = KIND_BY_NAME.get(lettersOf(inName));
  return [...named, ...folders.toReversed()].map((label) => KIND_BY_NAME.get(label)).find(
    Boolean,
  ) ??
    (byName && !["person", "task"].includes(byName) ? byName : "note");
}

const URGENT_MARK = /\b(?:URGENT|CRITICAL|BLOCKER|ASAP|EMERGENCY|P0|SEV-?[01])\b|#urgent\b|🚨/;
const URGENT_OPENING =
  /\b(?:urgent(?:ly)?|asap|outage)\b|^\W{0,5}(?:critical|blocker|emergency)[:!\]]|\b(?:prod|production|site|server|api) is down\b/i;

/**
 * The line that makes an inbox note urgent; of several, an undated or the latest one. Lower-case
 * words count only at the note's start and in lists.
 */
export function urgentLineOf({ title, lines }: Note): string | undefined {
  const said = lines.filter(({ type }) => type !== "code").map(({ text }) => text);
  const urgentLines = [title, ...said].filter((text, at) => {
    const task = parseTask(text);
    const early = at < 3 || task || text.startsWith("- ");
    return task?.open !== false && !text.includes("~~") &&
      (URGENT_MARK.test(text) || early && URGENT_OPENING.test(text.slice(0, 300))) &&
      !/(?:\b(?:not|non|no longer|nothing|no)|n['’]t)[ -](?:\w+ )?urgent/i.test(text);
  });
  const dateOf = (text: string): number => parseDate(text) ?? Infinity;
  const line = urgentLines.length
    ? urgentLines.reduce((a, b) => dateOf(b) > dateOf(a) ? b : a)
    : undefined;
  return line && (parseTask(line)?.text ?? plainLine(line));
}

const DAILY_LABEL = /^(?:daily(?:notes?|logs?)?|dailies|journals?|diary)$/;

/** What kind of note this is, how pressing, and of when. */
export function factsOf(note: Note, formats?: VaultFormats): Facts {
  const { fields, name, tasks } = note;
  const field = (...keys: string[]): string[] => keys.flatMap((key) => fields.get(key) ?? []);
  const date = (...keys: string[]): number | undefined =>
    field(...keys).map(parseDate).find(Boolean);
  const isSet = (...keys: string[]): boolean =>
    field(...keys).some((v) => /^(?:true|yes)$/i.test(v));
  const folders = note.path.split("/").slice(0, -1).map(lettersOf);
  const isHistory = note.path.split("/").includes(HISTORY_FOLDER) &&
    !name.startsWith("_last-session");
  if (isHistory) return historyFacts(note);
  const kind = kindOf(note, folders);
  const status = note.states[0] ?? "";
  const type = lettersOf(field("type")[0] ?? "");
  const inbox = type === "inbox" || folders.includes("inbox") || lettersOf(name) === "inbox";
  const tags = note.tags.map(lastPart);
  const ticked = tasks.length > 0 && !tasks.some(({ open }) => open);
  const closed = isFinished(note) ||
    tags.includes("done") || tags.includes("resolved") ||
    !status && (date("completed") !== undefined || ticked && (inbox || kind === "task"));
  const open = closed ? [] : tasks.filter((task) => task.open);
  const own = [...field("priority", "severity"), ...tags].map(priorityNamed);
  const urgentLine = inbox ? urgentLineOf(note) : undefined;
  if (isSet("urgent") || urgentLine) own.push(3);
  const priority = closed ? 0 : open.reduce(
    (most, task) => Math.max(most, task.priority),
    own.reduce((most: number, each) => Math.max(most, each), 0),
  );
  const review = ["review", "next_review", "next-review", "next review", "review_date"];
  const dues = kind === "goal" ? [date(...review)] : [
    closed ? undefined : ownDue(note),
    ...open.map(({ due }) => due),
  ];
  const known = dues.filter((due) => due !== undefined).sort((a, b) => a - b);
  // An inbox that is a single file changes every day, so the date on its urgent line counts.
  const dated = (urgentLine && lettersOf(name) === "inbox" ? parseDate(urgentLine) : undefined) ??
    date("updated", "modified", "last updated", "last_updated", "time", "date") ??
    parseDate(name) ?? labelledDate(note);
  const hidden = note.private || status === "archived" || isSet("archived") ||
    type === "template" || tags.some((tag) => /^(?:template|archived?)$/.test(tag)) ||
    note.unfilled && /template/i.test(name);
  const blocked = status === "blocked" || tags.includes("blocked") || tags.includes("blocker") ||
    !status && field("blocked_by").length > 0 || open.some((task) => task.blocked);
  const day = dayByFormat(note.path, formats) ?? dayOfDailyNote(note);
  const created = date("created", "date created", "created_at");
  return {
    kind,
    priority,
    day: day ?? parseDate(name) ?? date("date") ?? labelledDate(note) ?? created ?? 0,
    stated: dated ?? day ?? created ?? 0,
    firstDue: known[0] ?? 0,
    lastDue: known.at(-1) ?? 0,
    flags: (hidden ? HIDDEN : 0) | (closed ? CLOSED : 0) |
      (isParkedState(status) || folders.includes("backlog") ? PARKED : 0) |
      (blocked && !closed ? BLOCKED : 0) | (inbox ? INBOX : 0) |
      (priority === 3 ? URGENT : 0) | (open.length ? HAS_TASKS : 0) |
      ((dated ?? day) === undefined ? ONLY_CREATED : 0) | (day ? DAILY : 0),
  };
}

/** What left a handoff is a record of its day, and none of it is open work. */
function historyFacts({ name, fields, private: isMarked }: Note): Facts {
  const day = parseDate(fields.get("date")?.[0] ?? "") ?? parseDate(name) ?? 0;
  const flags = HISTORY | (isMarked ? HIDDEN : 0) |
    (/^\d{4}-\d\d-\d\d-\d{6}-/.test(name) ? FULL_COPY : 0);
  return { kind: "note", flags, priority: 0, stated: day, day, firstDue: 0, lastDue: 0 };
}

/** The due date in a note's properties. */
export function ownDue({ fields }: Note): number | undefined {
  return ["due", "deadline", "due_date", "due date"].flatMap((key) => fields.get(key) ?? [])
    .map(parseDate).find(Boolean);
}

function labelledDate({ lines }: Note): number | undefined {
  return lines.slice(0, 3).map(({ text }) => parseDate(dateLabel(text)?.value ?? ""))
    .find(Boolean);
}

/** The day that the vault's settings for daily notes give to this path. */
function dayByFormat(path: string, formats?: VaultFormats): number | undefined {
  return formats?.dailyNotes.map(({ folder, format }) => {
    if (folder && !path.startsWith(`${folder}/`)) return undefined;
    // Old daily notes are often moved into subfolders.
    const name = path.slice(0, -3).split("/").slice(-format.split("/").length).join("/");
    return parseFormatted(name, format);
  }).find(Boolean);
}

/** A daily note is named for its day and little else, or says that it is one. */
function dayOfDailyNote({ path, name, fields, tags }: Note): number | undefined {
  const spelled = /^\d\d$/.test(name)
    ? path.slice(-13, -3)
    : name.replace(/^(\d{4})_?(\d\d)_?(\d\d)(?!\d)/, "$1-$2-$3");
  const named = findDate(spelled);
  const rest = named && lettersOf(spelled.replace(named.words, ""));
  const isNamed = named && /^(?:[a-z]{3,6}day|mon|tue|wed|thu|fri|sat|sun)?$/.test(rest!) &&
    !/[^\0-\u2fff]{4}/.test(spelled.replace(named.words, ""));
  const labels = [
    ...fields.get("type") ?? [],
    ...tags,
    ...path.split("/").slice(0, -1),
    rest ?? "",
  ];
  if (!isNamed && !labels.some((label) => DAILY_LABEL.test(lettersOf(label)))) return undefined;
  return named?.time ?? parseDate(fields.get("date")?.[0] ?? "");
}
