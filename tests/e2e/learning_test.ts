import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { listFolder } from "../../lib/platform/files.ts";
import { test } from "../support/world.ts";

let sessions = 0;

async function correct(world, prompts, project) {
  const session = `n${sessions++}`;
  for (const prompt of prompts) await world.prompt(prompt, { session });
  await world.prompt(`/ctx ${project}`, { session });
  return world.run(["ctx", project, "--session", session]);
}

/** Makes the correction, and confirms it when asked to. */
async function insist(world, prompts, project) {
  assertStringIncludes((await correct(world, prompts, project)).err, "repeat this command");
  return world.run(["ctx", project, "--session", `n${sessions - 1}`]);
}

async function loads(world, prompt, options) {
  return (await world.prompt(prompt, { session: `n${sessions++}`, ...options })).context.match(
    /^Matched: (.*)/m,
  )?.[1];
}

function stateText(folder) {
  return listFolder(folder).map(({ name, isDirectory }) =>
    isDirectory ? stateText(join(folder, name)) : Deno.readTextFileSync(join(folder, name))
  ).join("");
}

test("a missed prompt and its rewording route after one confirmation", async (world) => {
  const prompt = "why are the nightly artifacts so slow to upload this week";
  assertEquals(await loads(world.withProjects(), prompt), undefined);
  assertStringIncludes((await insist(world, [prompt], "devx")).err, "Learned");
  assertEquals(await loads(world, prompt), "DevX Team");
  assertEquals(await loads(world, "nightly artifact uploads are still crawling"), "DevX Team");
  assertEquals(await loads(world, "how do I upload a photo"), undefined);
});

test("/ctx teaches at once where the prompt had evidence for that project", async (world) => {
  const prompt = "change the invoice numbering";
  assertEquals(await loads(world.withProjects(), prompt), undefined);
  assertStringIncludes((await correct(world, [prompt], "tamo")).err, "Learned");
  assertEquals(await loads(world, prompt), "Tamo Consulting");
});

test("learned routes do not load outside the vault", async (world) => {
  const options = { cwd: world.folder("code"), env: { CTXHOOK_VAULT: world.vault } };
  world.write({ "ctxhook.jsonc": CONFIG, "../many.jsonl": labelled(150) });
  await world.run(["tune", "--import", "../many.jsonl"]);
  await insist(world, ["order the neckerchiefs"], "bakery");
  for (
    const [prompt, id] of [["order the neckerchiefs", "bakery"], ["is the rudder loose", "boat"]]
  ) {
    assertEquals(await loads(world, prompt), id);
    const { context, notice } = await world.prompt(prompt, { ...options, session: id });
    assertEquals(context, "");
    assertStringIncludes(notice, `/ctx ${id}`);
  }
});

test("nothing is learned or logged of a private project", async (world) => {
  world.write({
    "ctxhook.jsonc": [{ id: "clinic", context: ["Clinic/_context.md"] }],
    "Clinic/_context.md": "Visits.",
    "../a.jsonl": JSON.stringify({ prompt: "renew the zolvatrin", expect: ["clinic"] }),
  });
  await insist(world, ["chase the biopsy result"], "clinic");
  world.write({ "Clinic/_context.md": "---\nprivate: true\n---\nVisits." });
  assertEquals((await world.prompt("chase the biopsy result")).out, "");
  assert(!(await world.run(["route", "biopsy result"])).out.includes("chase"));
  await world.run(["tune", "--import", "../a.jsonl"]);
  await world.run(["ctx", "clinic", "--session", "p"]);
  await world.prompt("halve the zolvatrin", { session: "p" });
  const [{ name }] = listFolder(join(world.state, "v1", "vaults"));
  const state = join(world.state, "v1", "vaults", name);
  const stored = stateText(join(state, "learned")) + world.read(join(state, "routing-log.jsonl"));
  assert(!stored.includes("zolvatrin"));
});

test("a correction that was stored with other stems still matches its rewordings", async (world) => {
  await insist(world.withProjects(), ["order the neckerchiefs"], "scouts");
  const [{ name }] = listFolder(join(world.state, "v1", "vaults"));
  const state = join(world.state, "v1", "vaults", name);
  // This is how an earlier release is known.
  world.write({ [join(state, "config.cache")]: "" });
  const stored = {
    prompt: "library renewals",
    expect: ["devx"],
    instead: [],
    key: "libraryrenewals",
    terms: { library: 1.5, renewal: 2 },
    at: 1,
  };
  world.write({ [join(state, "learned", "corrections.jsonl")]: `${JSON.stringify(stored)}\n` });
  assertEquals(await loads(world, "is the library renewal done"), "DevX Team");
});

test("a correction overrules a keyword for such prompts, and no others", async (world) => {
  const prompt = "what is our budget for the spring jamboree";
  assertEquals(await loads(world.withProjects(), prompt), "Budget");
  await insist(world, [prompt, "no, wait"], "scouts");
  assertEquals(await loads(world, prompt), "Cub Scouts");
  assertEquals(await loads(world, "is the jamboree over budget"), "Cub Scouts");
  assertEquals(await loads(world, "how is my budget this month"), "Budget");
});

test("a change of subject by /ctx teaches nothing", async (world) => {
  world.withProjects();
  const cases = [
    [["draft the newsletter"], "Newsletter (Dev Notes)"],
    [["write the newsletter opener about burnout"], "Newsletter (Dev Notes)"],
    [["how's the budget looking"], "Budget"],
    [["what's the weather"], undefined],
    [["what's the capital of Mongolia"], undefined],
    [["the podcast", "make the intro punchier and trim the outro"], undefined],
    [["Proxmox won't boot"], "Homelab"],
    [["what do I still owe the CPA"], "Taxes"],
    [["good morning, hope you slept well"], undefined],
    [["fix the lint errors and rerun"], undefined],
    [["chase the nightly artifacts", "thanks"], undefined],
    [["can you make it shorter"], undefined],
    [["👍"], undefined],
    [["yes"], undefined],
    [["summarise my unread email"], undefined],
    [["clean up the downloads folder"], undefined],
    [["run the tests"], undefined],
  ];
  for (const [prompts, before] of cases) {
    assert(!(await correct(world, prompts, "devx")).err.includes("Learned"), prompts[0]);
    assertEquals(await loads(world, prompts.findLast((prompt) => prompt !== "thanks")), before);
  }
});

test("clearing a project does not unlearn its route", async (world) => {
  await correct(world.withProjects(), ["YNAB says we overspent on takeout"], "--clear");
  assertEquals(await loads(world, "YNAB says we overspent on takeout"), "Budget");
});

test("a doubtful correction is offered, and taken when it is repeated", async (world) => {
  const choose = async () => (await world.run(["ctx", "travel", "--session", "s1"])).err;
  await world.withProjects().prompt("how do I get a visa");
  assertStringIncludes(await choose(), "repeat this command");
  assertStringIncludes(await choose(), "Learned");
  assertEquals(await loads(world, "how do I get a visa"), "Travel");
});

test("a correction that is made twice overrules even a name", async (world) => {
  const prompt = "sketch the okapi enclosure signage";
  await correct(world.withProjects(), [prompt], "fernhill");
  assertEquals(await loads(world, prompt), "Okapi Freight");
  await correct(world, [prompt], "fernhill");
  assertEquals(await loads(world, prompt), "Fernhill Museum");
});

test("a handoff teaches no route to the prompts before it", async (world) => {
  const prompt = "I need to order neckerchiefs and woggles";
  await world.withProjects().prompt(prompt);
  await world.run(["handoff", "scouts", "--done", "Ordered them", "--session", "s1"]);
  await world.hook("checkpoint", { hook_event_name: "Stop" });
  assertEquals(await loads(world, prompt), undefined);
});

test("an edit confirms the prompt that loaded its project, and teaches no other", async (world) => {
  await world.withProjects().prompt("jot down my thoughts on sauerkraut crocks");
  await world.prompt("plan the renovation");
  const edit = {
    type: "tool_use",
    id: "t",
    name: "Write",
    input: { file_path: join(world.vault, "Personal/House/pantry.md") },
  };
  world.write({
    "../t.jsonl": `${JSON.stringify({ type: "assistant", message: { content: [edit] } })}\n`,
  });
  await world.hook("checkpoint", {
    hook_event_name: "Stop",
    transcript_path: join(world.root, "t.jsonl"),
  });
  assertEquals(await loads(world, "which sauerkraut crock was best"), undefined);
  assertMatch((await world.run(["tune"])).out, / 1 labelled, 0 corrections/);
});

test('the log is redacted, and "learn": false keeps none', async (world) => {
  await world.withProjects().prompt("deploy devx with password=hunter2222");
  assertStringIncludes(stateText(world.state), "deploy devx");
  assert(!stateText(world.state).includes("hunter2222"));
  await world.run(["tune", "--reset"]);
  world.write({ "ctxhook.jsonc": { ...JSON.parse(world.read("ctxhook.jsonc")), learn: false } });
  await correct(world, ["chase the nightly artifacts"], "devx");
  assertMatch((await world.run(["tune"])).out, /^0 prompts logged, 0 labelled, 0 corrections/);
});

const CONFIG = `// My projects
{
  "mappings": [
    { "id": "bakery", "keywords": ["bakery", /* risky */ "oven"] }, // weekends
    {
      "id": "boat",
      "keywords": [
        "boat" // the old one
      ]
    }
  ]
}
`;

function labelled(count) {
  const subjects = [["bakery", "sourdough croissant flour yeast"], [
    "boat",
    "mast keel rudder mooring",
  ], [null, "oven moon poem chess"]];
  const verbs = "check fetch mend price count weigh sort".split(" ");
  return Array.from({ length: count }, (_, n) => {
    const [id, words] = subjects[n % 3];
    const prompt = `${verbs[n % 7]} the ${words.split(" ")[n % 4]} for number ${n}`;
    return JSON.stringify({ prompt, expect: id ? [id] : [] });
  }).join("\n");
}

test("the learner is silent on little data, then adds and overrules, until --reset", async (world) => {
  world.write({
    "ctxhook.jsonc": CONFIG,
    "../few.jsonl": labelled(12),
    "../many.jsonl": labelled(150),
  });
  const both =
    async () => [await loads(world, "is the rudder loose"), await loads(world, "price the oven")];
  assertStringIncludes((await world.run(["tune", "--import", "../few.jsonl"])).out, "silent");
  assertEquals(await both(), [undefined, "bakery"]);
  assertEquals(await loads(world, "fetch the keel for number 1"), "boat");
  assertStringIncludes(
    (await world.run(["tune", "--import", "../many.jsonl"])).out,
    "learner is on",
  );
  assertEquals(await both(), ["boat", undefined]);
  assertEquals(await loads(world, "yes, go ahead"), undefined);
  assertStringIncludes((await world.run(["tune"])).out, " 150 labelled");
  await world.run(["tune", "--reset"]);
  assertEquals(await both(), [undefined, "bakery"]);
});

test("the model is trained when a session that taught it something ends", async (world) => {
  await world.write({ "ctxhook.jsonc": CONFIG, "../many.jsonl": labelled(90) }).run([
    "tune",
    "--import",
    "../many.jsonl",
  ]);
  const [{ name }] = listFolder(join(world.state, "v1", "vaults"));
  Deno.removeSync(join(world.state, "v1", "vaults", name, "learned", "model.cache"));
  await world.prompt("varnish my boat");
  await world.run(["ctx", "boat", "--session", "s1"]);
  assertEquals(await loads(world, "is the rudder loose"), undefined);
  world.write({
    "ctxhook.jsonc": CONFIG.replace('"mappings"', '"limits": { "checkpointMs": 1400 }, "mappings"'),
  });
  await world.hook("checkpoint", { hook_event_name: "SessionEnd" });
  assertEquals(await loads(world, "is the rudder loose"), "boat");
});

test("tune --apply edits the config, keeps its comments and shows the diff", async (world) => {
  world.write({
    "ctxhook.jsonc": CONFIG,
    "../many.jsonl": labelled(150),
    "Piano/_context.md": "# Piano",
  });
  const report = (await world.run(["tune", "--import", "../many.jsonl"])).out;
  assertMatch(report, /bakery: remove "oven"[^]*boat: add "\w+"[^]*Piano\/_context.md/);
  assertEquals(world.read("ctxhook.jsonc"), CONFIG);
  assertMatch((await world.run(["tune", "--apply"])).out, /^\+ +"rudder"/m);
  const edited = world.read("ctxhook.jsonc");
  for (const kept of ["// My projects", "/* risky */", "// weekends", '"boat", // the old one']) {
    assertStringIncludes(edited, kept);
  }
  assert(!edited.includes("oven"));
  assertEquals(await loads(world, "my piano practice"), "Piano");
  assertStringIncludes((await world.run(["tune", "--apply"])).out, "needs no edit");
});

test("tune --apply gives a found project a mapping with its old and new keywords", async (world) => {
  world.write({
    "ctxhook.jsonc": { discover: true },
    "Projects/Bakery.md": "Bread.",
    "Projects/Boat.md": "---\naliases: [Zorvik]\n---\nA sloop.",
    "Piano/_context.md": "# Piano",
    "../many.jsonl": labelled(150),
  });
  const report = (await world.run(["tune", "--import", "../many.jsonl", "--apply"])).out;
  assert(!report.includes("no mapping") && !/piano/i.test(world.read("ctxhook.jsonc")));
  await world.run(["tune", "--reset"]);
  for (const prompt of ["zorvik", "mend the rudder"]) {
    assertEquals(await loads(world, prompt), "Boat");
  }
});

test("labelled prompts saved as a list, or with comments and commas, import the same", async (world) => {
  const rows = [{ prompt: "fix the mast", expect: ["boat"] }, {
    Prompt: "sell the keel",
    Expect: "Boat",
  }];
  const loose = `\ufeff# mine\r\n${rows.map((row) => JSON.stringify(row)).join(",\r\n")}`;
  world.write({ "ctxhook.jsonc": CONFIG, "../a.json": rows, "../b.jsonl": loose });
  for (const file of ["../a.json", "../b.jsonl"]) {
    assertMatch(
      (await world.run(["tune", "--import", file])).out,
      /^Imported 2 prompts.\n.* 2 labelled/,
    );
  }
});

test("a bad line or an unknown project in an import is named, and nothing is learned", async (world) => {
  world.withProjects().write({
    "../a.jsonl": '{"prompt":"a","expect":[]}\nnope',
    "../b.jsonl": '{"prompt":"a","expect":["dvex"]}',
  });
  assertMatch((await world.run(["tune", "--import", "../a.jsonl"])).err, /a\.jsonl:2: /);
  assertMatch((await world.run(["tune", "--import", "../b.jsonl"])).err, /b\.jsonl:1: .*"devx"/);
  assertStringIncludes((await world.run(["tune"])).out, " 0 labelled");
});
