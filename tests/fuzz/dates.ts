import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { readDatePhrase } from "../../lib/text/date_phrase.ts";
import { localDay, parseDate, zonedTime } from "../../lib/text/dates.ts";
import { soup } from "./soup.ts";

const WORDS = "last next past this since due in on of may March sept 1 31 0 3rd 2026 9999 0000 " +
  "2026-13 2026-00 2026-02-31 12/31/2026 days week weekend months year ago a few d friday " +
  "yesterday tomorrow 上周 昨天";
const phrase = soup([...WORDS.split(" ").map((word) => `${word} `), "-", ",", "2"], 6);
const time = fc.integer({ min: Date.UTC(2000, 0) / 1000, max: Date.UTC(2060, 0) / 1000 })
  .map((seconds) => seconds * 1000);

/** A phrase gives whole days or nothing, and the usual ways to write a day give that day. */
export const property = fc.property(phrase, time, time, fc.nat(999), (text, now, then, amount) => {
  const range = readDatePhrase(text, now);
  if (range) {
    assert(range.from < range.to, "no days");
    assertEquals([range.from, range.to].map((end) => new Date(end).getHours()), [0, 0]);
  }

  const [, month, day, year] = new Date(then).toDateString().split(" ");
  for (const spelling of [localDay(then), `${month} ${+day}, ${year}`, `${day} ${month} ${year}`]) {
    const { from, to } = readDatePhrase(`what happened on ${spelling}?`, now);
    assertEquals([localDay(from), localDay(to - 1)], [localDay(then), localDay(then)]);
  }
  assertEquals(parseDate(zonedTime(then)), then);

  const earlier = new Date(now);
  earlier.setDate(earlier.getDate() - amount);
  assertEquals(localDay(readDatePhrase(`${amount} days ago`, now).from), localDay(+earlier));
});
