import { parseDate } from "../../vault/dates.ts";
import { plainLine } from "../../vault/lines.ts";
import type { Note } from "../../vault/parse_note.ts";
import { parseTask } from "../../vault/tasks.ts";

const URGENT_MARK = /\b(?:URGENT|CRITICAL|BLOCKER|ASAP|EMERGENCY|P0|SEV-?[01])\b|#urgent\b|🚨/;
const URGENT_OPENING =
  /\b(?:urgent(?:ly)?|asap|outage)\b|^\W{0,5}(?:critical|blocker|emergency)[:!\]]|\b(?:prod|production|site|server|api) is down\b/i;

/**
 * The line that makes an inbox note urgent; of several, an undated or the latest one. Lower-case
 * words count only at the note's start and in lists.
 */
export function urgentLineOf({ title, lines }: Note): string | undefined {
  const said = lines.filter(({ type }) => type !== "code").map(({ text }) => text);
  const urgentLines = [title, ...said].filter((text, at) => {
    const task = parseTask(text);
    const early = at < 3 || task || text.startsWith("- ");
    return task?.open !== false && !text.includes("~~") &&
      (URGENT_MARK.test(text) || early && URGENT_OPENING.test(text.slice(0, 300))) &&
      !/(?:\b(?:not|non|no longer|nothing|no)|n['’]t)[ -](?:\w+ )?urgent/i.test(text);
  });
  const dateOf = (text: string): number => parseDate(text) ?? Infinity;
  const line = urgentLines.length
    ? urgentLines.reduce((a, b) => dateOf(b) > dateOf(a) ? b : a)
    : undefined;
  return line && (parseTask(line)?.text ?? plainLine(line));
}
