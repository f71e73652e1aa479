import {
  assert,
  assertEquals,
  assertMatch,
  assertNotMatch,
  assertStringIncludes,
} from "@std/assert";
import { join } from "@std/path";
import { listFolder } from "../../lib/platform/files.ts";
import { score } from "../../lib/routing/learning/calibrate.ts";
import { FIXTURES, test } from "../support/world.ts";

const lines = (text) => text.trim().split("\n").map((line) => JSON.parse(line));
const fixture = (name) => join(FIXTURES, "routing", name);
const route = async (world, prompt) =>
  JSON.parse((await world.run(["route", "--json", prompt])).out).projects;

/** What each prompt loads and, after a "?", what it offers. One process routes them all. */
async function outcomes(world, prompts, options) {
  world.write({
    "../prompts.jsonl": prompts.map((prompt) => JSON.stringify({ prompt })).join("\n"),
  });
  const file = join(world.root, "prompts.jsonl");
  const { out, err } = await world.run(["route", "--json", "--file", file], options);
  assertEquals(err, "");
  return lines(out).map(({ projects, offered }) =>
    [...projects, ...offered.map((id) => `?${id}`)].join(" ")
  );
}

async function assertOutcomes(world, expected, options) {
  const prompts = Object.keys(expected);
  const found = await outcomes(world, prompts, options);
  assertEquals(Object.fromEntries(prompts.map((prompt, at) => [prompt, found[at]])), expected);
}

const outside = (world) => ({ cwd: world.folder("code"), env: { CTXHOOK_VAULT: world.vault } });

for (
  const [vault, files, leastExact = 0.88] of [
    ["vault", ["dev", "fresh", "everyday", "blind", "code-sense"]],
    ["second-vault", ["second"]],
    ["third-vault", ["third"]],
    // The weights were fitted on the vaults above, and never on this one.
    ["held-out-vault", ["held-out"], 0.85],
  ]
) {
  test(`the prompts for ${vault} load or offer their projects, and few load another`, async (world) => {
    const labelled = files.flatMap((file) =>
      lines(Deno.readTextFileSync(fixture(`${file}.jsonl`)))
    );
    world.write({ "../all.jsonl": labelled.map((line) => JSON.stringify(line)).join("\n") });
    const routed = lines(
      (await world.run(["route", "--json", "--vault", fixture(vault), "--file", "../all.jsonl"]))
        .out,
    );
    const results = labelled.map(({ expect }, at) => ({
      expect,
      loaded: routed[at].projects,
      ...routed[at],
    }));
    const { exact, wrong } = score(results);
    const meant = results.filter(({ expect }) => expect.length);
    const reached = meant.filter(({ expect, loaded, offered }) =>
      [...loaded, ...offered].some((id) =>
        expect.includes(id)
      )
    ).length / meant.length;
    assert(
      exact >= leastExact && wrong <= 0.05 && reached >= 0.95,
      `${exact}, ${wrong}, ${reached}`,
    );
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
  assertMatch(out, /content: offered.*worth/);
});

test("leaving a project takes more than entering one", async (world) => {
  const doubtful =
    "the trip sounds lovely, just saying I am tired and it is all a lot, but fine, whatever you think";
  assertStringIncludes(
    (await world.withProjects().prompt(doubtful, { session: "fresh" })).context,
    "Matched: Travel",
  );
  await world.prompt("devx");
  assertMatch((await world.prompt(doubtful)).context, /^If this is about.*Travel/);
  assertStringIncludes((await world.prompt("now the blog")).context, "Matched: Blog");
});

test("a project with auto false loads by ctx alone", async (world) => {
  world.write({ "ctxhook.jsonc": [{ id: "okapi", auto: false, keywords: ["okapi"] }] });
  assertEquals(await route(world, "okapi"), []);
  assertStringIncludes((await world.run(["ctx", "okapi"])).out, "Matched: okapi");
});

const PASTED = "The committee went through the figures once more and found little to add. ".repeat(
  20,
);

test("strong evidence loads, doubtful evidence offers, and weak evidence is silent", async (world) => {
  await assertOutcomes(world.withProjects(), {
    "draft the newsletter": "newsletter",
    "change the invoice numbering": "?tamo",
    "the invoice handler throws a null pointer in the api test, fix the parser": "",
    "the pack meeting clashes with the marathon": "marathon ?scouts",
    "what is the capital of Mongolia": "",
  });
});

test("a stray keyword in a long text does not load, and a request at its end does", async (world) => {
  await assertOutcomes(world.withProjects(), {
    [`Shorten this. ${PASTED} The marathon was mentioned. ${PASTED}`]: "",
    [`Shorten this. ${PASTED} Someone uses buttondown. ${PASTED}`]: "",
    [`Turn this into a blog post. ${PASTED}${PASTED}`]: "blog",
    [`${PASTED}${PASTED} Put that on buttondown.`]: "newsletter",
  });
});

test("a project's distinctive name counts inside a path or a URL", async (world) => {
  await assertOutcomes(world.withProjects(), {
    "look at https://git.example.com/acme/brightwater/pull/7": "brightwater",
    "fix `~/code/okapi/src/main.ts`": "okapi",
    "fix src/okapi_client/index.ts": "okapi",
    "fix the import in src/travel/index.ts": "",
  });
});

test("one ordinary word from a project's notes is at most offered", async (world) => {
  world.write({
    "ctxhook.jsonc": [{ id: "okapi", context: ["o.md"] }],
    "o.md": "The marquee is up. We hired the marquee from Quillfeather. A marquee leaks.",
  });
  await assertOutcomes(world, { "the marquee": "?okapi", "ask Quillfeather": "okapi" });
});

test("short keywords keep their accents, and names are not stemmed", async (world) => {
  world.write({
    "ctxhook.jsonc": [{ id: "tea", keywords: ["thé", "café"] }, { id: "kesting" }, { id: "nas" }],
  });
  await assertOutcomes(world, {
    "order the thing": "",
    "mon thé": "tea",
    "my cafe": "tea",
    "who is Kest": "",
    "call Kesting": "kesting",
    "čeká nás": "",
  });
});

test("a typo in one word of a keyword matches, unless it is another word", async (world) => {
  await assertOutcomes(world.withProjects(), {
    "plan my lnog run": "marathon",
    "agenda for the pakc meeting": "scouts",
    "draft the dev ntoes": "newsletter",
    "the ice pack melting": "",
  });
});

test("too little work on a project does not negate it", async (world) => {
  await assertOutcomes(world.withProjects(), {
    "I haven't worked enough on the blog": "blog",
    "enough about the blog": "",
  });
});

test("what the host wrote does not route", async (world) => {
  await assertOutcomes(world.withProjects(), {
    "Stop hook feedback:\nThe okapi export has no tests.": "",
    "This session is being continued from a previous conversation. We spoke of okapi.": "",
    "the Stop hook feedback for okapi is odd": "okapi",
  });
});

test("a keyword may be an emoji", async (world) => {
  world.write({ "ctxhook.jsonc": [{ id: "okapi", keywords: ["🦒"] }] });
  await assertOutcomes(world, { "news on 🦒?": "okapi", "news on 🚀?": "" });
});

test("a found project routes by its name, a part of it, and the notes in its folder", async (world) => {
  world.write({
    "ctxhook.jsonc": { discover: true },
    "Projects/Release Automation/Release Automation.md": "Ship without a person.",
    "Projects/Zorvik Kiln Works/README.md": "A pottery.",
    "Projects/Zorvik Kiln Works/Glazes.md": "The celadon glaze crazes. Thin the celadon glaze.",
    "Projects/Garden Shed.md": "Needs a roof.",
  });
  await assertOutcomes(world, {
    "where did we land on release automation": "release-automation",
    "zorvik next steps": "?zorvik-kiln-works",
    "zorvik celadon next steps": "zorvik-kiln-works",
    "why does the celadon glaze still craze": "zorvik-kiln-works",
    "paint my garden shed": "garden-shed",
    "how do I release a lock in Python": "",
  });
});

test("a word that the session's project uses too does not offer another", async (world) => {
  world.write({
    "ctxhook.jsonc": { discover: true },
    "Projects/Zorvik.md": "We keep it in QuillDB.",
    "Projects/Plimbo.md": "We tried QuillDB. Then we dropped QuillDB, as QuillDB was slow.",
  });
  const prompt = "why did we pick QuillDB for it?";
  assertMatch((await outcomes(world, [prompt]))[0], /plimbo/);
  assertStringIncludes((await world.prompt("open Zorvik")).context, "Zorvik");
  assertNotMatch((await world.prompt(prompt)).out, /ctx plimbo|Matched/);
});

test("outside the vault, any match but a distinctive one is shown to the user alone", async (world) => {
  const options = outside(world.withProjects());
  await assertOutcomes(world, {
    "let's do my taxes": "?taxes",
    "check buttondown": "newsletter",
    "email the Cub Scouts parents": "scouts",
    "we had a sev 1": "?incidents",
  }, options);
  const { context, notice } = await world.prompt("let's do my taxes", options);
  assertEquals(context, "");
  assertStringIncludes(notice, "/ctx taxes");
});

test("private notes stay out of the routing vocabulary", async (world) => {
  const mark = "---\nprivate: true\n---\n";
  world.write({
    "ctxhook.jsonc": [
      { id: "okapi", context: ["Okapi/_context.md", "Okapi/mapped.md"] },
      { id: "clinic", keywords: ["vexmoor"], context: ["Clinic/_context.md"] },
    ],
    "Okapi/_context.md": "We ship with Quillfeather. %%Never with Ashgrobe.%%",
    "Okapi/mapped.md": `${mark}The debt is to Marrowind.`,
    "Okapi/beside.md": `${mark}The suit is by Thistlewick.`,
    "Clinic/_context.md": `${mark}Seen by Dr. Pennywhistle.`,
    "Clinic/visit.md": "Referred to Dr. Larkspindle.",
  });
  const secret = ["Ashgrobe", "Marrowind", "Thistlewick", "Pennywhistle", "Larkspindle", "Vexmoor"];
  assertEquals(
    await outcomes(world, ["Quillfeather", ...secret].map((name) => `write to ${name}`)),
    ["okapi", ...secret.map(() => "")],
  );
  const vaults = join(world.state, "v1", "vaults");
  const table = Deno.readTextFileSync(join(vaults, listFolder(vaults)[0].name, "routing.cache"));
  assertStringIncludes(table, "quillfeather");
  assertEquals(secret.slice(0, -1).filter((name) => table.includes(name.toLowerCase())), []);
});

test("a note or a project that was just marked private routes no more", async (world) => {
  const mark = "---\nprivate: true\n---\n";
  world.write({
    "ctxhook.jsonc": [{ id: "okapi", context: ["Okapi/_context.md", "Okapi/debts.md"] }],
    "Okapi/_context.md": "Freight.",
    "Okapi/debts.md": "The debt is to Marrowind.",
  });
  const say = async (prompt, session) => (await world.prompt(prompt, { session })).out;
  assertStringIncludes(await say("write to Marrowind", "a"), "Matched: okapi");
  world.write({ "Okapi/debts.md": `${mark}The debt is to Marrowind.` });
  assertEquals(await say("write to Marrowind", "b"), "");
  world.write({ "Okapi/_context.md": `${mark}Freight.` });
  assertEquals(await say("okapi", "c"), "");
});
