import { sum } from "../text/collections.ts";
import type { Mention } from "./mentions.ts";
import { isNegated } from "./negation.ts";
import type { Findings, TermMatch } from "./read_prompt.ts";
import { covers, type Span } from "./words.ts";

/** All that a prompt holds of one project, less what the user turned away from. */
export interface ProjectEvidence {
  id: string;
  /** The best first. */
  mentions: Mention[];
  pattern?: Span;
  /** The weightiest first. None overlaps another, or a mention. */
  terms: TermMatch[];
  /** Every place where the prompt has a term of its notes, however slight. */
  echoes: Span[];
  /** Where the best of these stands. Missing if the user said "not this". */
  place?: Span;
  by: "keyword" | "name" | "folder" | "pattern" | "notes";
  /** The keyword, pattern or words that it rests on. */
  what: string;
}

/** Further mentions and terms add little, and a long prompt must not cost its square. */
const MAX_MENTIONS = 4;
const MAX_TERMS = 6;
const MAX_NAMED = 20;

/** A smaller part of a name is as likely an ordinary word. */
const TELLING_SHARE = 0.25;

/** Of the projects that only their notes speak for, this many are weighed. */
const MAX_UNNAMED = 3;

/** A folder comes first, then a whole name or keyword, and of those the rarest. */
function byStrength(a: Mention, b: Mention): number {
  const strength = ({ kind, rarity, share }: Mention): number =>
    kind === "folder" ? Infinity : rarity + (kind === "part" ? share : 2);
  return strength(b) - strength(a) || 0;
}

function bestTerms(terms: TermMatch[], mentions: Span[]): TermMatch[] {
  const kept: TermMatch[] = [];
  for (const term of terms.toSorted((a, b) => b.weight - a.weight)) {
    const taken = [...mentions, ...kept];
    if (covers(taken, term.from) || covers(taken, term.to - 1)) continue;
    if (kept.push(term) === MAX_TERMS) break;
  }
  return kept;
}

/** Sorts what was found in a prompt by project. */
export function evidenceByProject(findings: Findings): ProjectEvidence[] {
  const { words } = findings;
  const mentionsOf = Map.groupBy(findings.mentions, ({ id }) => id);
  const patternsOf = Map.groupBy(findings.patterns, ({ id }) => id);
  // Notes speak of other projects, so the words of another's name say nothing for them.
  const named = findings.mentions.filter(({ share }) => share >= TELLING_SHARE).slice(0, MAX_NAMED);
  const ownTerms = findings.terms.filter(({ id, from, to }) => {
    const others = named.filter((mention) => mention.id !== id);
    return !covers(others, from) || !covers(others, to - 1);
  });
  const termsOf = Map.groupBy(ownTerms, ({ id }) => id);
  const byNotes = [...termsOf].map(([id, terms]) => ({
    id,
    total: sum(terms.map((t) => t.weight)),
  }))
    .sort((a, b) => b.total - a.total).slice(0, MAX_UNNAMED).map(({ id }) => id);
  const isMeant = ({ from, to }: Span): boolean => to <= from || !isNegated(words, from, to);
  return [...new Set([...mentionsOf.keys(), ...patternsOf.keys(), ...byNotes])].map((id) => {
    const found = (mentionsOf.get(id) ?? []).sort(byStrength).slice(0, MAX_MENTIONS);
    const matched = patternsOf.get(id) ?? [];
    const echoed = bestTerms(termsOf.get(id) ?? [], found);
    const [mentions, terms] = [found.filter(isMeant), echoed.filter(isMeant)];
    const pattern = matched.find(isMeant);
    const [mention, term] = [mentions[0] ?? found[0], terms[0] ?? echoed[0]];
    const all = { id, mentions, pattern, terms, echoes: termsOf.get(id) ?? [] };
    if (mention && (mention.kind !== "part" || !pattern)) {
      const by = mention.kind === "part" ? "name" : mention.kind;
      return { ...all, place: mentions[0], by, what: mention.keyword };
    }
    if (matched[0]) {
      return { ...all, place: pattern, by: "pattern", what: (pattern ?? matched[0]).source };
    }
    const what = words.slice(term!.from, term!.to).map(({ text }) => text).join(" ");
    return { ...all, place: terms[0], by: "notes", what };
  });
}
