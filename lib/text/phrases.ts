export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

/** At most `max` UTF-16 units, ending in an ellipsis if cut, and never half a character. */
export function clip(text: string, max: number): string {
  if (text.length <= max) return text;
  return max < 1 ? "" : text.slice(0, max - 1).replace(/[\ud800-\udbff]$/, "") + "…";
}
