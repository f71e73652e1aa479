import { isGoingOn } from "../text/english/word_classes.ts";
import { fold, isUnspaced, type Token, tokens } from "../text/words.ts";

/** A word of a prompt or a note, with what routing needs to know of how it was written. */
export interface Word {
  /** In lower case, without accents or a possessive. */
  text: string;
  /** What stands between it and the word before. */
  gap: string;
  /** The number of the clause that it is in. */
  clause: number;
  capital: boolean;
  /** Has a capital that the start of a sentence does not explain. */
  named: boolean;
  /** Part of a path, a URL, an identifier or a flag. */
  code: boolean;
}

/** The words from `from` up to, but not including, `to`. */
export interface Span {
  from: number;
  to: number;
}

export function covers(spans: Span[], at: number): boolean {
  return spans.some(({ from, to }) => from <= at && at < to);
}

/** In a word this short an accent makes another word, as in "thé" and "año". */
const KEEPS_ACCENTS = 3;

/** Tells code in a run of characters between spaces. "blog/podcast" and "notes.md" are not code. */
const CODE =
  /^\W?(?:--?[a-z]|[$@.~]\/?[a-zA-Z_]|\/\w+\/)|\w(?:_|::|->|[=@<\\])\S|\w\((?!\w\))|\/\S*[/.]\w|\w\/\W*$|[a-z]\.(?!md\b)[a-z]|^[A-Z]\w+-[A-Z]\w+:/;

const PLAIN_GAPS = ["", " ", ", ", ". ", "? "];

/** An unspaced script gives a token for each character, and a number such as 1:1 gives one. */
function pieces(text: string): Token[] {
  const found: Token[] = [];
  for (const token of tokens(text)) {
    const { typed, start, end } = token;
    const last = found.at(-1);
    if (isUnspaced(typed)) {
      for (let at = start; at < end; at++) found.push({ typed: text[at]!, start: at, end: at + 1 });
    } else if (last?.end === start - 1 && /^\d[.:]\d/.test(text.slice(start - 2, start + 1))) {
      found[found.length - 1] = { typed: text.slice(last.start, end), start: last.start, end };
    } else found.push(token);
  }
  return found;
}

/** Marks the words that stand in code. A space or an unspaced script ends a run of it. */
function markCode(text: string, found: Token[], words: Word[]): void {
  let at = 0;
  for (const { 0: run, index } of text.matchAll(/[!-~\xc0-\u024f]{4,}/g)) {
    if (!CODE.test(run.slice(0, 300))) continue;
    for (; at < found.length && found[at]!.start < index + run.length; at++) {
      if (found[at]!.start >= index) words[at]!.code = true;
    }
  }
}

export function splitWords(given: string): Word[] {
  const text = /[^\0-~]/.test(given)
    ? given.normalize("NFKC").replace(/[\u200b-\u200f\ufe0f\xad]/g, "")
    : given;
  const found = pieces(text);
  let clause = 0;
  const words = found.map(({ typed, start, end }, at): Word => {
    const gap = text.slice(found[at - 1]?.end ?? 0, start);
    const opens = !at || gap !== " " && /[.!?:]\s|[.!?:]\W{1,4}\s|[\n|]/.test(gap);
    if (opens || gap !== " " && /[()–]\s|\s[-(]|[,;—。、]/.test(gap)) clause++;
    let lower = typed.length > KEEPS_ACCENTS ? fold(typed) : typed.toLowerCase();
    // The tokeniser drops the 't of "don't", but negation needs it.
    if (end > start + typed.length && /t/i.test(text[end - 1]!)) lower += "t";
    const capital = typed !== typed.toLowerCase();
    const inner = capital && typed.slice(1) !== typed.slice(1).toLowerCase();
    const named = capital && lower !== "i" && (!opens || inner);
    return { text: lower, gap, clause, capital, named, code: false };
  });
  // Most prompts are plain sentences, and need not pay for compiling the pattern.
  if (words.some(({ gap }) => !PLAIN_GAPS.includes(gap)) || text.includes("/")) {
    markCode(text, found, words);
  }
  return words;
}

/** A prompt such as "yes" or "run the tests", which goes on with whatever is in hand. */
export function isFollowUp(words: Word[]): boolean {
  return words.length < 10 && words.every(({ text }) => isGoingOn(text) || /^\d{1,2}$/.test(text));
}
