import { DAMAGED } from "../index/cache_file.ts";
import type { NoteSource } from "../index/entry.ts";
import { isExcluded } from "../index/exclusions.ts";
import { type Lookup, withLookup } from "../index/lookup.ts";
import { changedAt } from "../index/notes.ts";
import { storeIn } from "../index/segment.ts";
import { dayKey, scopeKey } from "../index/terms.ts";
import type { Context } from "../journal/context.ts";
import { noteName } from "../notes/names.ts";
import { isFailure } from "../platform/failure.ts";
import { type Project, rootsOf } from "../projects/project.ts";
import type { DateRange } from "../text/date_phrase.ts";
import { DAY } from "../text/format.ts";
import { weigh, weighNotes, weighTerms } from "./evidence.ts";
import { allLines, headingAbove, linesAround, quote, type Quoted } from "./passage.ts";
import { parseQuery, type Query } from "./query.ts";
import { daysAskedAbout } from "./time_question.ts";
import { countWords, type Wording, wordingOf } from "./wording.ts";

export interface PromptNote {
  /** From the vault. */
  path: string;
  /** As the agent must give it to its tools. */
  label: string;
  /** One line. */
  passage: string;
  /** The heading above the passage, unless the passage has it. */
  heading?: string;
  /** When the note last changed, if that is known. */
  time?: number;
  /** Its state, if it is superseded or otherwise over. */
  ended?: string;
}

export interface PromptSearch {
  /** What the user typed. */
  text: string;
  /** The session's projects. Outside the vault, only their notes are searched. */
  projects: Project[];
  /** The vault paths of notes that the session already has. */
  skip: string[];
}

/** The evidence that a note needs. Under 1% of unrelated prompts reach it. */
const THRESHOLD = 2.35;
/** The evidence that a prompt needs from its wording alone. Below it, the index is not opened. */
const MIN_WORDING = 3;
/** A second or third note must come this close to the first. */
export const MARGIN = 3;
const MAX_NOTES = 3;
const PASSAGE_CHARS = 300;
/** A passage is quoted from the lines within this many terms of its end. */
const REACH = 60;
/** A longer prompt is a task or a paste, and shares words with some note by chance. */
const MAX_WORDS = 24;

/** A note to show, if it still says what the index has. */
interface Suggestion {
  source(): NoteSource;
  passage(text: string, changed: boolean): Pick<Quoted, "text" | "line"> | undefined;
}

export function isWorthSearching({ sequence }: Query, wording: Wording): boolean {
  return countWords(sequence) <= MAX_WORDS && weigh(wording) >= MIN_WORDING;
}

function byWords(lookup: Lookup, query: Query, wording: Wording, scopes?: number[]): Suggestion[] {
  const terms = weighTerms(lookup, query);
  const found = weighNotes(lookup, wording, terms, scopes);
  if (!found[0] || found[0].score < THRESHOLD) return [];
  return found.filter(({ score }) => score >= found[0]!.score - MARGIN).map((evidence) => {
    const { hit, end, features } = evidence;
    return {
      source: hit.source,
      passage(text, changed) {
        const lines = changed ? allLines(text) : linesAround(text, hit.source(), end, REACH);
        const quoted = quote(lines, terms, PASSAGE_CHARS);
        return changed && quoted.weight < (features.passage - features.name) / 2
          ? undefined
          : quoted;
      },
    };
  });
}

/** The daily notes of the days that were asked about, newest first. */
function byDate(lookup: Lookup, { from, to }: DateRange, now: number): Suggestion[] {
  const last = Math.min(to, Math.max(from, now) + DAY) - DAY / 2;
  const days = Array.from({ length: 31 }, (_, back) => last - back * DAY).filter((day) =>
    day >= from
  );
  return days.flatMap((day) => lookup.sources(dayKey(day))).map((source) => ({
    source: () => source,
    passage: (text, changed) =>
      !changed && source.gist ? { text: source.gist } : quote(allLines(text), [], PASSAGE_CHARS),
  }));
}

/**
 * Up to three notes that very likely bear on a prompt. It uses the index as it stands and reads
 * only the notes that it is about to show.
 */
export function notesForPrompt(
  { places: { vault, state }, config, reader, now }: Context,
  { text, projects, skip }: PromptSearch,
): PromptNote[] {
  // A config that cannot be read may have exclusions that are not known.
  if (!vault || config.broken || reader.isShared || !reader.seesVault && !projects.length) {
    return [];
  }
  if (text.length > MAX_WORDS * 25) return [];
  const query = parseQuery(text);
  const wording = wordingOf(query);
  const days = daysAskedAbout(query, now);
  if (!days && !isWorthSearching(query, wording)) return [];
  const { exclude, snippetChars } = config.settings.recall;
  const scopes = reader.seesVault ? undefined : projects.flatMap(rootsOf).map(scopeKey);

  function show(
    suggestion: Suggestion,
    source: NoteSource,
    lookup: Lookup,
  ): PromptNote | undefined {
    const { path, stamp, ended } = source;
    const note = reader.maySuggest(path) && !isExcluded(vault!, exclude, path) && reader.read(path);
    const quoted = note && note.text && suggestion.passage(note.text, note.stamp !== stamp);
    if (!quoted || !quoted.text) return undefined;
    const heading = headingAbove(note.text!, quoted.line);
    const isSaid = [quoted.text, noteName(path)].some((said) => said.includes(heading));
    const time = changedAt(note.modified, source, lookup);
    return {
      path,
      label: note.label,
      passage: quoted.text,
      heading: isSaid ? undefined : heading,
      time,
      ended,
    };
  }

  try {
    return withLookup(storeIn(state, snippetChars), (lookup) => {
      if (!lookup.count) return [];
      const suggestions = days
        ? byDate(lookup, days, now)
        : byWords(lookup, query, wording, scopes);
      const passages = new Map<string, PromptNote | undefined>();
      for (const suggestion of suggestions) {
        if (passages.size === MAX_NOTES) break;
        const source = suggestion.source();
        if (passages.has(source.path)) continue;
        // A note that the session has keeps its place, so asking again brings no worse one.
        if (skip.includes(source.path)) passages.set(source.path, undefined);
        else {
          const passage = show(suggestion, source, lookup);
          if (passage) passages.set(source.path, passage);
        }
      }
      return [...passages.values()].flatMap((note) => note ?? []);
    });
  } catch (error) {
    // The next session start or `recall` that meets the damage rebuilds the index.
    if (isFailure(error, DAMAGED)) return [];
    throw error;
  }
}
