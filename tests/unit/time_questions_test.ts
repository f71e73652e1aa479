import { assertEquals, assertMatch } from "@std/assert";
import * as fc from "fast-check";
import { withView } from "../../lib/reader/view.ts";
import { dailyNotes, overdueTasks, recentFirst } from "../../lib/search/activity.ts";
import { readDatePhrase } from "../../lib/text/date_phrase.ts";
import { localDay } from "../../lib/text/dates.ts";
import { DAY } from "../../lib/text/format.ts";
import { contextOf, daysAgo, note, NOW, recallIn, writeAt } from "../support/memories.ts";
import { test } from "../support/world.ts";

const paths = async (world, query, options) => (await recallIn(world, query, options)).paths;

// NOW is Wednesday, 13 January 2027.
Deno.test("a date phrase gives its first and last day", () => {
  for (
    const [text, days] of [
      ["what did I do Yesterday?", "2027-01-12 2027-01-12"],
      ["the day before yesterday", "2027-01-11 2027-01-11"],
      ["qué hice ayer", "2027-01-12 2027-01-12"],
      ["昨天做了什么", "2027-01-12 2027-01-12"],
      ["3 days ago", "2027-01-10 2027-01-10"],
      ["this week", "2027-01-11 2027-01-17"],
      ["last week", "2027-01-04 2027-01-10"],
      ["two weeks ago", "2026-12-28 2027-01-03"],
      ["last month", "2026-12-01 2026-12-31"],
      ["in the past few days", "2027-01-10 2027-01-13"],
      ["7d", "2027-01-06 2027-01-13"],
      ["on Monday", "2027-01-11 2027-01-11"],
      ["last wednesday", "2027-01-06 2027-01-06"],
      ["due friday", "2027-01-15 2027-01-15"],
      ["since friday", "2027-01-08 2027-01-13"],
      ["in March", "2026-03-01 2026-03-31"],
      ["march", "2026-03-01 2026-03-31"],
      ["due in March", "2027-03-01 2027-03-31"],
      ["may I see February 2024", "2024-02-01 2024-02-29"],
      ["on Dec 24th", "2026-12-24 2026-12-24"],
      ["7 May, 2023", "2023-05-07 2023-05-07"],
      ["2026-11-05", "2026-11-05 2026-11-05"],
      ["2026-11", "2026-11-01 2026-11-30"],
      ["in 2025", "2025-01-01 2025-12-31"],
      ["we may march on", undefined],
      ["in marketing, 3 decisions", undefined],
      ["retry for 30 days after a failure", undefined],
    ]
  ) {
    const range = readDatePhrase(text, NOW);
    assertEquals(range && `${localDay(range.from)} ${localDay(range.to - 1)}`, days, text);
  }
});

Deno.test("any text gives no date phrase, or a range between real times", async () => {
  const word = fc.constantFrom(
    ...("last next since due in on may 31 0 9999 2026-13 2026-02-31 days ago week d of").split(" "),
  );
  await fc.assert(
    fc.property(fc.array(word, { maxLength: 5 }), (words) => {
      const range = readDatePhrase(words.join(" "), NOW);
      return !range || Number.isFinite(range.from) && range.from < range.to;
    }),
    { seed: 1, numRuns: 3000 },
  );
});

const DIARY = {
  [`Daily/${daysAgo(1)}.md`]: "## Done\n- Tuned the kiln, see [[Kiln]]\n## Thoughts\nRain.",
  "Journal/2027/01/06.md": "Ordered glaze for the kiln.",
  "Journal/20260310.md": "- [x] Built the kiln shed",
  "Meetings/supplier.md": note({ date: daysAgo(1) }, "Prices go up."),
  "Kiln.md": "The kiln is a gas kiln. What I did yesterday, last week and in March is elsewhere.",
  "Work/todo.md": `- [ ] Pay rent 📅 ${daysAgo(-2)}\n- [ ] Renew 📅 ${daysAgo(-20)}\n` +
    `- [ ] Call Bo 📅 ${daysAgo(3)}\n- [x] Old 📅 ${daysAgo(4)}`,
  "Work/report.md": note({ due: daysAgo(9) }, "# Send the report"),
  "Workshop/late.md": `- [ ] Sweep 📅 ${daysAgo(30)}`,
};

test("a query that only names days lists their notes, the daily one first", async (world) => {
  writeAt(world, DIARY);
  const { paths: yesterday, memories } = await recallIn(world, "what did I do yesterday?");
  assertEquals(yesterday, [`Daily/${daysAgo(1)}.md`, "Meetings/supplier.md"]);
  assertEquals(memories[0].snippet, "Tuned the kiln, see [[Kiln]]");
  assertEquals(await paths(world, "last week"), ["Journal/2027/01/06.md"]);
  assertEquals(await paths(world, "what happened in March"), ["Journal/20260310.md"]);
  assertEquals(await paths(world, "what did I do today?"), []);
});

test("with a subject, the days choose among its notes", async (world) => {
  writeAt(world, DIARY);
  assertEquals(await paths(world, "kiln last week"), ["Journal/2027/01/06.md"]);
  assertEquals((await paths(world, "the kiln in March", { limit: 5 }))[0], "Journal/20260310.md");
  assertEquals((await paths(world, "gas kiln last year"))[0], "Kiln.md");
});

test("a query about what is due lists the tasks of those days", async (world) => {
  writeAt(world, DIARY);
  const { memories } = await recallIn(world, "what is due this week?");
  assertEquals(memories.map(({ snippet }) => snippet), [`Pay rent 📅 ${daysAgo(-2)}`]);
  const late = await recallIn(world, "overdue tasks");
  assertEquals(late.paths, ["Workshop/late.md", "Work/report.md", "Work/todo.md"]);
  assertMatch(late.memories[1].snippet, /^Send the report \(due 2027-01-04\)$/);
});

test("the index tells what is overdue, what each day held, and when a folder was active", async (world) => {
  writeAt(world, { ...DIARY, "Work/secret/_context.md": note({ private: true }) });
  writeAt(world, { "Work/secret/a.md": `- [ ] Hidden 📅 ${daysAgo(2)}` });
  const mappings = ["Jour", "Journal", "Daily"].map((folder) => ({ id: folder, folder }));
  writeAt(world, { "ctxhook.jsonc": mappings });
  const ctx = await contextOf(world);
  await withView(ctx, (view) => {
    assertEquals(overdueTasks(view, ["Work"]).map(({ text }) => text), [
      "Send the report",
      `Call Bo 📅 ${daysAgo(3)}`,
    ]);
    const range = { from: NOW - 10 * DAY, to: NOW };
    assertEquals(dailyNotes(view, range).map(({ day, gist }) => `${day} ${gist}`), [
      "2027-01-12 Tuned the kiln, see [[Kiln]]",
      "2027-01-06 Ordered glaze for the kiln.",
    ]);
    assertEquals(dailyNotes(view, range, ["Kiln.md"]).map(({ day }) => day), ["2027-01-12"]);
    const latest = recentFirst(ctx, view, ctx.catalog.projects());
    assertEquals(latest.map(({ id }) => id), ["Daily", "Journal", "Jour"]);
  });
});
