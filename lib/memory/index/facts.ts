import { parseDate } from "../../vault/dates.ts";
import { isPrivate } from "../../vault/frontmatter.ts";
import { DATE_LABEL, plainLine } from "../../vault/lines.ts";
import type { Note } from "../../vault/parse_note.ts";
import { parseTask, priorityNamed } from "../../vault/tasks.ts";
import * as entry from "./entry.ts";

const KIND_NAMES: Partial<Record<entry.Kind, string>> = {
  decision: "decision adr decisionlog decisionrecord",
  lesson: "lesson learning lessonslearned til retro retrospective",
  project: "project",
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
) as Map<string, entry.Kind>;

/** Letters alone, so that `[[People]]`, `03 - People` and `👥 people` are the same. */
function bare(label: string): string {
  return label.toLowerCase().replace(/[^a-z]+/g, "");
}

function kindOf({ fields, tags, name }: Note, folders: string[]): entry.Kind {
  if (name.startsWith("_last-session")) return "handoff";
  if (name === "_context") return "project";
  const stated = ["memorytype", "type", "kind", "category", "categories"]
    .flatMap((key) => fields.get(key) ?? []);
  // `#project/atlas` files a note under a project; `#type/project` makes it one.
  const named = [...stated, ...tags.map((tag) => tag.slice(tag.lastIndexOf("/") + 1))].map(bare);
  // Only `Projects/Atlas.md` and `Projects/Atlas/Atlas.md` are projects, not all notes below.
  const isMain = bare(name) === folders.at(-1) || /^(?:index|readme|overview)$/i.test(name);
  const around = folders.filter((folder, at) =>
    KIND_BY_NAME.get(folder) !== "project" || folders.length - at <= (isMain ? 2 : 1)
  );
  const inName = /\b(?:runbook|playbook|postmortem|adr(?=.\d))\b/i.exec(name)?.[0] ?? name;
  const byName = KIND_BY_NAME.get(bare(inName));
  return [...named, ...around.reverse()].map((label) => KIND_BY_NAME.get(label)).find(Boolean) ??
    (byName && !["project", "person", "task"].includes(byName) ? byName : "note");
}

const CLOSED =
  /^(?:done|complete|closed|resolved|fixed|cancel|finished|superseded|deprecated|rejected|dropped|abandoned|shipped|achieved|processed|wontfix|obsolete)/;
const PARKED = /^(?:paused|onhold|someday|backlog|inactive|deferred|idea)/;
const ALARM = /\b(?:URGENT|CRITICAL|BLOCKER|ASAP|EMERGENCY|P0|SEV-?[01])\b|#urgent\b|🚨/;
const OPENING_ALARM =
  /\b(?:urgent(?:ly)?|asap|outage)\b|^\W{0,5}(?:critical|blocker|emergency)[:!\]]|\b(?:prod|production|site|server|api) is down\b/i;

/** The line that makes an inbox note urgent. Lower-case words count only at its start. */
export function alarmOf({ title, lines }: Note): string | undefined {
  const said = lines.filter(({ text, code }) => !code && text.trim()).map(({ text }) => text);
  const line = [title, ...said].find((text, at) => {
    const task = parseTask(text);
    const early = at < 3 || task || text.startsWith("- ");
    return task?.open !== false && !text.includes("~~") &&
      (ALARM.test(text) || early && OPENING_ALARM.test(text.slice(0, 300))) &&
      !/(?:\b(?:not|non|no longer|nothing|no)|n['’]t)[ -](?:\w+ )?urgent/i.test(text);
  });
  return line && (parseTask(line)?.text ?? plainLine(line));
}

function isTemplate({ name, fields, lines }: Note): boolean {
  return /template/i.test(name) &&
    [...[...fields.values()].flat(), ...lines.map(({ text, code }) => code ? "" : text)]
      .some((text) => /\{\{|<%/.test(text));
}

/** What kind of note this is, how pressing, and of when. */
export function factsOf(note: Note): entry.Facts {
  const { fields, name, tasks } = note;
  const field = (...keys: string[]): string[] => keys.flatMap((key) => fields.get(key) ?? []);
  const date = (...keys: string[]): number | undefined =>
    field(...keys).map(parseDate).find(Boolean);
  const isSet = (...keys: string[]): boolean =>
    field(...keys).some((v) => /^(?:true|yes)$/i.test(v));
  const folders = note.path.split("/").slice(0, -1).map(bare);
  const kind = kindOf(note, folders);
  const status = bare(field("status", "state")[0] ?? "");
  const type = bare(field("type")[0] ?? "");
  const inbox = type === "inbox" || folders.includes("inbox") || bare(name) === "inbox";
  // A tag on a task's line is the task's, and ends with it.
  const taskText = tasks.map(({ text }) => text).join("\n").toLowerCase();
  const tags = note.tags.slice(0, 100).filter((tag) => !taskText.includes(`#${tag}`))
    .map((tag) => tag.slice(tag.lastIndexOf("/") + 1));
  const ticked = tasks.length > 0 && !tasks.some(({ open }) => open);
  const closed = CLOSED.test(status) || isSet("done", "completed", "resolved") ||
    tags.includes("done") || tags.includes("resolved") ||
    !status && (date("completed") !== undefined || ticked && (inbox || kind === "task"));
  const open = closed ? [] : tasks.filter((task) => task.open);
  const own = [...field("priority", "severity"), ...tags].map(priorityNamed);
  if (isSet("urgent") || inbox && alarmOf(note) !== undefined) own.push(3);
  const priority = closed ? 0 : open.reduce(
    (most, task) => Math.max(most, task.priority),
    own.reduce((most: number, each) => Math.max(most, each), 0),
  );
  const review = ["review", "next_review", "next-review", "next review", "review_date"];
  const dues = kind === "goal" ? [date(...review)] : [
    closed ? undefined : date("due", "deadline", "due_date", "due date"),
    ...open.map(({ due }) => due),
  ];
  const known = dues.filter((due) => due !== undefined).sort((a, b) => a - b);
  const dated = date("updated", "modified", "last updated", "last_updated", "time", "date") ??
    parseDate(name) ?? labelledDate(note);
  const hidden = isPrivate(fields) || status === "archived" || isSet("archived") ||
    type === "template" || tags.includes("template") || tags.includes("archived") ||
    isTemplate(note);
  const blocked = status === "blocked" || tags.includes("blocked") || tags.includes("blocker") ||
    !status && field("blocked_by").length > 0 || open.some((task) => task.blocked);
  return {
    kind,
    priority,
    stated: dated ?? date("created", "date created", "created_at") ?? 0,
    firstDue: known[0] ?? 0,
    lastDue: known.at(-1) ?? 0,
    flags: (hidden ? entry.HIDDEN : 0) | (closed ? entry.CLOSED : 0) |
      (PARKED.test(status) || folders.includes("backlog") ? entry.PARKED : 0) |
      (blocked && !closed ? entry.BLOCKED : 0) | (inbox ? entry.INBOX : 0) |
      (priority === 3 ? entry.URGENT : 0) | (open.length ? entry.HAS_TASKS : 0) |
      (dated === undefined ? entry.ONLY_CREATED : 0),
  };
}

function labelledDate({ lines }: Note): number | undefined {
  return lines.slice(0, 4).map(({ text }) => parseDate(DATE_LABEL.exec(text)?.[1] ?? ""))
    .find(Boolean);
}
