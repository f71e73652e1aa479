import { remembering } from "../../text/collections.ts";
import { rarity, UNLISTED } from "../../text/english/rarity.ts";
import { isBorrowed, isGeneric, isTechnical } from "../../text/english/word_classes.ts";
import { isUnspaced } from "../../text/words.ts";
import type { Word } from "../words.ts";

/** Whether English or programming has the word. */
export const isKnownWord = remembering((word) =>
  rarity(word) < UNLISTED || isGeneric(word) || isTechnical(word) || isBorrowed(word)
);

/** The steps of rarity: filler, the words that programming borrowed, then the dictionary's ranks. */
const STEPS = UNLISTED + 1;

export const RARITY_STEP = 1 / STEPS;

function rarityStep(word: string): number {
  if (isGeneric(word)) return 0;
  if (isBorrowed(word)) return 1;
  // The dictionary lacks these, but they are no coinages.
  if (isTechnical(word) || isUnspaced(word) || word.length < 3 || /^[\d.:]+s?$/.test(word)) {
    return 3;
  }
  // Three letters stand for many things.
  return 1 + Math.min(rarity(word), word.length > 3 ? UNLISTED : UNLISTED - 1);
}

/** How seldom a word comes up by chance in a prompt to an agent, from 0 to 1 for a coined word. */
export const wordRarity = remembering((word) => rarityStep(word) / STEPS);

/** Whether the word is neither an everyday nor a programming one. */
export function isDistinctive(word: string): boolean {
  return wordRarity(word) >= UNLISTED / STEPS;
}

/** Beside the other words of a keyword, even a rare word of the dictionary is likelier a typo. */
export function mayBeTypo(word: string, inPhrase: boolean): boolean {
  return !isKnownWord(word) || inPhrase && wordRarity(word) > 0.5;
}

/** The rarity of a word that the dictionary lacks only because it is in another language. */
export const FOREIGN_RARITY = 0.4;

/** Whether the dictionary lacks so many of the words in lower case that they are not English. */
export function isOtherLanguage(words: Word[]): boolean {
  const spelled = words.filter(({ text, code }) => !code && !isUnspaced(text) && text.length > 1);
  const unknown = spelled.filter(({ text, capital }) =>
    !capital && text.length > 2 && !/\d/.test(text) && !isKnownWord(text)
  );
  return unknown.length > Math.max(2, spelled.length / 4);
}

/** The word in the other grammatical number, if it has one. */
export function otherNumber(word: string): string[] {
  // "news" and "physics" have no singular that means the same.
  if (!/[a-z\d]$/.test(word) || /^\d+$|^news$|ics$/.test(word)) return [];
  if (/[^aeiou]y$/.test(word)) return [`${word.slice(0, -1)}ies`];
  if (!/[^su]s$/.test(word)) return [/(?:[sxz]|[cs]h)$/.test(word) ? `${word}es` : `${word}s`];
  const singulars = [word.slice(0, -1), word.slice(0, -2), word.replace(/ies$/, "y")]
    .filter((form) => form.length > 2 && form !== word);
  // A name that ends in s is no plural of an ordinary word.
  return isKnownWord(word)
    ? singulars.filter((form) => isKnownWord(form) && otherNumber(form)[0] === word).slice(0, 1)
    : singulars.slice(0, 1).filter((form) => !isKnownWord(form));
}
