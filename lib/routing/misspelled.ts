import { rarity, UNLISTED } from "../text/english/rarity.ts";
import { isFamous, isTechnical } from "../text/english/word_classes.ts";
import { type Table, TERM } from "./table/table.ts";
import { stem } from "./words.ts";

/** A word that neither English, nor programming, nor the config, nor the notes have. */
export function isMisspelled(word: string, meant: string, table: Table): boolean {
  return rarity(word) === UNLISTED && !isTechnical(word) && !isFamous(word) && !table.find(word) &&
    (stem(word) === stem(meant) || !table.find(TERM + stem(word)));
}
