import { stem } from "porter2";
import { hash } from "../../text/hash.ts";

/** Grammar, which says nothing of a subject. It is indexed in titles alone. */
export const STOP_WORDS = new Set(
  ("a about after all also am an and any are as at be because been before being between both but " +
    "by could did didn do does doesn don each for from had has have he her here him his how i " +
    "if in into is isn it its just me more most my no nor not of on or other our she " +
    "should so some such than that the their them then there these they this those to too " +
    "very was we were what when where whether which while who whom whose why with would you your")
    .split(" "),
);

/** Past forms that no stemmer reaches, and in which notes tell what happened. */
const IRREGULAR = new Map(
  ("chose:choose chosen:choose wrote:write written:write built:build bought:buy sold:sell " +
    "paid:pay sent:send spent:spend met:meet ran:run broke:break broken:break lost:lose " +
    "taught:teach learnt:learn spoke:speak grew:grow children:child")
    .split(" ").map((pair) => pair.split(":") as [string, string]),
);

/** Scripts written without spaces, or with particles attached: Thai, kana, Han and Hangul. */
const UNSPACED = "\u0e01-\u0e5b\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7a3\uf900-\ufaff";
const LETTER = "a-z\\d\u00df-\u00f6\u00f8-\u060b\u0620-\u0963\u0966-\u0e00\u0e80-\u1fff";
const ASCII_WORD = /[cf](?:\+\+|#)|[a-z\d]+/g;
const ANY_WORD = new RegExp(`[cf](?:\\+\\+|#)|[${LETTER}]+|[${UNSPACED}]+`, "g");

/** The words of a text, in lower case and without accents. An unspaced run is one word. */
export function words(given: string): string[] {
  // Without these endings, a lone letter means something, as in "vitamin D".
  const text = given.replace(/['’](?:[sdmt]|ll|re|ve)\b/gi, "");
  if (!/[^\0-\x7f]/.test(text)) return text.toLowerCase().match(ASCII_WORD) ?? [];
  const plain = text.normalize("NFKD").toLowerCase().replace(
    /[\u0300-\u036f\xad\u200b-\u200d]/g,
    "",
  );
  return plain.normalize().replaceAll("ß", "ss").match(ANY_WORD) ?? [];
}

export function isUnspaced(word: string): boolean {
  const code = word.charCodeAt(0);
  return code > 0x3000 || code > 0xe00 && code < 0xe80;
}

/** Whether a character of an unspaced run can be a word by itself, as Han and Hangul can. */
export function standsAlone(character: string): boolean {
  return character >= "\u3400";
}

export function stemOf(word: string): string {
  return stem(IRREGULAR.get(word) ?? word);
}

/** The key under which a note is found by the whole of its title, alias or name. */
export function exactKey(title: string): number {
  return hash(`=${words(title).join(" ") || title.trim()}`);
}
