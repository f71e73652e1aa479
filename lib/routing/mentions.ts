import { type Form, spellingKeys, type Table } from "./table/table.ts";
import type { Word } from "./words.ts";
import { isMisspelled } from "./misspelled.ts";

/** A place where the prompt may speak of a project. */
export interface Mention {
  id: string;
  keyword: string;
  weight: number;
  kind: Form[4];
  /** How many words the keyword is written in. */
  length: number;
  /** The prompt's words from `from` up to, but not including, `to`. */
  from: number;
  to: number;
}

/** The middle of a long prompt was more likely pasted than typed, so it is not searched for typos. */
const TYPO_WORDS = 60;

/** Whether two different words are one slip apart: a letter added, lost, changed or swapped. */
function oneSlip(typed: string, meant: string): boolean {
  let at = 0;
  while (at < typed.length && typed[at] === meant[at]) at++;
  const [a, b] = [typed.slice(at), meant.slice(at)];
  if (a[0] === b[1] && a[1] === b[0] && a.slice(2) === b.slice(2)) return true;
  // In a short word, any other slip too easily makes another word or a name.
  return meant.length > 5 && (a === b.slice(1) || a.slice(1) === b || a.slice(1) === b.slice(1));
}

/** Maps each word that is no English word, and is one slip from a keyword's, to that word. */
export async function findTypos(table: Table, words: Word[]): Promise<Map<string, string>> {
  const typos = new Map<string, string>();
  words = words.filter((_, at) => at < TYPO_WORDS || at >= words.length - TYPO_WORDS);
  for (const text of new Set(words.filter(({ text }) => text.length > 4).map(({ text }) => text))) {
    const near = spellingKeys(text).flatMap((key) => table.find<string[]>(key) ?? []);
    const meant = !near.includes(text) &&
      near.find((word) => Math.abs(word.length - text.length) < 2 && oneSlip(text, word));
    if (meant && isMisspelled(text, meant, table)) {
      typos.set(text, meant);
    }
  }
  return typos;
}

function fitsPlace([, , , length, kind]: Form, words: Word[], from: number, to: number): boolean {
  const [first, after] = [words[from]!, words[to]];
  if (kind === "folder") {
    return /^[/\\]/.test(after?.gap ?? "") || to - from > 1 && /[/\\]/.test(words[to - 1]!.gap);
  }
  const span = words.slice(from, to);
  if (span.at(-1)!.clause !== first.clause && length < to - from) return false;
  // In code only a whole identifier counts, and only for its spacing: dev_notes, not x.invoice.
  const whole = (!from || /\s\W?$/.test(first.gap)) && (!after || /\s/.test(after.gap));
  return !span.some(({ code }) => code) || whole && span.length > 1;
}

/** Every keyword, name and folder in the words. One inside a longer one does not count. */
export function findMentions(table: Table, words: Word[], typos: Map<string, string>): Mention[] {
  const mentions: Mention[] = [];
  const seen = new Map<string, Form[] | null | undefined>();
  let covered = 0;
  for (let from = 0; from < words.length; from++) {
    let longest: Mention[] = [];
    for (let to = from + 1, key = ""; to <= words.length; to++) {
      const { text } = words[to - 1]!;
      key += typos.get(text) ?? text;
      if (!seen.has(key)) seen.set(key, table.find<Form[]>(key));
      const forms = seen.get(key);
      if (forms === undefined) break;
      const fitting = forms?.filter((form) => fitsPlace(form, words, from, to)) ?? [];
      if (fitting.length && to > covered) {
        longest = fitting.map(([id, keyword, weight, length, kind]) => ({
          id,
          keyword,
          weight,
          kind,
          length,
          from,
          to,
        }));
      }
    }
    mentions.push(...longest);
    covered = longest[0]?.to ?? covered;
  }
  return mentions;
}
