import type { Profile } from "../config/fields.ts";
import { STOP_WORDS } from "../index/terms.ts";
import type { History } from "../journal/work.ts";
import { CLOSED, PARKED, URGENT } from "../notes/kinds.ts";
import type { Project } from "../projects/project.ts";
import type { View } from "../reader/view.ts";
import { count, DAY, HOUR, span } from "../text/format.ts";
import type { Query } from "./query.ts";
import { isUrgentInbox, URGENT_DAYS } from "./sections.ts";

export interface Choice {
  profile: Profile;
  /** The signal that decided. */
  reason: string;
  /** When the last session was active, if that decided. */
  lastActiveAt?: number;
}

const MEANINGS: [Profile, string, RegExp][] = [
  [
    "incident",
    "a failure",
    /\b(?:incidents?|outages?|errors?|fail(?:s|ed|ing|ures?)?|crash(?:e[sd]|ing)?|broken?|bugs?|(?:is|are|was|went|going) down|not working|went wrong|urgent|emergency|sev-?[012]|roll ?back|hotfix|exceptions?|regression|(?:prod(?:uction)?|live|server|site|customer-facing) (?:issue|problem|trouble|alert)s?|(?:issue|problem|trouble)s? (?:in|on|with) prod(?:uction)?|post-?mortem)\b/,
  ],
  [
    "handoff",
    "resuming",
    /\b(?:hand-?offs?|handover|resum(?:e|ing)|continue|pick(?:ing)? (?:\w+ )?up|le(?:ft|ave) off|where (?:was i|were we)|what (?:was i|were we) (?:doing|working)|(?:last|previous) session|catch (?:me )?up)\b/,
  ],
  [
    "planning",
    "plans",
    /\b(?:plan(?:s|ning)?|roadmaps?|goals?|okrs?|strategy|priorit(?:ies|i[sz]e)|milestones?|next (?:week|month|quarter|sprint))\b/,
  ],
];

/** The profile that a query asks for by its own meaning. It goes before the surroundings. */
export function profileOfQuery(query: string): Choice | undefined {
  const found = MEANINGS.find(([, , pattern]) => pattern.test(query.toLowerCase()));
  return found && { profile: found[0], reason: `the query is about ${found[1]}` };
}

/** The stems of a query that asks for a profile and names no subject. */
const PROFILE_WORDS: Partial<Record<Profile, RegExp>> = {
  incident: /^(?:urgent|emerg|break|fail|wrong|went|work|right|prod|product|issu|problem|troubl)$/,
  handoff:
    /^(?:hand|off|handoff|handov|resum|continu|pick|left|leav|work|session|previous|catch|time)$/,
  planning: /^(?:plan|prioriti?[sz]?|next|week|month|quarter|sprint|ahead)$/,
};

/** Whether the query only asks for this profile, as "where did we leave off?" does. */
export function asksOnlyForProfile({ text, terms }: Query, profile: Profile): boolean {
  // One word by itself is a search, unless it is "continue" or the like.
  if (profileOfQuery(text)?.profile !== profile || profile !== "handoff" && !text.includes(" ")) {
    return false;
  }
  return terms.every(({ stem, weak }) =>
    weak || STOP_WORDS.has(stem) || PROFILE_WORDS[profile]?.test(stem)
  );
}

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
    isUrgentInbox(note) && view.ageOf(note) <= URGENT_DAYS && view.open(note)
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
