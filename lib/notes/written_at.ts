import { parseDate } from "../text/dates.ts";
import { DAY, MINUTE } from "../text/format.ts";
import { splitBranches } from "./branches.ts";
import { cutFrontmatter } from "./text.ts";

const UPDATED = "updated?|modified|actuali[sz]a[a-zó]+|atualiza[a-zçã]+|aktualisiert|" +
  "mise à jour|stand|обновлено|更新|업데이트|갱신";
const WRITTEN = "date|time|as of|written|generated|saved|timestamp|session|fecha|data|datum|" +
  "дата|日時|日付|日期|时间|時間|날짜|일시|작성일?";

/** The first date that stands right after one of the labels. */
function dateAfter(labels: string, text: string): number | undefined {
  if (!/\d{4}/.test(text)) return undefined;
  const label = `(?<![a-z])(?<!(?:due|end|start|release|target|launch)[ _-])(?:${labels})`;
  const pattern = `${label}(?:[ _](?:at|on|date))?[^\\w\\n]{1,12}(.{0,20}\\d{4}.{0,30})`;
  return firstDate([...text.matchAll(new RegExp(pattern, "gi"))].map((found) => found[1]!));
}

function firstDate(texts: string[]): number | undefined {
  return texts.map(parseDate).find((time) => time !== undefined);
}

/** The commonest properties, the most telling first. */
const DATE_KEYS = ["updated:", "last_updated:", "last-updated:", "modified:", "date:"];

/** This runs on each prompt that loads a project, where compiling a large pattern is slow. */
function usualProperty(yaml: string): number | undefined {
  const lines = yaml.split("\n");
  return firstDate(
    DATE_KEYS.flatMap((key) => lines.filter((line) => line.toLowerCase().startsWith(key))),
  );
}

/** A date in a sentence, or in the heading of a later section, is usually about something else. */
function mayDateTheFile(line: string, at: number): boolean {
  return (line.startsWith("#") ? at < 5 : at < 3 && line.length < 50) &&
    !/\b(?:by|until|before|due|after|deadline|since|from|release)\b|📅/i.test(line) &&
    !/^\s*(?:[-*+]|\d+\.) /.test(line);
}

function dateNearTop(yaml: string, body: string): number | undefined {
  const lines = body.slice(0, 1200).split("\n").filter((line) => line.trim()).slice(0, 14);
  const top = lines.join("\n");
  return dateAfter(UPDATED, yaml) ?? dateAfter(WRITTEN, yaml) ??
    dateAfter(UPDATED, top) ?? dateAfter(WRITTEN, top) ??
    firstDate(lines.filter(mayDateTheFile)) ?? dateAfter("created", `${yaml}\n${top}`);
}

/** The date that a handoff gives itself: in a property, its title or a line near its top. */
export function statedTime(text: string): number | undefined {
  const block = cutFrontmatter(text.slice(0, 32_000));
  const yaml = block.closed ? block.yaml : "";
  return usualProperty(yaml) ?? dateNearTop(yaml, block.body);
}

/** Whoever adds a session by hand seldom renews the date at the top. */
function sessionDates(text: string): number[] {
  const headings = text.match(/^#+ \W{0,4}(?:session|handoff|\d).{0,80}/gim) ?? [];
  return headings.flatMap((heading) => parseDate(heading) ?? []);
}

/**
 * When a handoff was written, from its whole text and its file's time. A clone or a sync renews
 * the file's time, so the stated date counts unless the file is older, or is of that same day.
 */
export function handoffWrittenAt(text: string, modified: number): number {
  const stated = statedTime(text);
  if (stated === undefined) return modified;
  // A file that is unchanged since its save has gained no session.
  const sessions = modified - stated < MINUTE ? [] : sessionDates(text);
  // A save from another branch than the default one dates only its own part.
  const saved = Math.max(stated, ...splitBranches(text).parts.map(({ at }) => at));
  const latest = sessions.reduce((a, b) => b > a && b <= modified ? b : a, saved);
  const wholeDay = new Date(latest).setHours(0, 0, 0, 0) === latest;
  return wholeDay && modified - latest < DAY ? modified : Math.min(latest, modified);
}
