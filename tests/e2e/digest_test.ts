import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { test } from "../support/world.ts";

const filler = (topic, sections) =>
  Array.from(
    { length: sections },
    (_, n) => `## ${topic} ${n}\n\n${"The tide tables were checked again. ".repeat(28)}\n`,
  ).join("\n");

const load = async (world, files, name = "Okapi") =>
  (await world.write({ "ctxhook.json": { discover: true }, ...files })
    .prompt(`let's work on ${name}`, { session: crypto.randomUUID() })).context;

test("an 84 KB note gives its status, next step and open tasks in under 4,000 characters", async (world) => {
  const text = `---\nstatus: waiting for the permit\n---\n# Okapi\n\nA ferry for the northern ` +
    `islands.\n\n%% a comment\nof two lines %%\n\n${filler("Log", 42)}\n## Tasks\n\n` +
    `- [x] Buy the hull\n- [ ] Paint the hull\n- [ ] ~~Monday~~ Tuesday: call Ana\n\n` +
    `\`\`\`\n- [ ] not a task\n\`\`\`\n\n${
      filler("Meeting", 41)
    }\n## Next steps\n\nRing the harbour.\n`;
  assert(text.length > 84_000);
  const context = await load(world, { "Projects/Okapi.md": text });
  assert(context.length < 4000, `${context.length}`);
  assertMatch(
    context,
    /waiting for the permit[^]*Paint the hull[^]*call Ana[^]*Ring the harbour[^]*northern islands/,
  );
  assert(!/Buy the hull|not a task|a comment/.test(context));
  assertStringIncludes(context, `\n${text.split("\n").indexOf("## Log 3") + 1}: ## Log 3\n`);
  assertStringIncludes(context, "  - Projects/Okapi.md");
});

test("a status and a next step are found however they are written", async (world) => {
  const spellings = [
    "---\ncurrent_status: afloat\nnext-action: bail\n---\n",
    "**Status:** afloat\n**Next step**: bail\n",
    "- status:: afloat\n- next:: bail\n",
    "## 📍 Current status (March)\nafloat\n## Next\n- bail\n",
    "## Estado\nafloat\n## Próximos passos\nbail\n",
    "## 当前状态\nafloat\n## 下一步行动\nbail\n",
    "| Field | Value |\n| - | - |\n| Status | afloat |\n| Next step | bail |\n",
    "\ufeffSTATUS: afloat\r\n\r\nNext steps:\r\n- bail\r\n",
  ];
  for (const top of spellings) {
    const context = await load(world, { "Projects/Okapi.md": `${top}\n${filler("Phase", 14)}` });
    for (const word of ["afloat", "bail"]) {
      assertMatch(context.split("Outline")[0], new RegExp(word), top);
    }
  }
});

test("a folder with no main note names its latest notes, but no private or archived one", async (world) => {
  const context = await load(world, {
    "Projects/Okapi/hull.md": "The hull is oak.",
    "Projects/Okapi/mast.md": "The mast is pine.",
    "Projects/Okapi/wages.md": "---\nprivate: true\n---\nThe cook gets double.",
    "Projects/Okapi/Archive/sails.md": "The sails were linen.",
  });
  assertEquals(["hull.md", "mast.md", "wages", "sails"].map((word) => context.includes(word)), [
    true,
    true,
    false,
    false,
  ]);
});

test("loadChildren leaves out templates and archives", async (world) => {
  world.write({
    "ctxhook.json": [{ id: "okapi", context: ["Okapi/_context.md"], loadChildren: true }],
    "Okapi/_context.md": "The parent.",
    "Okapi/Hull/_context.md": "The child.",
    "Okapi/Templates/_context.md": "A template.",
    "Okapi/4 Archive/Raft/_context.md": "An archive.",
  });
  const { context } = await world.prompt("okapi");
  assert(context.includes("The child.") && !/template|archive/i.test(context), context);
});

test("a conflict copy of the handoff is mentioned as soon as the project loads", async (world) => {
  const context = await load(world, {
    "Projects/Okapi/Okapi.md": "A ferry.",
    "Projects/Okapi/_last-session.md": "## Next\n- Paint",
    "Projects/Okapi/_last-session-DESKTOP-4F2K9.md": "## Next\n- Sand",
  });
  assertMatch(context, /conflict copy.*DESKTOP-4F2K9/);
});

test("a project's undated handoff is as old as its last commit", async (world) => {
  world.write({
    "Projects/Okapi/Okapi.md": "A ferry.",
    "Projects/Okapi/_last-session.md": "- Paint",
  });
  world.env.GIT_COMMITTER_DATE = new Date(Date.now() - 300.5 * 86_400_000).toISOString();
  for (const step of [["init"], ["add", "."], ["commit", "-m", "Notes"]]) {
    world.git(world.vault, ...step);
  }
  assertStringIncludes(await load(world, {}), "_last-session.md (300 days old)");
  assertStringIncludes((await world.run(["status"])).out, "handoff 300 days ago");
  assertStringIncludes((await world.run(["ctx", "okapi"])).out, "(300 days old)");
});
