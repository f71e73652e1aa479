import { WORD_LIST } from "./word_list.ts";

/** The rarity of a word that the dictionary lacks: a name, a coinage or a typo. */
export const UNLISTED = 5;

function listed(word: string): number {
  const start = WORD_LIST.indexOf(`\n${word.slice(0, 3)}0`);
  if (start < 0 || word.length < 3) return UNLISTED;
  const line = WORD_LIST.slice(start + 4, WORD_LIST.indexOf("\n", start + 1));
  const rest = word.slice(3);
  for (let at = 0; (at = line.indexOf(rest, at + 1)) > 0 && at < line.length;) {
    const rank = line[at + rest.length]!;
    if (line[at - 1]! <= "9" && rank <= "9") return +rank;
  }
  return UNLISTED;
}

/** How rare a lower-case word is in ordinary English, from 1 (the commonest) to UNLISTED. */
export function rarity(word: string): number {
  if (!/^[a-z]+$/.test(word)) return UNLISTED;
  const bases = [
    word.replace(/(?:s|es|ed|d|ing|ly)$/, ""),
    word.replace(/(?:s|d)$/, ""),
    word.replace(/ing$/, "e"),
  ];
  return Math.min(
    listed(word),
    ...bases.filter((base) => base !== word && base.length > 3).map(listed),
  );
}
