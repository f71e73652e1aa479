import { DAY } from "../text/phrases.ts";
import { parseDate } from "../vault/dates.ts";

const LABEL = "date|time|as of|written|generated|saved|timestamp|session|fecha|data|datum|" +
  "дата|日時|日付|日期|时间|時間|날짜|일시|작성일?";
const UPDATED = "updated?|modified|actuali[sz]a[a-zó]+|atualiza[a-zçã]+|mise à jour|stand|" +
  "обновлено|更新|업데이트|갱신";

/** The text from a date on, where one of the labels stands right before it. */
function afterLabel(labels: string): RegExp {
  const label = `(?<![a-z])(?<!(?:due|end|start|release|target|launch)[ _-])(?:${labels})`;
  return new RegExp(`${label}(?:[ _](?:at|on|date))?[^\\w\\n]{1,12}(.{0,20}\\d{4}.{0,30})`, "gi");
}

/** The parts of a handoff that may give its date, the most telling first. */
function dateTexts(text: string): string[] {
  const frontmatter = /^\s*---\r?\n[^]*?\n---/.exec(text.slice(0, 32_000))?.[0] ?? "";
  const top = text.slice(frontmatter.length, frontmatter.length + 1200).split(/\r?\n/)
    .filter((line) => line.trim()).slice(0, 14);
  const labelled = (text: string, labels: string): string[] =>
    /\d{4}/.test(text) ? [...text.matchAll(afterLabel(labels))].map((found) => found[1]!) : [];
  // A date in a sentence, or in the heading of a later section, is usually about something else.
  const short = top.filter((line, at) =>
    (line.startsWith("#") ? at < 5 : at < 3 && line.length < 50) &&
    !/\b(?:by|until|before|due|after|deadline|since|from|release)\b|📅|^\s*(?:[-*+]|\d+\.) /i.test(
      line,
    )
  );
  const areas = [frontmatter, top.join("\n")];
  return [
    ...areas.flatMap((area) => [...labelled(area, UPDATED), ...labelled(area, LABEL)]),
    ...short,
    ...labelled(areas.join("\n"), "created"),
  ];
}

/** The date that a handoff gives itself: in a property, its title or a line near its top. */
export function statedTime(text: string): number | undefined {
  return dateTexts(text).map(parseDate).find((time) => time !== undefined);
}

/**
 * When a handoff was written, from its whole text and its file's time. A clone or a sync renews
 * the file's time, so the stated date counts unless the file is older, or is of that same day.
 */
export function handoffWrittenAt(text: string, modified: number): number {
  const stated = statedTime(text);
  if (stated === undefined) return modified;
  // Whoever adds a session by hand seldom renews the date at the top.
  const latest = (text.match(/^#+ \W{0,4}(?:session|handoff|\d).{0,80}/gim) ?? []).map(parseDate)
    .reduce((most: number, time = 0) => time > most && time <= modified ? time : most, stated);
  const wholeDay = new Date(latest).setHours(0, 0, 0, 0) === latest;
  return wholeDay && modified - latest < DAY ? modified : Math.min(latest, modified);
}
