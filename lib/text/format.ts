export const MINUTE = 60_000;

export const HOUR = 60 * MINUTE;

export const DAY = 24 * HOUR;

/** A length of time as `12m`, `5h` or `3 days`. */
export function span(ms: number): string {
  if (ms < HOUR) return `${Math.max(0, Math.floor(ms / MINUTE))}m`;
  return ms < 2 * DAY ? `${Math.floor(ms / HOUR)}h` : `${Math.floor(ms / DAY)} days`;
}

/** What follows a note's path: " (3 days old, superseded)", or "" if nothing is known. */
export function remarksOn(
  now: number,
  time: number | undefined,
  ...others: (string | false | undefined)[]
): string {
  const remarks = [time && `${span(now - time)} old`, ...others].filter(Boolean).join(", ");
  return remarks && ` (${remarks})`;
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

/** At most `max` UTF-16 units, ending in an ellipsis if cut, and never half a character. */
export function clip(text: string, max: number): string {
  if (text.length <= max) return text;
  return max < 1 ? "" : text.slice(0, max - 1).replace(/[\ud800-\udbff]$/, "") + "…";
}

/** Likewise, but it is the end that stays. */
export function clipStart(text: string, max: number): string {
  if (text.length <= max) return text;
  return max < 1 ? "" : "…" + text.slice(text.length - max + 1).replace(/^[\udc00-\udfff]/, "");
}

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
