import type { NoteSource } from "../index/entry.ts";
import { stemOf } from "../index/terms.ts";
import { blankCode } from "../notes/literals.ts";
import {
  cutFrontmatter,
  isNavigation,
  plainLine,
  readableBody,
  runOn,
  shorten,
} from "../notes/text.ts";
import { clip, oneLine } from "../text/format.ts";
import { camelParts, fold, isUnspaced, words } from "../text/words.ts";

/** The stems to show, each with its weight. */
export type Wanted = { stem: string; weight: number }[];

/** Properties that only name or file a note. */
const LABELS = /^(?:title|tags|keywords|aliases|cssclasses):/;

/** Of a note that has changed since it was indexed, this many characters are searched. */
const MAX_UNINDEXED = 30_000;

/** The lines within `reach` terms of the position `end`, or else the note's first ones. */
export function linesAround(
  text: string,
  { numbers, positions }: NoteSource,
  end: number,
  reach: number,
): string {
  const { yaml } = cutFrontmatter(text);
  const lines = readableBody(text).split("\n");
  const lineAt = (position: number): number =>
    Math.max(0, positions.findLastIndex((start) => start <= position));
  const first = positions[0] ?? Infinity;
  const near = numbers
    .slice(lineAt(end - reach), lineAt(Math.max(end, first) + reach) + 1)
    .map((number) => lines.at(number) ?? "");
  const properties = end >= 0 && end < first ? readableBody(yaml).split("\n") : [];
  return [...near, ...properties.filter((line) => !LABELS.test(line))].join("\n");
}

/** The lines of a note that has changed, about which the index can tell nothing. */
export function allLines(text: string): string {
  const body = readableBody(cutFrontmatter(text).body);
  return body.length > MAX_UNINDEXED
    ? body.slice(0, body.lastIndexOf("\n", MAX_UNINDEXED) + 1)
    : body;
}

/** The heading under which a line of the note stands, or "". */
export function headingAbove(text: string, line: string | undefined): string {
  const body = readableBody(cutFrontmatter(text).body);
  const above = blankCode(body).split("\n", body.split("\n").indexOf(line!) + 1);
  const heading = above.findLast((each) => /^#+ /.test(each)) ?? "";
  return clip(oneLine(plainLine(heading)), 80);
}

export interface Quoted {
  text: string;
  /** The weight of the wanted terms in it. */
  weight: number;
  /** The line in which it starts. */
  line?: string;
}

interface Piece {
  text: string;
  line: string;
  /** It ends a line, and the next line does not continue it. */
  item: boolean;
  /** The wanted terms that it has. */
  terms: Wanted;
}

function termsIn(text: string, wanted: Wanted): Wanted {
  const folded = fold(text);
  let all: string[] | undefined;
  return wanted.filter(({ stem }) => {
    if (isUnspaced(stem)) return folded.includes(stem);
    // Stemming is slow, so only words that start like the stem are stemmed.
    const start = stem.slice(0, Math.max(2, stem.length - 3));
    return folded.includes(start) &&
      (all ??= [words(folded), ...camelParts(text).values()].flat()).some((word) =>
        word.startsWith(start) && stemOf(word) === stem
      );
  });
}

/** The sentences of a line. One that is over `max` is cut at commas, or else between words. */
function sentencesOf(line: string, max: number): string[] {
  return line.split(/(?<=[.!?;]) |(?<=[。！？；])/).flatMap((sentence) => {
    const parts: string[] = [];
    while (sentence.length > max) {
      const head = clip(sentence, max).slice(0, -1);
      const end = Math.max(head.lastIndexOf(", "), head.lastIndexOf(": ")) + 1 ||
        head.lastIndexOf(" ", max / 2) + 1 || head.length;
      parts.push(sentence.slice(0, end).trim());
      sentence = sentence.slice(end).trim();
    }
    return [...parts, sentence].filter(Boolean);
  });
}

function piecesOf(lines: string, wanted: Wanted, max: number): Piece[] {
  const all = lines.split("\n").map((line) => ({ line, plain: oneLine(plainLine(line)) }))
    .filter(({ line, plain }) => plain && !isNavigation(line));
  return all.flatMap(({ line, plain }, number) => {
    const isHeading = /^#+ /.test(line);
    const terms = isHeading && termsIn(plain, wanted);
    if (terms) {
      return terms.length ? { text: `${plain.replace(/:$/, "")}:`, line, item: true, terms } : [];
    }
    const wraps = /^ *[a-z]/.test(all[number + 1]?.line ?? "");
    const sentences = sentencesOf(plain, max);
    return sentences.map((text, at) => (
      { text, line, item: at === sentences.length - 1 && !wraps, terms: termsIn(text, wanted) }
    ));
  });
}

/** The run of at most `max` characters that shows most of the wanted terms, and their weight. */
export function quote(
  lines: string,
  wanted: Wanted,
  max: number,
): Quoted {
  const pieces = piecesOf(lines, wanted, Math.max(20, max >> 1));
  let best = { start: 0, weight: 0, score: 0 };
  pieces.forEach((first, start) => {
    if (!first.terms.length) return;
    const seen = new Set<Wanted[number]>();
    let [weight, score] = [0, 0];
    for (let at = start, size = 0; at < pieces.length; at++) {
      const { text, terms } = pieces[at]!;
      if (at > start && size + text.length > max) break;
      for (const term of terms.filter((each) => !seen.has(each))) {
        seen.add(term);
        weight += term.weight;
        // An answer tends to follow the words of its question, so the sooner they come the better.
        score += term.weight * (1 - 0.3 * size / max);
      }
      size += text.length + 1;
    }
    // A note's own question has the words that are asked for, but is not the answer.
    if (first.text.endsWith("?")) score *= 0.75;
    // Of two passages that match about equally, the earlier is more often the main one.
    if (score > best.score * 1.1) best = { start, weight, score };
  });
  const before = pieces[best.start - 1];
  const cut = before && !before.item && !/[.!?。！？]$/.test(before.text) ? "…" : "";
  const text = shorten(cut + runOn(pieces.slice(best.start, best.start + max / 2)), max);
  return { text, weight: best.weight, line: pieces[best.start]?.line };
}
