import { findDate, monthNamed } from "./dates.ts";

/** Whole local days, in epoch milliseconds. `to` is the first moment after them. */
export interface DateRange {
  from: number;
  to: number;
}

export interface DatePhrase extends DateRange {
  /** The part of the text that names the days, in lower case. */
  words: string;
}

const WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const AMOUNT = `(\\d{1,4}|an?|few|couple(?: of)?|${NUMBERS.join("|")})`;

/** Words for a day near today, with its distance. A longer one comes before its own ending. */
const NEAR_DAYS: [RegExp, number][] = [
  [/day before yesterday|anteayer|anteontem|avant-hier|vorgestern|前天|一昨日/, -2],
  [/\b(?:yesterday|last night|ayer|ontem|gestern)\b|昨天|昨日|어제/, -1],
  [/\b(?:today|tonight|this (?:morning|afternoon)|hoy|hoje|heute|aujourd.hui)\b|今天|今日|오늘/, 0],
  [/\b(?:tomorrow|demain)\b|明天|明日|내일/, 1],
];

/** Every phrase has a digit, a month or one of these. Most prompts are spared the patterns. */
const SIGNS = ("day week month year night morning afternoon tomorrow ayer ontem hoy hoje semana " +
  "gestern heute woche hier aujourd demain semaine 天 日 周 週 어제 오늘 내일").split(" ");

/** The days from `first` days after the day of `time`, `count` in all. */
function days(time: number, first: number, count = 1): DateRange {
  const day = (offset: number): number => {
    const date = new Date(time);
    return new Date(date.getFullYear(), date.getMonth(), date.getDate() + offset).getTime();
  };
  return { from: day(first), to: day(first + count) };
}

function months(year: number, first: number, count = 1): DateRange {
  return { from: new Date(year, first).getTime(), to: new Date(year, first + count).getTime() };
}

/** The calendar day, week, month or year that is `offset` from the present one. */
function period(now: number, unit: string, offset: number): DateRange {
  const today = new Date(now);
  if (unit[0] === "y") return months(today.getFullYear() + offset, 0, 12);
  if (unit[0] === "m") return months(today.getFullYear(), today.getMonth() + offset);
  if (unit[0] === "d") return days(now, offset);
  const monday = offset * 7 - (today.getDay() + 6) % 7;
  return unit === "weekend" ? days(now, monday + 5, 2) : days(now, monday, 7);
}

function amountOf(word: string): number {
  if (/^\d/.test(word)) return +word;
  return NUMBERS.indexOf(word) + 1 || (word[0] === "a" ? 1 : word === "few" ? 3 : 2);
}

function lengthInDays(amount: string, unit: string): number {
  return amountOf(amount) * ({ w: 7, m: 30, y: 365 }[unit[0]!] ?? 1);
}

type Reading = [RegExp, (found: string[], now: number, ahead: boolean) => DateRange | undefined];

const READINGS: Reading[] = [
  [
    new RegExp(`\\b${AMOUNT} (day|week|month|year)s? ago\\b`),
    ([amount, unit], now) => period(now, unit!, -amountOf(amount!)),
  ],
  [
    new RegExp(
      `(?:\\b(last|past|next) |^(?=.{2,12}$))${AMOUNT} ?(days?|weeks?|months?|years?|[dw])\\b`,
    ),
    ([side, amount, unit], now) => {
      const length = lengthInDays(amount!, unit!);
      return days(now, side === "next" ? 0 : -length, length + 1);
    },
  ],
  [
    /\b(this|last|past|previous|next) (weekend|week|month|year)\b/,
    ([side, unit], now) => {
      if (side !== "past" || unit === "weekend") {
        return period(now, unit!, side === "this" ? 0 : side === "next" ? 1 : -1);
      }
      return days(now, -lengthInDays("1", unit!), lengthInDays("1", unit!) + 1);
    },
  ],
  [/semana pa?ss?ada|semaine derni.re|letzte woche|上周|先週/, (_, now) => period(now, "week", -1)],
  [/esta semana|cette semaine|diese woche|本周|这周|今週/, (_, now) => period(now, "week", 0)],
  [
    new RegExp(`\\b(?:(last|next) )?(${WEEKDAYS.join("|")})\\b`),
    ([side, name], now, ahead) => {
      const since = (new Date(now).getDay() + 6 - WEEKDAYS.indexOf(name!)) % 7;
      if (side) return days(now, side === "last" ? -since || -7 : 7 - since);
      return days(now, ahead ? (7 - since) % 7 : -since);
    },
  ],
  [
    /\b(\d{4})-(\d\d)\b(?!-)/,
    ([year, month]) => +month! < 1 || +month! > 12 ? undefined : months(+year!, +month! - 1),
  ],
  [
    // "May" and "march" are ordinary words too, so a month needs a number or a word before it.
    /(?:\b(in|on|since|during|last|from|by|before|after) |\b)(?:(\d\d?)(?:st|nd|rd|th)? (?:of )?)?\b((?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*)(?: (\d\d?)(?:st|nd|rd|th)?\b)?(?:,? (?:of )?(\d{4})\b)?/,
    ([lead, before, name, after, stated], now, ahead) => {
      const month = monthNamed(name!) - 1;
      const day = before ?? after;
      if (month < 0 || !lead && !day && !stated || +day! > 31) return undefined;
      const inYear = (year: number): DateRange =>
        day ? days(new Date(year, month, +day).getTime(), 0) : months(year, month);
      if (stated) return inYear(+stated);
      const year = new Date(now).getFullYear();
      const { from, to } = inYear(year);
      return inYear(ahead ? year + +(to <= now) : year - +((lead === "last" ? to : from) > now));
    },
  ],
  [/\b(?:in|during|since|before|after) ((?:19|20)\d\d)\b/, ([year]) => months(+year!, 0, 12)],
];

/**
 * The days that a text names, as in "yesterday", "last week", "in March" or "2027-01-02". A week
 * starts on Monday. A bare weekday or month is the latest one, or the coming one after "due".
 * "Since" extends the range to today, and "before" and "after" give the days on that side of it.
 */
export function readDatePhrase(text: string, now: number): DatePhrase | undefined {
  const lower = text.toLowerCase().trim();
  const mayHaveDate = SIGNS.some((sign) => lower.includes(sign)) || /\d/.test(lower) ||
    lower.split(/\W/).some(monthNamed);
  if (!mayHaveDate) return undefined;
  // A month's name alone is a date, as in `--since march`.
  const phrase = firstPhrase(monthNamed(lower) ? `in ${lower}` : lower, now);
  if (!phrase) return undefined;
  const beside = besidePhrase(lower, phrase);
  if (beside) return beside;
  const isOpen = phrase.words.startsWith("since") || lower.includes(`since ${phrase.words}`);
  return isOpen && phrase.from <= now ? { ...phrase, to: days(now, 0).to } : phrase;
}

/** The ends of an open range. A time of 0 stands for no date, so it must lie outside. */
const [EARLIEST, LATEST] = [1, Date.UTC(9999, 0)];

function besidePhrase(text: string, { from, to, words }: DatePhrase): DatePhrase | undefined {
  const bare = words.replace(/^(?:before|after) /, "");
  const at = text.indexOf(bare);
  const [lead, day, side] = /\b(day )?(before|after) (?:the )?$/.exec(text.slice(0, at)) ?? [];
  // "After yesterday's release" is about the release.
  if (!lead || /^['’]s/.test(text.slice(at + bare.length))) return undefined;
  const range = side === "before"
    ? day ? days(from, -1) : { from: EARLIEST, to: from }
    : day
    ? days(to, 0)
    : { from: to, to: LATEST };
  return { ...range, words: lead + bare };
}

function firstPhrase(text: string, now: number): DatePhrase | undefined {
  const date = /\d{4}/.test(text) && findDate(text);
  if (date) return { ...days(date.time, 0), words: date.words };
  for (const [pattern, offset] of NEAR_DAYS) {
    const words = pattern.exec(text)?.[0];
    if (words) return { ...days(now, offset), words };
  }
  const ahead = /\b(?:due(?! to)|deadlines?)\b/.test(text);
  for (const [pattern, read] of READINGS) {
    for (const [words, ...found] of text.matchAll(new RegExp(pattern, "g"))) {
      const range = read(found, now, ahead);
      if (range) return { ...range, words };
    }
  }
}
