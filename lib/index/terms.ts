import type { Task } from "../notes/tasks.ts";
import { hash } from "../text/hash.ts";
import { isUnspaced, stem, words } from "../text/words.ts";

/** Grammar, which says nothing of a subject. It is indexed in titles alone. */
export const STOP_WORDS = new Set(
  ("a about after all also am an and any are as at be because been before being between both but " +
    "by could did didn do does doesn don each for from had has have he her here him his how i " +
    "if in into is isn it its just me more most my no nor not of on or other our she " +
    "should so some such than that the their them then there these they this those to too " +
    "very was we were what when where whether which while who whom whose why with would you your")
    .split(" "),
);

/** The consonant endings of Russian words. Folding has turned й into и. */
const ENDING =
  /(?<=...)(?:[аеиуыя]?(?:ть|л[аио])|[аяыи]ми|[ое](?:го|му)|[аеиоуыя][мх]|[ое]в|[еи]шь|[еиую]т)?(?:ся|сь)?$/;
/** The vowels in which most forms of a Cyrillic or Greek word differ. */
const LAST_VOWELS = /(?<=...)(?:[аеиіоуыьэюя]+|[αεηιουω]+[νς]?)$/;
const STEM_LETTERS = 7;

export function isLatin(word: string): boolean {
  return word < "\u0370";
}

/** Whether the word is in one of the other alphabets, whose endings `stemOf` takes off. */
export function isInflected(word: string): boolean {
  return !isLatin(word) && !isUnspaced(word);
}

/**
 * What the forms of a folded word have in common. Latin letters are stemmed as English. In other
 * alphabets, a word loses its ending and is known by its first letters.
 */
export function stemOf(word: string): string {
  if (isLatin(word)) return stem(word);
  if (isUnspaced(word)) return word;
  return word.replace(ENDING, "").replace(LAST_VOWELS, "").slice(0, STEM_LETTERS);
}

/** Whether a character of an unspaced run can be a word by itself, as Han and Hangul can. */
export function standsAlone(character: string): boolean {
  return character >= "\u3400";
}

// Besides its words, a note is indexed under the keys below. No word starts with their first signs.

/** The key of the whole of a note's title, or of an alias or file name. */
export function exactKey(text: string, of: "title" | "alias"): number {
  return hash(`=${of} ${words(text).join(" ") || text.trim()}`);
}

/** The key of a note's path, or of any folder above it. */
export function scopeKey(root: string): number {
  return hash(`/${root.normalize()}`);
}

/** The key of the daily notes that have this dated task, ticked or not. */
export function taskKey({ text, due }: Task): number {
  const said = text.replace(
    /(?:[✅❌]|(?:completion|cancelled)::)\W*[\d-]{10}|^(?:NOW|DOING) /g,
    "",
  );
  return hash(`!${due} ${words(said).join(" ")}`);
}

/** The key of the daily notes of the local day that `time` lies in. */
export function dayKey(time: number): number {
  return hash(`@${new Date(time).setHours(0, 0, 0, 0)}`);
}
