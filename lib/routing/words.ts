export interface Word {
  /** In lower case, without accents or a possessive. */
  text: string;
  /** What stands between it and the word before. */
  gap: string;
  /** Which clause it is in. */
  clause: number;
  /** Has a capital that the start of a sentence does not explain. */
  named: boolean;
  capital: boolean;
  /** In capitals throughout, as PDF and PDFs are. */
  acronym: boolean;
  /** Part of a path, an identifier or a flag. */
  code: boolean;
}

const PLAIN_WORD = /\d+(?:[.:]\d+)+s?|[a-z\d]+(?:'[a-z]{1,2}\b)?(?:\+\+|#(?!\w))?/gi;

/** Scripts that use no spaces, and emoji, give a word for each character. */
const ANY_WORD =
  /[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\u2600-\u27bf]|[\ud800-\udbff].|\d+(?:[.:]\d+)+s?|[a-z\d\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u0dff\u1000-\u1fff]+(?:'[a-z]{1,2}\b)?(?:\+\+|#(?!\w))?/gi;

function fold(text: string): string {
  return text.normalize("NFKD").replace(/[\u0300-\u036f\u200b-\u200f\ufe0f\u00ad]/g, "").normalize(
    "NFC",
  )
    .replaceAll("’", "'").replaceAll("ß", "ss");
}

/** Whether a run of characters between spaces is code. "blog/podcast" and "notes.md" are not. */
function isCode(chunk: string): boolean {
  return /^\W?(?:--?[a-z]|[$@.~]\/?[a-zA-Z_]|\/\w+\/)|\w(?:_|::|->|[=@<\\])\S|\w\((?!\w\))|\/\S*[/.]\w|\w\/\W*$|[a-z]\.(?!md\b)[a-z]|^[A-Z]\w+-[A-Z]\w+:/
    .test(chunk);
}

/** Splits text into words, with what routing needs to know of each one's surroundings. */
export function splitWords(given: string): Word[] {
  const plain = !/[^\0-~]/.test(given);
  const text = plain ? given : fold(given);
  const pattern = plain ? PLAIN_WORD : ANY_WORD;
  const words: Word[] = [];
  let [end, clause, first] = [0, 0, 0];
  let chunkStart = 0;
  const closeChunk = (chunk: string): void => {
    if (chunk.length > 3 && isCode(chunk.slice(0, 300))) {
      for (const word of words.slice(first)) word.code = true;
    }
  };
  for (let found; (found = pattern.exec(text));) {
    const raw = found[0];
    const gap = text.slice(end, found.index);
    const simple = gap === " " || !gap;
    // An unspaced script parts chunks as a space does.
    const space = simple ? gap.length - 1 : Math.max(gap.lastIndexOf(" "), gap.lastIndexOf("\n"));
    if (space >= 0 || raw > "\u0e00" || (words.at(-1)?.text ?? "") > "\u0e00") {
      if (!simple || words.length - first > 1 || !/\w/.test(text[chunkStart]!)) {
        closeChunk(text.slice(chunkStart, end + Math.max(0, space)).trim());
      }
      [first, chunkStart] = [words.length, end + space + 1];
    }
    const opens = !words.length || !simple && /[.!?:]\W*\s|\n/.test(gap);
    if (opens || !simple && /[,;()—–。、]\s|\s[-(]|[,;—。、]/.test(gap)) clause++;
    let lower = raw.toLowerCase();
    const capital = lower !== raw;
    if (lower.includes("'")) {
      lower = lower.endsWith("n't") ? lower.replace("'", "") : lower.split("'")[0]!;
    }
    const inner = capital && raw.slice(1) !== raw.slice(1).toLowerCase();
    const named = capital && lower !== "i" && (!opens || inner);
    const acronym = inner && raw.slice(0, -1) === raw.slice(0, -1).toUpperCase();
    words.push({ text: lower, gap, clause, named, capital, acronym, code: false });
    end = found.index + raw.length;
  }
  if (words.length - first > 1 || chunkStart < end - (words.at(-1)?.text.length ?? 0)) {
    closeChunk(text.slice(chunkStart));
  }
  return words;
}

/** A crude stem, for comparing a prompt with notes and with earlier prompts. */
export function stem(word: string): string {
  let end = word.length;
  if (end < 4) return word;
  if (word.endsWith("ies")) return `${word.slice(0, -3)}y`;
  if (word.endsWith("s") && !word.endsWith("ss")) end--;
  if (end > 5 && word.endsWith("ing", end)) end -= 3;
  else if (end > 4 && word.endsWith("ed", end)) end -= 2;
  else if (end > 3 && word[end - 1] === "e") end--;
  return word.slice(0, end > 3 && word[end - 1] === word[end - 2] ? end - 1 : end);
}
