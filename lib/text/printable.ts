/** Users' text as one line that a terminal shows and does not obey. */
export function oneLine(text: string): string {
  return text.replace(/[\0- \x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]+/g, " ").trim();
}

/** Likewise, but with its lines and tabs kept. Unicode's tag characters hide text, so they go too. */
export function printable(text: string): string {
  return text.replace(
    /\x1b\[[\d;]*m|[\0-\b\v-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|\udb40[\udc00-\udc7f]/g,
    "",
  );
}
