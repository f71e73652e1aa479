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

/** Accents, the vowel marks of Hebrew and Arabic, and signs that only shape the text. */
const MARKS =
  /[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0640\u064b-\u065f\u0670\xad\u200b-\u200d]/g;

/** Letters that Unicode does not take apart, as they are typed on a keyboard that lacks them. */
const PLAIN_LETTERS: Record<string, string> = {
  ß: "ss",
  ı: "i",
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  ħ: "h",
  æ: "ae",
  œ: "oe",
  þ: "th",
};

/** The text in lower case and without accents, for comparing. */
export function fold(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return text.normalize("NFKD").toLowerCase().replace(MARKS, "").normalize()
    .replace(/[ßıøłđðħæœþ]/g, (letter) => PLAIN_LETTERS[letter]!);
}

/** The folded parts of each camelCase name in a text, by the name as `words` gives it. */
export function camelParts(text: string): Map<string, string[]> {
  const parts = new Map<string, string[]>();
  if (!/[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}/.test(text)) return parts;
  for (const { typed } of tokens(text)) {
    const humps = typed.split(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/);
    // Ids and keys change case at random, and fall into pieces of a letter or two.
    if (humps.length > 1 && typed.length >= 3 * humps.length) {
      parts.set(fold(typed), humps.map(fold));
    }
  }
  return parts;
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
