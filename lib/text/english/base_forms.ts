/** The words that this one may be a regular form of. */
export function baseForms(word: string): string[] {
  const bare = word.replace(/(?:es|ed|ing|ly)$/, "");
  const bases = [
    bare,
    word.replace(/[sd]$/, ""),
    word.replace(/ing$/, "e"),
    word.replace(/ie[sd]$/, "y"),
  ];
  if (bare !== word && bare.at(-1) === bare.at(-2)) bases.push(bare.slice(0, -1));
  return bases.filter((base) => base !== word && base.length > 3);
}
