import type { Profile } from "../../config/types.ts";
import { STOP_WORDS } from "../index/terms.ts";
import type { Query } from "../ranking/query.ts";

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
  incident:
    /^(?:urgent|emergenc|break|fail|wrong|went|work|right|prod|product|issu|problem|troubl)$/,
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
