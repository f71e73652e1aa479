import { printable } from "./format.ts";

export const BRIEF_START = "Session context";
export const BLOCK_START = "=== PROJECT CONTEXT DETECTED ===";
export const BLOCK_END = "=== END PROJECT CONTEXT ===";

/** What opens or closes our frames and the hosts'. */
const MARKS = [
  "end project context",
  "project context detected",
  "previous session context (",
  "current todos (from",
  "</system-reminder",
  "<system-reminder",
  "</hook_context",
];
/** These are ordinary words too, so they are marks only beside a rule such as `---`. */
const RULED_MARKS = ["end context", "end handoff"];

/** Accents, characters of no width, and the second half of a character that takes two units. */
const UNSEEN =
  /[\u0300-\u036f\xad\u061c\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u2060-\u206f\ufe00-\ufe0f\ufeff\udb40\udc00-\udfff]/g;
const SPACE = /[\t\xa0\u115f\u1160\u1680\u2000-\u200a\u202f\u205f\u2800\u3000\u3164\uffa0]/g;
const RULE =
  /[=\u02d7\u2010-\u2015\u2043\u2212\u2500-\u2550\u2e3a\u30fc\ufe58\ufe63\ufe66\uff0d\uff1d]/g;
/** All but ASCII, Chinese, Japanese and Korean may pass for a letter, so no table is needed. */
const LETTER_LIKE = /[\x80-\u2fff\ua000-\uabff\ud800-\uffff]/g;

/** Where a mark could begin in an skeleton, so that most words are never compared with one. */
const STARTS =
  /<(?=[/s?~])|(?<![a-z?])(?:(?=end *[pch]|project *c|previous *s|current *t)[epc]|[epc](?=[a-z]{0,8} {0,80}[?~])|\?(?=[?~ ]{0,20}[a-z-])|\?(?<=-[ ~]{0,80}\?))/g;

/** The text as it looks, at the same length: `~` cannot be seen, and `?` could be any letter. */
function skeleton(text: string): string {
  const known = /[^\0-\x7f]/.test(text)
    ? text.replace(UNSEEN, "~").replace(SPACE, " ").replace(RULE, "-").replace(LETTER_LIKE, "?")
    : text.replaceAll("\t", " ").replaceAll("=", "-");
  return known.toLowerCase().replaceAll("0", "o");
}

/** Where the mark ends, if the skeleton has it at `start`. */
function endOf(mark: string, looks: string, start: number): number | undefined {
  let at = start;
  for (const sign of mark) {
    while (looks[at] === "~" || sign === " " && looks[at] === " ") at++;
    if (sign === " ") continue;
    if (looks[at] !== sign && looks[at] !== "?") return undefined;
    at++;
  }
  return at;
}

function isRuled(looks: string, start: number, end: number): boolean {
  return /-[ ~]*-[ ~]*$/.test(looks.slice(Math.max(0, start - 80), start)) ||
    /^[ ~]*-[ ~]*-/.test(looks.slice(end, end + 80));
}

/** Where a mark that begins at `start` ends. */
function markAt(looks: string, start: number): number | undefined {
  for (const mark of [...MARKS, ...RULED_MARKS]) {
    const end = endOf(mark, looks, start);
    if (end === undefined) continue;
    // Words in another alphabet match by their lengths alone.
    const isLatin = looks.slice(start, end).replace(/[? ~]/g, "").length * 2 > mark.length;
    const standsOut = MARKS.includes(mark) && (isLatin || looks[start] === "<");
    if (standsOut || isRuled(looks, start, end)) return end;
  }
}

/**
 * Others' text with no terminal escapes, and changed just enough that it cannot open or close our
 * frames, or the host's, even with look-alike or invisible characters.
 */
export function escapeFrames(given: string): string {
  const text = printable(given);
  const looks = skeleton(text);
  let [escaped, from] = ["", 0];
  for (const { index } of looks.matchAll(STARTS)) {
    const end = index >= from && markAt(looks, index);
    if (!end) continue;
    const words = text.slice(index, end).normalize("NFKC").replace(SPACE, " ");
    escaped += text.slice(from, index) +
      words.replace(/[ /]+|(?<=<)|[\u200b-\u200f\u2060\ufeff]/g, "_").toLowerCase();
    from = end;
  }
  return escaped + text.slice(from);
}
