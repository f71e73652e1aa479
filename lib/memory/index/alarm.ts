import { parseDate } from "../../vault/dates.ts";
import { plainLine } from "../../vault/lines.ts";
import type { Note } from "../../vault/parse_note.ts";
import { parseTask } from "../../vault/tasks.ts";

const ALARM = /\b(?:URGENT|CRITICAL|BLOCKER|ASAP|EMERGENCY|P0|SEV-?[01])\b|#urgent\b|🚨/;
const OPENING_ALARM =
  /\b(?:urgent(?:ly)?|asap|outage)\b|^\W{0,5}(?:critical|blocker|emergency)[:!\]]|\b(?:prod|production|site|server|api) is down\b/i;

/**
 * The line that makes an inbox note urgent; of several, an undated or the latest one. Lower-case
 * words count only at the note's start and in lists.
 */
export function alarmOf({ title, lines }: Note): string | undefined {
  const said = lines.filter(({ type }) => type !== "code").map(({ text }) => text);
  const alarms = [title, ...said].filter((text, at) => {
    const task = parseTask(text);
    const early = at < 3 || task || text.startsWith("- ");
    return task?.open !== false && !text.includes("~~") &&
      (ALARM.test(text) || early && OPENING_ALARM.test(text.slice(0, 300))) &&
      !/(?:\b(?:not|non|no longer|nothing|no)|n['’]t)[ -](?:\w+ )?urgent/i.test(text);
  });
  const dateOf = (text: string): number => parseDate(text) ?? Infinity;
  const line = alarms.length ? alarms.reduce((a, b) => dateOf(b) > dateOf(a) ? b : a) : undefined;
  return line && (parseTask(line)?.text ?? plainLine(line));
}
