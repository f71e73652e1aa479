import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { claudeCode, Terminal } from "../support/claude.ts";
import { BLOG, clientTest, init, NEWSLETTER, times } from "../support/client.ts";
import { writeLauncher } from "../support/launcher.ts";
import { copyFolder, FIXTURES } from "../support/world.ts";

const BLOCK = "=== PROJECT CONTEXT DETECTED ===";

clientTest(
  "after init, the first request holds the notes of the project named",
  async (world, model) => {
    Deno.removeSync(join(world.vault, "ctxhook.jsonc"));
    await init(world);
    const claude = await claudeCode(world, model);
    const [first] = await claude.requests(["-p", "let's draft tomorrow's newsletter"]);
    assertEquals(times(first, NEWSLETTER), 1);
    assertEquals(times(first, BLOCK), 1);
    const [other] = await claude.requests(["-p", "what's the weather"]);
    assertEquals(times(other, BLOCK), 0);
  },
);

clientTest("a question with no keyword brings the note that answers it", async (world, model) => {
  world.write({
    "Decisions/password-hashing.md":
      "# Password hashing\n\nI picked scrypt over bcrypt because it is memory-hard.\n",
  });
  await init(world);
  const claude = await claudeCode(world, model);
  const [first] = await claude.requests(["-p", "why did I pick scrypt over bcrypt?"]);
  for (const part of ["Possibly related notes", "password-hashing.md", "it is memory-hard"]) {
    assertStringIncludes(first, part);
  }
});

clientTest("/ctx devx gives the model that project's notes, once", async (world, model) => {
  Deno.removeSync(world.vault, { recursive: true });
  copyFolder(join(FIXTURES, "routing", "vault"), world.vault);
  await init(world);
  const claude = await claudeCode(world, model);
  const note = "Moving from Jenkins to Buildkite";
  const [first] = await claude.requests(["-p", "/ctx devx"]);
  assertEquals([times(first, note), times(first, BLOCK)], [1, 1]);
  const [second] = await claude.requests(["-p", "--continue", "more on devx, please"]);
  assertEquals(times(second, note), 1);
});

clientTest("the arguments of /ctx never run as code", async (world, model) => {
  await init(world);
  const claude = await claudeCode(world, model);
  const tricks = [
    'Bob\'s "plan"; touch ran $(touch ran) `touch ran`',
    "blog\nEOF\nCTXHOOK_END\ntouch ran",
  ];
  for (const words of tricks) {
    const [request] = await claude.requests(["-p", `/ctx ${words}`]);
    assertStringIncludes(request, "Cannot find the project");
    assert(![...Deno.readDirSync(world.vault)].some(({ name }) => name === "ran"));
  }
});

clientTest(
  "from a repository elsewhere, the agent can read what was listed",
  async (world, model) => {
    const vault = world.folder("notes (2) [old]");
    const notes = ["one", "two", "three"].map((name) => `Zephyr/${name}.md`);
    const text = (path) => `${"A line of the plan.\n".repeat(250)}The end of ${path}\n`;
    world.write({
      ...Object.fromEntries(notes.map((path) => [join(vault, path), text(path)])),
      [join(vault, "ctxhook.jsonc")]: [{ id: "zephyr", keywords: ["zephyr"], context: notes }],
      [join(vault, ".obsidian/data.json")]: "a plugin's key",
    });
    await init(world, "--global", "--vault", vault);
    const cwd = world.folder("code");
    world.git(cwd, "init");
    const claude = await claudeCode(world, model, [cwd]);
    const [first] = await claude.requests(["-p", "what is next on zephyr?"], { cwd });
    const listed = notes.filter((path) => !first.includes(`The end of ${path}`));
    assert(listed.length > 0);
    for (const path of listed) assertStringIncludes(first, `- ${join(vault, path)}`);

    const reads = [...listed, ".obsidian/data.json"].map((path) => join(vault, path));
    model.willAnswer(...reads.map((file_path) => ({ tool: "Read", input: { file_path } })));
    const last = (await claude.requests(["-p", "--continue", "read them"], { cwd })).at(-1);
    for (const path of notes) assertStringIncludes(last, `The end of ${path}`);
    assertEquals(times(last, "a plugin's key"), 0);
  },
);

clientTest("a program whose path has a space and an apostrophe works too", async (world, model) => {
  const launcher = join(world.folder("Wren's tools"), "ctxhook");
  writeLauncher(launcher);
  await world.run(["init"], { env: { CTXHOOK_LAUNCHER: launcher } });
  assertStringIncludes(world.read(".claude/settings.local.json"), "s tools/ctxhook");
  const claude = await claudeCode(world, model);
  assertStringIncludes((await claude.requests(["-p", "/ctx blog"]))[0], BLOG);
  assertStringIncludes((await claude.requests(["-p", "the newsletter"]))[0], NEWSLETTER);
});

clientTest("the statusline shows the project, which survives /clear", async (world, model) => {
  await init(world);
  const terminal = new Terminal(await claudeCode(world, model));
  try {
    await terminal.shows("my vault | ");
    await terminal.type("let's draft the newsletter");
    await terminal.shows("my vault ⟨Newsletter⟩ | ctx: ");
    await terminal.type("/clear");
    model.willAnswer({ text: "Carrying on." });
    await terminal.type("go on");
    await terminal.shows("Carrying on.");
    assertEquals(times(model.requests.at(-1), "let's draft the newsletter"), 0);
    assertEquals(times(model.requests.at(-1), NEWSLETTER), 1);
  } finally {
    await terminal.end();
  }
});
