import { assert, assertEquals, assertMatch } from "@std/assert";
import fc from "fast-check";
import { shorten } from "../../lib/memory/excerpt.ts";
import { formatBlock } from "../../lib/memory/format.ts";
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

test("a subject that the vault does not know gives nothing", async (world) => {
  writeAt(world, {
    ...WORK_VAULT,
    "Deploy recipe.md": "A good way to deploy on a cold morning, una vez.",
  });
  for (
    const query of [
      "a good pasta recipe",
      "how do I bake bread in a cold kitchen",
      "una buena receta de pasta",
      "?!",
      "zebra",
    ]
  ) {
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

Deno.test("a shortened text keeps to its length and never ends inside a link", () => {
  const text = fc.array(fc.constantFrom("word ", "[[a long link]] ", "😀", "x")).map((p) =>
    p.join("")
  );
  fc.assert(
    fc.property(text, fc.nat(60), (text, max) => {
      const short = shorten(text, max);
      return short.length <= max && short.isWellFormed() &&
        short.split("[[").length === short.split("]]").length;
    }),
    { seed: 1, numRuns: 500 },
  );
});
