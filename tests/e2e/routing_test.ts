import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { score } from "../../lib/routing/learning/calibrate.ts";
import { FIXTURES, test } from "../support/world.ts";

const lines = (text) => text.trim().split("\n").map((line) => JSON.parse(line));
const fixture = (name) => join(FIXTURES, "routing", name);
const route = async (world, prompt) =>
  JSON.parse((await world.run(["route", "--json", prompt])).out).projects;

for (
  const [vault, file] of [
    ["vault", "dev.jsonl"],
    ["vault", "fresh.jsonl"],
    [
      "vault",
      "everyday.jsonl",
    ],
    ["vault", "blind.jsonl"],
    ["third-vault", "third.jsonl"],
    ["second-vault", "second.jsonl"],
  ]
) {
  test(`${file} routes at least 90% exactly, with at most 5% wrong loads`, async (world) => {
    const loaded = lines(
      (await world.run(["route", "--json", "--vault", fixture(vault), "--file", fixture(file)]))
        .out,
    );
    const labelled = lines(Deno.readTextFileSync(fixture(file)));
    const { exact, wrong } = score(
      labelled.map(({ expect }, at) => ({ expect, loaded: loaded[at].projects })),
    );
    assert(exact >= 0.9 && wrong <= 0.05, `${exact} exact, ${wrong} wrong`);
  });
}

test("route --file and the hook agree", async (world) => {
  const sample = lines(Deno.readTextFileSync(fixture("fresh.jsonl"))).filter((_, at) =>
    at % 4 === 0
  );
  world.withProjects().write({
    "../sample.jsonl": sample.map((line) => JSON.stringify(line)).join("\r\n"),
  });
  const routed = lines((await world.run(["route", "--json", "--file", "../sample.jsonl"])).out);
  const names = new Map(
    JSON.parse(world.read("ctxhook.jsonc")).mappings.map(({ id, name }) => [id, name]),
  );
  for (const [at, { prompt }] of sample.entries()) {
    const { context } = await world.prompt(prompt, { session: `s${at}` });
    assertEquals(
      context.match(/^Matched: (.*)/m)?.[1] ?? "",
      routed[at].projects.map((id) => names.get(id)).join(", "),
      prompt,
    );
  }
});

test("route explains what loads, what lost and what was suppressed", async (world) => {
  const { out } = await world.withProjects().run([
    "route",
    "not the newsletter: devx at halvora, and the content of this file",
  ]);
  assertMatch(out, /devx: loads.*distinctive/);
  assertMatch(out, /halvora: lost on priority/);
  assertMatch(out, /newsletter: suppressed.*negated/);
  assertMatch(out, /content: suppressed.*worth/);
});

test("leaving a project takes more than entering one", async (world) => {
  const doubtful = "a trip sounds lovely, just saying I am tired";
  assertStringIncludes(
    (await world.withProjects().prompt(doubtful, { session: "fresh" })).context,
    "Matched: Travel",
  );
  await world.prompt("devx");
  assertEquals((await world.prompt(doubtful)).out, "");
  assertStringIncludes((await world.prompt("now the blog")).context, "Matched: Blog");
});

test("a project with auto false loads by ctx alone", async (world) => {
  world.write({ "ctxhook.jsonc": [{ id: "okapi", auto: false, keywords: ["okapi"] }] });
  assertEquals(await route(world, "okapi"), []);
  assertStringIncludes((await world.run(["ctx", "okapi"])).out, "Matched: okapi");
});
