import { hash } from "../../text/hash.ts";
import { stem } from "../../text/words.ts";
import type { Word } from "../words.ts";

/** The subject of a prompt shows well before this many words. */
const MAX_WORDS = 80;

const GRAM = 4;

/** A whole word counts double, against its many runs of characters. Its hash is odd. */
export function emphasis(feature: number): number {
  return 1 + (feature & 1);
}

/** Hashes of the prompt's words, word pairs and runs of four characters, each once. */
export function hashedNgrams(words: Word[]): number[] {
  const found = new Set<number>();
  let before = 0;
  for (const word of words.filter(({ code }) => !code).slice(0, MAX_WORDS)) {
    const text = word.text.slice(0, 30);
    // Thirty bits keep each one a small integer, which the engine does not box.
    const whole = hash(stem(word.text).slice(0, 30)) >>> 2 | 1;
    found.add(whole).add(hash(text, before) >>> 3 << 1);
    before = whole;
    const padded = ` ${text} `;
    for (let at = 0; at + GRAM <= padded.length; at++) {
      found.add(hash(padded.slice(at, at + GRAM), 1) >>> 3 << 1);
    }
  }
  return [...found];
}
