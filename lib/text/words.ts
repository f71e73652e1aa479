import { stem as porter } from "porter2";

/** Scripts written without spaces, or with particles attached: Thai, kana, Han and Hangul. */
const UNSPACED = "\u0e01-\u0e5b\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7a3\uf900-\ufaff";
const LETTER =
  "a-z\\d\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u060b\u0620-\u0963\u0966-\u0e00\u0e80-\u1fff";
const NOT_ASCII = /[^\0-\x7f]/;

// The second group swallows endings such as 's, so that a lone letter means one, as in "vitamin D".
const wordPattern = (letter: string, more = ""): string =>
  `([cf](?:\\+\\+|#)|[${letter}]+${more})(?:['’](?:[sdmt]|ll|re|ve)\\b)?`;
const ASCII_WORD = new RegExp(wordPattern("a-z\\d"), "gi");
const ANY_WORD = new RegExp(wordPattern(LETTER, `|[${UNSPACED}]+`), "gi");

/** Past forms that no stemmer reaches, and in which notes tell what happened. */
const IRREGULAR = new Map(
  ("chose:choose chosen:choose wrote:write written:write built:build bought:buy sold:sell " +
    "paid:pay sent:send spent:spend met:meet ran:run broke:break broken:break lost:lose " +
    "taught:teach learnt:learn spoke:speak grew:grow children:child " +
    "gave:give given:give took:take taken:take drew:draw drawn:draw kept:keep told:tell " +
    "thought:think brought:bring began:begin begun:begin held:hold flew:fly drove:drive ate:eat")
    .split(" ").map((pair) => pair.split(":") as [string, string]),
);

/** A word as it was typed, and where it starts and ends in the text. */
export interface Token {
  typed: string;
  start: number;
  end: number;
}

/** The words of a text. A run of an unspaced script is one word. */
export function tokens(text: string): Token[] {
  return [...text.matchAll(NOT_ASCII.test(text) ? ANY_WORD : ASCII_WORD)]
    .map((found) => ({ typed: found[1]!, start: found.index, end: found.index + found[0].length }));
}

/** The text in lower case and without accents, for comparing. */
export function fold(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f\xad\u200b-\u200d]/g, "")
    .normalize().replaceAll("ß", "ss");
}

/** The folded words of a text. */
export function words(text: string): string[] {
  const folded = fold(text);
  // Indexing calls this for every line, and `match` is much faster than `matchAll`.
  const found = folded.match(NOT_ASCII.test(folded) ? ANY_WORD : ASCII_WORD) ?? [];
  return /['’]/.test(folded) ? found.map((word) => word.split(/['’]/)[0]!) : found;
}

export function isUnspaced(word: string): boolean {
  const code = word.charCodeAt(0);
  return code > 0x3000 || code > 0xe00 && code < 0xe80;
}

/** The English stem of a folded word. */
export function stem(word: string): string {
  return porter(IRREGULAR.get(word) ?? word);
}
