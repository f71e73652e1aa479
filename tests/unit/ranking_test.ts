import { assert, assertEquals, assertMatch } from "@std/assert";
import * as fc from "fast-check";
import { shorten } from "../../lib/notes/text.ts";
import { formatBlock } from "../../lib/search/format.ts";
import { daysAgo, note, NOW, recallIn, WORK_VAULT, writeAt } from "../support/memories.ts";
import { test } from "../support/world.ts";

const paths = async (world, query, options) => (await recallIn(world, query, options)).paths;
const filler = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`f${at}.md`, `filler item${at}`]));

test("an exact title or alias ranks first, however old and unlinked", async (world) => {
  writeAt(world, {
    "Storage engine.md": "Nothing much.",
    "k.md": note({ aliases: "[The Who, K8s]" }, "Containers."),
    "C++.md": "A language.",
    "C.md": "Another language.",
    "links.md": "[[loud]]",
  });
  const loud = "# Storage engine notes on k8s\nstorage engine storage engine k8s k8s, C++ and C";
  writeAt(world, { "loud.md": note({ priority: "critical" }, loud) }, NOW);
  for (
    const [query, first] of [
      ["storage ENGINE", "Storage engine.md"],
      ["k8s", "k.md"],
      ["the who", "k.md"],
      ["c++", "C++.md"],
      ["C", "C.md"],
    ]
  ) {
    assertEquals((await paths(world, query))[0], first, query);
  }
});

test("words that no note has give nothing, even to fill a limit", async (world) => {
  writeAt(world, WORK_VAULT);
  for (const query of ["una buena receta de pasta", "?!", "zebra"]) {
    const found = await recallIn(world, query, { limit: 50 });
    assertEquals([found.paths, formatBlock(found)], [[], ""], query);
  }
});

test("a question finds its note across inflection, accents and words that no note has", async (world) => {
  writeAt(world, { ...WORK_VAULT, "x.md": "Le re\u0301sume\u0301 du cafe\u0301" });
  for (
    const [query, first] of [
      ["why did we choose Postgres?", "Decisions/database-choice.md"],
      [
        "could someone kindly enumerate whatever justified picking postgres rather than sqlite",
        "Decisions/database-choice.md",
      ],
      [
        "what were the original reasons behind moving toward sqlite",
        "Decisions/database-choice.md",
      ],
      ["any fresh thoughts regarding beacon before lunch", "Work/Beacon/_context.md"],
      ["failing webhook", "Incidents/webhook-outage.md"],
      ["webhook signatures", "Incidents/webhook-outage.md"],
      ["CAFÉ", "x.md"],
    ]
  ) assertEquals((await paths(world, query))[0], first, query);
});

test("Chinese, Japanese and Korean are found inside unspaced text", async (world) => {
  writeAt(world, {
    "zh.md": "我们决定把数据库迁移到新的服务器。猫",
    "ja.md": "来週からデータベースの移行を始めます。",
    [`${"회의록".normalize("NFD")}.md`]: "데이터베이스를 이전했습니다",
    "other.md": "今天的天气很好。明日は晴れです。",
  });
  for (
    const [query, first] of [
      ["数据库迁移", "zh.md"],
      ["为什么要迁移数据库", "zh.md"],
      ["猫", "zh.md"],
      ["データベースの移行はいつですか", "ja.md"],
      ["데이터베이스", "회의록.md"],
      ["회의록", "회의록.md"],
    ]
  ) assertEquals((await paths(world, query)).map((path) => path.normalize()), [first], query);
  assertEquals(await paths(world, "意大利面的做法"), []);
});

test("rare words, titles and phrases count for more", async (world) => {
  writeAt(world, {
    ...filler(20),
    "a.md": "boundary one two three four five layer",
    "b.md": "one two three four five boundary layer",
    "c.md": "# Wing flutter tests\nred green blue",
    "d.md": "# Red green blue\nwing flutter tests",
    "e.md": "quartz",
    "g.md": "I'd take vitamin C",
    "h.md": "take some vitamin D, and then more of it",
  });
  assertEquals(await paths(world, "boundary layer"), ["b.md", "a.md"]);
  assertEquals((await paths(world, "vitamin D"))[0], "h.md");
  assertEquals(await paths(world, "flutter"), ["c.md", "d.md"]);
  assertEquals((await paths(world, "filler quartz"))[0], "e.md");
});

test("recency and links order equal matches, and lift no weaker one", async (world) => {
  writeAt(world, {
    ...filler(20),
    "old.md": note({ date: daysAgo(300) }, "turbine blade cooling"),
    "new.md": note({ date: daysAgo(1) }, "turbine blade cooling"),
    "hub.md": note({ date: daysAgo(0), priority: "critical" }, "turbine sales figures"),
    ...Object.fromEntries([1, 2, 3, 4, 5].map((at) => [`l${at}.md`, "[[hub]]"])),
  });
  assertEquals(await paths(world, "turbine cooling", { limit: 3 }), ["new.md", "old.md", "hub.md"]);
});

test("the count follows the vault's size, and a limit goes beyond it", async (world) => {
  for (const [size, count] of [[99, 8], [100, 10], [500, 12], [1000, 15]]) {
    writeAt(world, filler(size));
    assertEquals((await paths(world, "filler")).length, count);
  }
  assertEquals((await paths(world, "filler", { limit: 400 })).length, 400);
  assertEquals(await paths(world, "item7", { limit: 400 }), ["f7.md"]);
});

test("what the best match links to follows it, by path and then by nearness", async (world) => {
  writeAt(world, {
    "a/x/start.md": "quartz [[plan]] [[b/log]] [[secret]]",
    "a/plan.md": "near",
    "b/plan.md": "far",
    "a/log.md": "near, but not the one named",
    "b/log.md": "named",
    "secret.md": note({ private: true }, "hidden"),
  });
  const found = await recallIn(world, "quartz");
  assertEquals(found.paths, ["a/x/start.md", "a/plan.md", "b/log.md"]);
  assertMatch(formatBlock(found), /\[\[a\/plan\]\] - near/);
});

test("a snippet shows the line that matched, redacted", async (world) => {
  const key = `ghp_${"a1B2".repeat(9)}`;
  writeAt(world, {
    "a.md": `Opening words.\n\n## More\n${"Padding. ".repeat(60)}The quartz token is ${key} now.`,
  });
  writeAt(world, { "b.md": `# password: hunter2x\nmica ${key}\n- [ ] mica ${key}` });
  assertMatch(
    (await recallIn(world, "quartz")).memories[0].snippet,
    /^The quartz token is \[redacted\]/,
  );
  const { memories: [{ title, snippet }] } = await recallIn(world, "mica");
  assert(!/ghp_|hunter/.test(title + snippet), title + snippet);
});

Deno.test("a shortened text keeps to its length and never ends inside a link", async () => {
  const text = fc.array(fc.constantFrom("word ", "[[a long link]] ", "😀", "x")).map((p) =>
    p.join("")
  );
  await fc.assert(
    fc.property(text, fc.nat(60), (text, max) => {
      const short = shorten(text, max);
      return short.length <= max && short.isWellFormed() &&
        short.split("[[").length === short.split("]]").length;
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("Chinese grammar alone finds nothing", async (world) => {
  writeAt(world, { ...filler(6), "garden.md": "我们的花园是什么时候浇水的", "cat.md": "猫在睡觉" });
  assertEquals(await paths(world, "我们的潜艇是什么"), []);
  assertEquals(await paths(world, "我们的花园是什么"), ["garden.md"]);
  assertEquals((await paths(world, "我们的猫呢"))[0], "cat.md");
});

test("one entry of a long glossary is found and quoted", async (world) => {
  const entries = Array.from({ length: 300 }, (_, at) => `- **Term${at}**: meaning number${at}.`);
  entries[200] = "- **Bisque**: clay that was fired once.";
  writeAt(world, {
    ...filler(20),
    "glossary.md": entries.join("\n"),
    "style.md": "# Define\nDefine a word, then define the next.",
  });
  const { memories: [{ note, snippet }] } = await recallIn(world, "define bisque");
  assertEquals(note.path, "glossary.md");
  assertMatch(snippet, /^Bisque: clay that was fired once\./);
});

test("words in one passage beat the same words far apart", async (world) => {
  const padding = (count) => Array.from({ length: count }, (_, at) => `pad${at}`).join(" ");
  writeAt(world, {
    ...filler(20),
    "apart.md": `cobalt ${padding(100)} glaze ${padding(100)}`,
    "together.md": `${padding(100)} cobalt ${padding(10)} glaze ${padding(100)}`,
  });
  assertEquals(await paths(world, "cobalt glaze"), ["together.md", "apart.md"]);
});

test("without a limit, words that are only scattered over the vault give nothing", async (world) => {
  const scattered = ["button", "header", "border", "colour", "sidebar", "modal", "footer"];
  writeAt(world, {
    ...filler(20),
    ...Object.fromEntries(scattered.map((w, at) => [`s${at}.md`, w])),
  });
  const query = `please move this ${scattered.join(" and ")}`;
  assertEquals(await paths(world, query), []);
  assertEquals((await paths(world, query, { limit: 3 })).length, 3);
});

test("a handoff's history is searched, and its old full copies count once", async (world) => {
  const copies = Array.from({ length: 80 }, (_, at) => [
    `P/_sessions/2026-11-01-1700${String(at).padStart(2, "0")}-abcdef.md`,
    "## Next actions\n- Calibrate the thermocouple\n- Order clay",
  ]);
  const left = "P/_sessions/2027-01-12_170000_abcdef.md";
  writeAt(world, {
    ...Object.fromEntries(copies),
    [left]: note({ date: daysAgo(1) }, "## Decisions\n- Stoneware, because it is cheap"),
    "P/_last-session.md": "## Next actions\n- Order clay",
    "wire.md": `${"Other words come first. ".repeat(9)}A thermocouple is two wires.`,
  });
  assertEquals(await paths(world, "why stoneware"), [left]);
  const found = await paths(world, "thermocouple", { limit: 10 });
  assertEquals([found.length, found[1]], [2, "wire.md"]);
  assertEquals((await paths(world, "calibrate")).length, 1);
  assertEquals(await paths(world, "clay"), ["P/_last-session.md"]);
  assert(!(await paths(world, "")).includes(left));
});

test("a private project's notes are not found, and do not use up the limit", async (world) => {
  writeAt(world, { "P/_context.md": "Open.", "P/a.md": "quartz quartz", "b.md": "quartz sand" });
  assertEquals(await paths(world, "quartz", { limit: 1 }), ["P/a.md"]);
  world.write({ "P/_context.md": note({ private: true }) });
  assertEquals(await paths(world, "quartz", { limit: 1 }), ["b.md"]);
});
