import { eastAsianWidth } from "get-east-asian-width";

/** Combining accents, joiners and variation selectors. */
const ZERO_WIDTH = /[\u0300-\u036f\u200b-\u200f\u20d0-\u20ff\u3099\u309a]|[\ufe00-\ufe0e]/;

/** The columns that a line of text takes in a terminal. */
export function width(text: string): number {
  let columns = 0;
  for (const char of text) {
    if (char < "\u0300") columns++;
    // U+FE0F makes an emoji of the narrow symbol before it, so it counts as that second column.
    else if (!ZERO_WIDTH.test(char)) columns += eastAsianWidth(char.codePointAt(0)!);
  }
  return columns;
}

export function padToWidth(text: string, columns: number): string {
  return text + " ".repeat(Math.max(0, columns - width(text)));
}
