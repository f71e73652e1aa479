import type { Policy } from "../privacy/policy.ts";
import { oneLine } from "../text/phrases.ts";
import { redact } from "../text/redact.ts";
import { fold, isUnspaced, stem, words } from "../text/words.ts";
import { cutFrontmatter } from "../vault/frontmatter_block.ts";
import { plainLine, readableBody } from "../vault/lines.ts";
import { runOn, shorten } from "./excerpt.ts";
import type { Source } from "./index/entry.ts";
import { PASSAGE_TERMS } from "./ranking/note_match.ts";

/** The stems to show, each with its weight. */
export type Wanted = { stem: string; weight: number }[];

/** Of a note that has changed since it was indexed, this many characters are searched. */
const MAX_UNINDEXED = 30_000;

/** The lines around the passage that ends at the position `end`, or else the note's first ones. */
export function linesAround(text: string, { numbers, positions }: Source, end: number): string {
  const { yaml, body } = cutFrontmatter(text);
  const lines = readableBody(body).split("\n");
  const lineAt = (position: number): number =>
    Math.max(0, positions.findLastIndex((start) => start <= position));
  const last = Math.max(end, positions[0] ?? 0);
  const near = numbers.slice(lineAt(end - PASSAGE_TERMS - 10), lineAt(last + PASSAGE_TERMS) + 1)
    .map((number) => lines[number] ?? "");
  const inProperties = end >= 0 && end < (positions[0] ?? Infinity);
  return [...near, ...inProperties ? [readableBody(yaml)] : []].join("\n");
}

/** The lines of a note that has changed, about which the index can tell nothing. */
export function allLines(text: string): string {
  return readableBody(cutFrontmatter(text).body).slice(0, MAX_UNINDEXED).replace(
    /\n.{0,200}$/,
    (end) => text.length > MAX_UNINDEXED ? "" : end,
  );
}

/** Lines of the note `text` with their secrets masked. The policy tells the user of those. */
export function masked(policy: Policy, lines: string, text: string, path: string): string {
  const safe = redact(lines);
  if (safe !== lines) policy.clean(text, path);
  return safe;
}

interface Piece {
  text: string;
  /** It ends its line. */
  item: boolean;
  /** The wanted terms that it has. */
  terms: Wanted;
}

/** Sentences, and parts of those that are over `max`. */
function piecesOf(lines: string, wanted: Wanted, max: number): Piece[] {
  const sentence = new RegExp(
    `(?=\\S).{1,${max}}?(?:[.!?;](?= )|[。！？；]|$)|\\S.{0,${max >> 1}}(?= )|\\S.{0,${max >> 1}}`,
    "gu",
  );
  return lines.split("\n").flatMap((line) => {
    const sentences = oneLine(plainLine(line)).match(sentence) ?? [];
    return sentences.map((text, at) => {
      const folded = fold(text);
      // Stemming is slow, so only words that start like a wanted one are stemmed.
      const likely = wanted.filter((term) => folded.includes(term.stem.slice(0, 2)));
      const all = likely.length ? words(folded) : [];
      const terms = likely.filter((term) =>
        isUnspaced(term.stem)
          ? folded.includes(term.stem)
          : all.some((word) => word[0] === term.stem[0] && stem(word) === term.stem)
      );
      return { text, item: at === sentences.length - 1, terms };
    });
  });
}

/** The run of at most `max` characters that shows most of the wanted terms, and their weight. */
export function quote(
  lines: string,
  wanted: Wanted,
  max: number,
): { text: string; weight: number } {
  const pieces = piecesOf(lines, wanted, Math.max(20, max * 0.7 | 0));
  let best = { start: 0, weight: 0, score: 0 };
  pieces.forEach((first, start) => {
    if (!first.terms.length) return;
    const seen = new Set<Wanted[number]>();
    let [weight, score] = [0, 0];
    for (let at = start, size = 0; at < pieces.length; at++) {
      const { text, terms } = pieces[at]!;
      if (at > start && size + text.length * 0.7 > max) break;
      for (const term of terms) {
        if (seen.has(term)) continue;
        seen.add(term);
        weight += term.weight;
        // An answer tends to follow the words of its question, so earlier is better.
        score += term.weight * (1 - 0.5 * size / max);
      }
      size += text.length + 1;
    }
    if (score > best.score) best = { start, weight, score };
  });
  const shown = pieces.slice(best.start, best.start + max / 2);
  const before = pieces[best.start - 1];
  const cut = before && !before.item && !/[.!?。！？]$/.test(before.text) ? "…" : "";
  const joined = shown.map((piece, at) => ({
    ...piece,
    item: piece.item && !/^[a-z]/.test(shown[at + 1]?.text ?? ""),
  }));
  return { text: shorten(cut + runOn(joined), max), weight: best.weight };
}
