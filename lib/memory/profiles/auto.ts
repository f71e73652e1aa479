import type { Project } from "../../config/types.ts";
import type { History } from "../../session/checkpoint/history.ts";
import { DAY, HOUR, span } from "../../text/durations.ts";
import { count } from "../../text/phrases.ts";
import { CLOSED, PARKED, URGENT } from "../index/entry.ts";
import type { View } from "../view.ts";
import type { Choice } from "./meaning.ts";
import { isUrgentInbox, URGENT_DAYS } from "./urgency.ts";

const BREAK = 8 * HOUR;
const ACTIVE_PROJECTS = 3;
const REVIEW_DAYS = 30;

/** The profile that the sessions before and the vault call for. */
export function profileOfSurroundings(
  view: View,
  { died, lastActiveAt }: History,
  projects: () => Project[],
): Choice {
  if (died) return { profile: "incident", reason: "a session died" };
  const urgentLine = view.notes.where((flags) => flags & URGENT).find((note) =>
    isUrgentInbox(note) && view.ageOf(note) <= URGENT_DAYS
  );
  if (urgentLine) {
    return { profile: "incident", reason: `an urgent item is in the inbox: ${urgentLine.path}` };
  }
  const away = lastActiveAt === undefined ? 0 : view.now - lastActiveAt;
  if (away > BREAK) {
    return { profile: "handoff", reason: `${span(away)} since the last session`, lastActiveAt };
  }
  const today = new Date(view.now);
  const occasion = today.getDay() === 1 && (lastActiveAt ?? 0) < today.setHours(0, 0, 0, 0)
    ? "it is Monday's first session"
    : isReviewDue(view) && "a goals review is due";
  const updated = occasion ? updatedProjects(view, projects()) : 0;
  if (updated < ACTIVE_PROJECTS) return { profile: "default", reason: "no other signal holds" };
  const reason = `${count(updated, "project")} were updated within 48 hours, and ${occasion}`;
  return { profile: "planning", reason };
}

/** By a goal's review date, or where none has one, after a month in which no goal was touched. */
function isReviewDue({ notes, now, ageOf }: View): boolean {
  const goals = notes.where((flags, _, kind) => kind === "goal" && !(flags & (CLOSED | PARKED)));
  const dated = goals.filter(({ firstDue }) => firstDue);
  return dated.length
    ? dated.some(({ firstDue }) => firstDue <= now)
    : goals.length > 0 && goals.every((goal) => ageOf(goal) > REVIEW_DAYS);
}

/** A project is a mapping's folder, a folder with a `_context.md` or handoff, or a project note. */
function updatedProjects({ notes, now, timeOf }: View, projects: Project[]): number {
  const mapped = new Set(projects.map(({ folder }) => folder));
  const updated = new Set<string>();
  for (const note of notes.where((_, id) => now - timeOf(id) <= 2 * DAY)) {
    const parts = note.path.split("/");
    const isFolders = parts.pop()![0] === "_" &&
      (note.kind === "project" || note.kind === "handoff");
    if (!isFolders) { while (parts.length && !mapped.has(parts.join("/"))) parts.pop(); }
    if (!isFolders && note.kind === "project" && !parts.length) updated.add(note.path);
    else if (parts.length) updated.add(parts.join("/"));
  }
  return updated.size;
}
