import { baseForms } from "./base_forms.ts";
import { WORD_LIST } from "./word_list.ts";

/** The rarity of a word that the dictionary lacks: a name, a coinage or a typo. */
export const UNLISTED = 5;

const lines = new Map<string, Map<string, number>>();

/** The ranks of the words that begin with these two letters. */
function unpack(start: string): Map<string, number> {
  const ranks = new Map<string, number>();
  const at = WORD_LIST.indexOf(`\n${start}`);
  const line = at < 0 ? "" : WORD_LIST.slice(at, WORD_LIST.indexOf("\n", at + 1));
  let word = start;
  for (const entry of line.match(/[A-Z][a-z]*/g) ?? []) {
    const code = entry.charCodeAt(0) - 65;
    ranks.set(word = word.slice(0, 2 + (code >> 2)) + entry.slice(1), 1 + code % 4);
  }
  lines.set(start, ranks);
  return ranks;
}

/** How rare a lower-case word is in ordinary English, from 1 (the commonest) to UNLISTED. */
export function rarity(word: string): number {
  if (!/^[a-z]{3,}$/.test(word)) return UNLISTED;
  const ranks = lines.get(word.slice(0, 2)) ?? unpack(word.slice(0, 2));
  // "savings" has two endings.
  const bases = baseForms(word).flatMap((base) =>
    word.endsWith("ings") ? [base, ...baseForms(base)] : base
  );
  return Math.min(...[word, ...bases].map((form) => ranks.get(form) ?? UNLISTED));
}
