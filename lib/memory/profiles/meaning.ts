import type { Profile } from "../../config/types.ts";
import { STOP_WORDS } from "../index/terms.ts";
import type { Query } from "../ranking/query.ts";

export interface Choice {
  profile: Profile;
  /** The signal that decided. */
  reason: string;
}

const MEANINGS: [Profile, string, RegExp][] = [
  [
    "incident",
    "a failure",
    /\b(?:incidents?|outages?|errors?|fail(?:s|ed|ing|ures?)?|crash(?:e[sd]|ing)?|broken?|bugs?|(?:is|are|was|went|going) down|not working|went wrong|urgent|emergency|sev-?[012]|roll ?back|hotfix|exceptions?|regression|post-?mortem)\b/,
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

/** Whether the query asks to resume and says nothing of what. */
export function isOnlyResuming({ terms }: Query): boolean {
  const resuming =
    /^(?:hand|off|handoff|handov|resum|continu|pick|left|leav|work|session|previous|catch|time|do)$/;
  return terms.every(({ stem, weak }) => weak || resuming.test(stem) || STOP_WORDS.has(stem));
}
