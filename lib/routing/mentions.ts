import type { Table } from "../index/table.ts";
import { stemOf } from "../index/terms.ts";
import { isGeneric } from "../text/english/word_classes.ts";
import { type Form, mayHaveStem, spellingKeys, STEMS } from "./table/table.ts";
import type { Span, Word } from "./words.ts";

/** A place where the prompt may speak of a project. */
export interface Mention extends Form, Span {
  /** Only the stems are the same, as in "renovating" for "renovation". */
  inflected?: boolean;
  /** The word that is taken for a typo. It is none if the dictionary has it. */
  typo?: string;
}

/** The middle of a long prompt was more likely pasted than typed, so it is not searched for typos. */
const TYPO_WORDS = 60;

/** Whether two different words are one slip apart: a letter added, lost, changed or swapped. */
function oneSlip(typed: string, meant: string, swapOnly: boolean): boolean {
  let at = 0;
  while (at < typed.length && typed[at] === meant[at]) at++;
  const [a, b] = [typed.slice(at), meant.slice(at)];
  if (a[0] === b[1] && a[1] === b[0] && a.slice(2) === b.slice(2)) return true;
  return !swapOnly && (a === b.slice(1) || a.slice(1) === b || a.slice(1) === b.slice(1));
}

/** The keywords' words that this one may be a typo of. */
function nearWords(table: Table, { text, code }: Word): string[] {
  if (code || text.length < 3) return [];
  const near = spellingKeys(text).flatMap((key) => table.find<string[]>(key) ?? []);
  return near.includes(text) ? [] : [...new Set(near)].filter((word) => oneSlip(text, word, false));
}

/** A short word that stands alone too easily becomes another word or a name by one slip. */
function isLikelyTypo(typed: string, meant: string, { length, distinctive }: Form): boolean {
  return length > 1 || meant.length > 4 && oneSlip(typed, meant, meant.length < 6 && !distinctive);
}

function fitsPlace(form: Form, words: Word[], { from, to }: Span): boolean {
  const span = words.slice(from, to);
  const [first, after] = [span[0]!, words[to]];
  const isSlash = (gap = ""): boolean => /^[/\\]|[/\\]$/.test(gap);
  if (form.kind === "folder") {
    if (form.keyword.includes("/")) return span.slice(1).some(({ gap }) => isSlash(gap));
    // One folder alone could as well be one of a source tree, unless a note follows it.
    return isSlash(after?.gap) && !/^[/\\]$/.test(first.gap) &&
      (first.capital || words.slice(to, to + 8).some(({ text }) => text === "md"));
  }
  if (span.at(-1)!.clause !== first.clause && form.length < span.length) return false;
  if (!span.some(({ code }) => code)) return true;
  // In code, a keyword counts only as a whole identifier of several words: dev_notes, not x.invoice.
  const whole = (!from || /\s\W?$/.test(first.gap)) && (!after || /\s/.test(after.gap));
  return whole && span.length > 1 && form.kind !== "part" ||
    form.kind === "name";
}

/** The spellings that begin at `from`, where each word is read as `read` gives it. */
function spelledFrom(
  table: Table,
  words: Word[],
  from: number,
  read: (at: number) => string,
): Mention[] {
  const found: Mention[] = [];
  for (let to = from + 1, key = ""; to <= words.length; to++) {
    const forms = table.find<Form[]>(key += read(to - 1));
    if (forms === undefined) break;
    for (const form of forms ?? []) {
      if (fitsPlace(form, words, { from, to })) found.push({ ...form, from, to });
    }
  }
  return found;
}

/** The mentions that would be there if the word at `at` were a typo. */
function misspelledAt(table: Table, words: Word[], at: number): Mention[] {
  const typo = words[at]!.text;
  return nearWords(table, words[at]!).flatMap((meant) =>
    [at - 2, at - 1, at].filter((from) => from >= 0)
      .flatMap((from) => spelledFrom(table, words, from, (i) => i === at ? meant : words[i]!.text))
      .filter((mention) => mention.to > at && isLikelyTypo(typo, meant, mention))
      .map((mention) => ({ ...mention, typo }))
  );
}

/** Every keyword, name and folder that the words spell, the closest spellings first. */
export function findMentions(table: Table, words: Word[]): Mention[] {
  const exact: Mention[] = [];
  const inflected: Mention[] = [];
  const misspelled: Mention[] = [];
  for (let from = 0; from < words.length; from++) {
    const { text } = words[from]!;
    const found = spelledFrom(table, words, from, (at) => words[at]!.text);
    exact.push(...found);
    // After a whole keyword, stems could only find a longer one, which takes a further word.
    const isSettled = found.some(({ kind }) => kind === "name" || kind === "keyword") &&
      isGeneric(words[from + 1]?.text ?? "the");
    if (!isSettled && mayHaveStem(table, STEMS, text)) {
      const stemAt = (at: number): string => (at === from ? STEMS : " ") + stemOf(words[at]!.text);
      for (const one of spelledFrom(table, words, from, stemAt)) {
        inflected.push({ ...one, inflected: true });
      }
    }
    const nearEnd = from < TYPO_WORDS || from >= words.length - TYPO_WORDS;
    if (nearEnd && !found.length && !isGeneric(text)) {
      misspelled.push(...misspelledAt(table, words, from));
    }
  }
  return [...exact, ...inflected, ...misspelled];
}

/** Drops each mention that lies inside a longer one, or where the same words were found already. */
export function longestMentions(mentions: Mention[]): Mention[] {
  const isExact = ({ inflected, typo }: Mention): boolean => !inflected && !typo;
  const kept: Mention[] = [];
  for (const mention of mentions.toSorted((a, b) => a.from - b.from || b.to - a.to)) {
    const last = kept.at(-1);
    const beside = last?.from === mention.from && last.to === mention.to &&
      isExact(last) === isExact(mention);
    if (!last || mention.to > last.to || beside) kept.push(mention);
  }
  return kept;
}
