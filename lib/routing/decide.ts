import type { Catalog } from "../projects/catalog.ts";
import type { Project } from "../projects/project.ts";
import type { LoadReason } from "../reader/reader.ts";
import type { Candidate, Features } from "./features.ts";
import { WEIGHTS, type Weights } from "./weights.ts";

/** What the evidence says of one project, and why. */
export interface Verdict {
  id: string;
  evidence: "strong" | "doubtful" | "weak";
  by: Candidate["by"] | "correction" | "learned";
  /** The keyword, pattern or words that it rests on. */
  what: string;
  points: number;
  /** What was weighed, if the points come from that. */
  features?: Features;
  /** What decided it, other than the points. */
  why?: string;
  /** The prompt has a name or keyword of its own that is no everyday or programming word. */
  distinctive?: boolean;
  /** The user said "not this", so nothing else may bring it back. */
  negated?: boolean;
}

export interface Routing {
  /** What loads, in the order of their names. */
  projects: Project[];
  /** The doubtful matches, and the strong ones that do not load. The likeliest is first. */
  others: Project[];
  verdicts: Verdict[];
}

/** The points of a match that needs no weighing. */
export const CERTAIN = 99;

export const MAX_OFFERS = 3;

/** How many more points it takes to leave the project that a session is on. */
const LEAVING = 1;

export const isStrong = ({ evidence }: Verdict): boolean => evidence === "strong";

function judge(candidate: Candidate, active: string[], weights: Weights): Verdict {
  const { id, by, what, features, certain, distinctive, oneWord, unsupported } = candidate;
  const base = { id, by, what, distinctive };
  if (!features) return { ...base, evidence: "weak", points: 0, why: "negated", negated: true };
  if (certain) return { ...base, evidence: "strong", points: CERTAIN, why: certain };
  let points = 0;
  for (const name of Object.keys(features) as (keyof Features)[]) {
    points += features[name] * weights.points[name];
  }
  const leaves = active.length > 0 && !active.includes(id);
  const loads = points >= weights.load + (leaves ? LEAVING : 0) && !oneWord && !unsupported;
  const offer = features.keyword ? weights.offerKeyword : weights.offer;
  return {
    ...base,
    evidence: loads ? "strong" : points >= offer ? "doubtful" : "weak",
    points: +points.toFixed(2),
    features,
    why: oneWord
      ? "one ordinary word never loads"
      : unsupported
      ? "no other word is from its notes"
      : undefined,
  };
}

/** Weighs each project's evidence. `active` has the ids of the session's projects. */
export function judgeAll(candidates: Candidate[], active: string[], weights = WEIGHTS): Verdict[] {
  const verdicts = candidates.map((candidate) => judge(candidate, active, weights));
  const strong = verdicts.filter(isStrong).sort((a, b) => b.points - a.points);
  const named = strong.find(({ by }) => by !== "pattern" && by !== "notes");
  const best = strong.find(({ by }) => by !== "notes") ?? strong[0];
  // A pattern stands in for a keyword, so it yields to one.
  return verdicts.filter(({ by }) => !named || by !== "pattern").map((verdict) => {
    if (!best || verdict === best || verdict.by !== "notes" || verdict.evidence === "weak") {
      return verdict;
    }
    // Beside a match that loads, the words of another project's notes count one step less.
    const evidence = isStrong(verdict) ? "doubtful" : "weak";
    return { ...verdict, evidence, why: `${best.id} fits better` };
  });
}

/** One project's folder holds the other. */
export function areRelated({ path: a }: Project, { path: b }: Project): boolean {
  return a !== null && b !== null && (`${a}/`.startsWith(`${b}/`) || `${b}/`.startsWith(`${a}/`));
}

/**
 * Of the strong matches that may load, the highest priority wins and ties all load. A correction
 * outranks them all. A parent or child of a winner is not worth an offer.
 */
export function pickWinners(
  catalog: Pick<Catalog, "project">,
  verdicts: Verdict[],
  mayLoad: (project: Project, reason: LoadReason) => boolean = () => true,
): Routing {
  const matches = verdicts.filter(({ evidence }) => evidence !== "weak")
    .sort((a, b) => b.points - a.points)
    .map((verdict) => {
      const project = catalog.project(verdict.id)!;
      const loads = isStrong(verdict) &&
        mayLoad(project, verdict.distinctive ? "named" : "guessed");
      return { project, loads, rank: verdict.by === "correction" ? Infinity : project.priority };
    });
  const top = Math.max(...matches.filter(({ loads }) => loads).map(({ rank }) => rank));
  const projects = matches.filter(({ loads, rank }) => loads && rank === top)
    .map(({ project }) => project).sort((a, b) => a.name < b.name ? -1 : 1);
  const others = matches.map(({ project }) => project)
    .filter((other) => !projects.some((winner) => winner === other || areRelated(winner, other)));
  return { projects, others, verdicts };
}

/** The words in which `route` says each feature. */
const MEANINGS: Record<keyof Features, string> = {
  keyword: "a name, keyword or pattern",
  partOfName: "a part of its name",
  rarity: "how rare that is",
  phrase: "several words",
  explained: "its name and notes explain the prompt",
  capital: "written as a name",
  definite: "the words beside it",
  pairInNotes: "a phrase from its notes",
  allTerms: "words from its notes",
  nameInNotes: "a name from its notes",
  programming: "programming words",
  question: "a general question",
  length: "a long text",
};

export const FEATURE_NAMES = Object.keys(MEANINGS) as (keyof Features)[];

/** The reasons for a verdict, in plain words. */
export function explainVerdict({ features, points, why = "" }: Verdict): string {
  if (!features) return why;
  const parts = FEATURE_NAMES.flatMap((name) => {
    const part = features[name] * WEIGHTS.points[name];
    return Math.abs(part) < 0.05
      ? []
      : `${part > 0 ? "+" : ""}${part.toFixed(1)} ${MEANINGS[name]}`;
  });
  return `worth ${points.toFixed(1)} (${parts.join(", ")})${why && `, but ${why}`}`;
}
