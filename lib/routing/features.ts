import { sum } from "../text/collections.ts";
import { isBorrowed, isGeneric, isTechnical } from "../text/english/word_classes.ts";
import { isUnspaced } from "../text/words.ts";
import { evidenceByProject, type ProjectEvidence } from "./evidence.ts";
import type { Mention } from "./mentions.ts";
import type { Findings } from "./read_prompt.ts";
import { covers, type Span, type Word } from "./words.ts";

/** What is measured of a project in a prompt. explain.ts says what each means. */
export type Features = Record<
  | "keyword"
  | "partOfName"
  | "rarity"
  | "phrase"
  | "explained"
  | "capital"
  | "definite"
  | "pairInNotes"
  | "allTerms"
  | "nameInNotes"
  | "programming"
  | "question"
  | "length",
  number
>;

/** A project for which the prompt has some evidence, measured. */
export interface Candidate extends Pick<ProjectEvidence, "id" | "by" | "what"> {
  /** Missing if the user said "not this". */
  features?: Features;
  /** Why it loads without being weighed, if it does. */
  certain?: string;
  /** The prompt has a name or keyword of its own that is no everyday or programming word. */
  distinctive?: boolean;
  /** All that speaks for it is one word of its notes, and that is no name. */
  oneWord?: boolean;
  /** All that speaks for it is a part of its name, or a name that is an everyday word. */
  unsupported?: boolean;
}

/** The length of a usual prompt, in words. A longer one holds more of everything by chance. */
const USUAL_WORDS = 15;

/** Further than this from both ends of a text, a word was more likely pasted than typed. */
const TYPED_WORDS = 60;

/** In the share of a prompt that is explained, a word with no subject counts as this much of one. */
const FILLER = 0.25;

/** The rarity of an everyday word. One that programming has borrowed explains less of a prompt. */
const EVERYDAY = 1 / 3;

/** A pattern counts as a phrase of this rarity. */
const PATTERN_RARITY = 0.7;

const QUESTION = /^(?:what|whats|who|why|when|where|which|how|explain|define|tell|is|are)$/;

/** How a request to change a program opens. */
const EDIT =
  /^(?:add|change|create|delete|fix|hide|implement|make|move|remove|rename|replace|set|show|update|use)$/;

/** A prompt with one of these words is about the speaker's own affairs. */
const OWN = /^(?:my|we|our)$/;

/** How much a word says that the prompt is about programming. */
function jargon({ text, code, gap }: Word): number {
  // A path or an identifier counts once, however many words it has.
  if (code) return gap.includes(" ") || !gap ? 1 : 0;
  return isTechnical(text) ? 1 : isBorrowed(text) ? 0.5 : 0;
}

/** "button down" is two ordinary words, and not the keyword "buttondown". */
function isSplitIntoFiller(words: Word[], { from, to, length }: Mention): boolean {
  return to - from > length &&
    words.slice(from, to).some(({ text, capital }) => isGeneric(text) && !capital);
}

/**
 * In "my budget" and "the budget" it is a thing that both sides know. In "the budget field" and
 * "the error budget" it is not.
 */
function definiteness(
  words: Word[],
  { from, to }: Span,
  unexplained: Word[],
  isKeyword: boolean,
): number {
  const [before, after] = [words[from - 1], words[to]];
  const article = before?.clause === words[from]?.clause && before ? before.text : "";
  if (OWN.test(article)) return 1;
  if (article === "a" || article === "an") return -0.5;
  if (after?.gap === " " && unexplained.includes(after)) return -0.25;
  if (isKeyword && words[from]!.gap === " " && unexplained.includes(before!)) return -0.25;
  return article === "the" ? 0.5 : 0;
}

/** It has a capital inside a sentence or before another script, and is not just one word of a longer name. */
function isWrittenAsName(words: Word[], { from, to }: Span): boolean {
  if (words[from]!.capital && isUnspaced(words[to]?.text ?? "")) return true;
  return words.slice(from, to).some(({ named }) => named) && !words[from - 1]?.named &&
    !words[to]?.named;
}

/** Each further word makes a match less likely by chance. A character is half a word. */
function wordsBeyondFirst(words: Word[], { from, to, length }: Mention): number {
  const count = Math.min(length, to - from) / (isUnspaced(words[from]!.text) ? 2 : 1);
  return Math.max(0, Math.min(2, count - 1));
}

const fromEnd = (words: Word[], { from, to }: Span): number => Math.min(from, words.length - to);

function measure(words: Word[], evidence: ProjectEvidence, place: Span): Features {
  const { mentions, pattern, terms, echoes } = evidence;
  const [mention] = mentions;
  const whole = mention?.kind === "part" ? undefined : mention;
  const explained = [...mentions, ...terms, ...pattern ? [pattern] : []];
  const rest = words.filter(({ text }, at) => !isGeneric(text) && !covers(explained, at));
  const subjects = words.filter(({ text }) => !isGeneric(text)).length;
  const strange =
    words.filter(({ text }, at) =>
      !isGeneric(text) && !covers(explained, at) && !covers(echoes, at)
    ).length;
  const share = (subjects - strange) / Math.max(1, subjects + FILLER * (words.length - subjects));
  const isNamed = mention !== undefined || pattern !== undefined;
  const size = Math.max(1, words.length / USUAL_WORDS);
  const shares = new Map(mentions.map(({ keyword, share }) => [keyword, share]));
  const impersonal = !words.some(({ text }) => OWN.test(text));
  const isQuestion = isNamed && impersonal && QUESTION.test(words[0]?.text ?? "");
  const isEdit = impersonal && rest.length > 0 &&
    words.slice(0, 3).some(({ text }) => EDIT.test(text));
  // A request stands at the start or the end of a text, however much was pasted with it.
  const reach = Math.min(words.length, 4 * fromEnd(words, place) + 2 * USUAL_WORDS);
  return {
    keyword: whole || pattern ? 1 : 0,
    partOfName: whole || pattern ? 0 : Math.min(1, sum([...shares.values()])),
    rarity: Math.max(
      pattern ? PATTERN_RARITY : 0,
      mention && !isSplitIntoFiller(words, mention) ? mention.rarity : 0,
    ),
    phrase: Math.max(pattern ? 1 : 0, mention ? wordsBeyondFirst(words, mention) : 0),
    explained: mention && !mention.inflected ? share * Math.min(1, mention.rarity / EVERYDAY) : 0,
    capital: mention && isWrittenAsName(words, mention) ? 1 : 0,
    definite: definiteness(words, place, rest, mention !== undefined),
    pairInNotes: terms.find(({ from, to }) => to - from > 1)?.weight ?? 0,
    allTerms: Math.min(2, sum(terms.map(({ weight }) => weight)) / size),
    nameInNotes: terms.find(({ isName }) => isName)?.weight ?? 0,
    programming: Math.min(2, sum(rest.map(jargon)) / size + (isEdit ? 0.5 : 0)),
    question: isQuestion ? Math.min(1, strange / 2) : 0,
    length: Math.log(Math.max(1, reach / USUAL_WORDS)),
  };
}

/** What a mention settles by itself, whatever the rest of the prompt says. */
function settledBy(words: Word[], mention: Mention): Pick<Candidate, "certain" | "distinctive"> {
  const { kind, rarity, length, from, to, typo } = mention;
  if (kind === "folder") {
    return { certain: "a path in the project", distinctive: mention.distinctive };
  }
  // A name of ordinary words is no ordinary phrase where it is written as a name.
  const capitals = words.slice(from, to).filter(({ capital }) => capital).length;
  const distinctive = mention.distinctive && !isSplitIntoFiller(words, mention) ||
    kind === "name" && length > 1 && capitals > 1;
  const inPath = kind === "name" && words[from]!.code;
  const coined = rarity === 1 && !typo && to - from <= length &&
    (kind === "name" || kind === "keyword" && fromEnd(words, mention) < TYPED_WORDS);
  return { certain: distinctive && (coined || inPath) ? "distinctive" : undefined, distinctive };
}

/** A part of a name needs other words from the notes, unless it is most of the name and no keywords are listed. */
function lacksSupport({ mentions, pattern, terms }: ProjectEvidence, features: Features): boolean {
  if (!mentions.length || pattern || terms.length) return false;
  // Several parts together are no chance, even where each is an everyday word.
  const isOneWord = mentions.every(({ keyword }) => keyword === mentions[0]!.keyword);
  return mentions.every(({ kind, needsSupport }) =>
    needsSupport && isOneWord || kind === "part" && features.partOfName <= 0.5
  );
}

/** Measures each project that the prompt has evidence for. */
export function findCandidates(findings: Findings): Candidate[] {
  const { words } = findings;
  return evidenceByProject(findings).map((evidence): Candidate => {
    const { id, by, what, place, mentions: [mention], terms } = evidence;
    if (!place) return { id, by, what };
    const oneWord = by === "notes" && terms.length === 1 && place.to - place.from === 1 &&
      !terms[0]!.isName;
    const features = measure(words, evidence, place);
    const unsupported = lacksSupport(evidence, features);
    return {
      id,
      by,
      what,
      features,
      oneWord,
      unsupported,
      ...mention && settledBy(words, mention),
    };
  });
}
