import { assertEquals, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { CLIENTS } from "../../scripts/clients.ts";
import { handoffCommand, Terminal } from "../support/claude.ts";
import { BLOG, Client, clientTest, init, NEWSLETTER, times } from "../support/client.ts";

const ASK = ["-m", "gemini-2.5-flash", "-p"];

async function geminiCli(world, model) {
  world.write({
    [join(world.home, ".gemini/trustedFolders.json")]: { [world.vault]: "TRUST_FOLDER" },
    [join(world.home, ".gemini/settings.json")]: {
      security: { auth: { selectedType: "gemini-api-key" } },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false },
    },
  });
  const env = { GEMINI_API_KEY: "dummy", GOOGLE_GEMINI_BASE_URL: model.url };
  return new Client(world, model, await CLIENTS.gemini(), env);
}

clientTest("Gemini CLI has the brief and the notes on both turns", async (world, model) => {
  const gemini = await geminiCli(world, model);
  await init(world, "--host", "gemini", "--global");
  const [first] = await gemini.requests([...ASK, "let's draft the newsletter"]);
  assertEquals([times(first, NEWSLETTER), times(first, "--- Current Todos")], [1, 1]);
  const [second] = await gemini.requests(["--resume", "latest", ...ASK, "go on"]);
  assertEquals(times(second, NEWSLETTER), 1);
});

clientTest("Gemini CLI's /ctx loads a project and /handoff saves it", async (world, model) => {
  const gemini = await geminiCli(world, model);
  await init(world, "--host", "gemini");
  // In a terminal, the user approves each shell command instead.
  const [loaded] = await gemini.requests(["--yolo", ...ASK, "/ctx blog"]);
  assertEquals(times(loaded, BLOG), 1);
  assertEquals((await world.run(["statusline", "--format", "{project}"])).out, "");
  const [refused] = await gemini.requests(["--yolo", ...ASK, "/ctx Bob's $(echo x)y"]);
  assertStringIncludes(refused, "Cannot find the project");
  assertEquals(times(refused, "xy"), 0);

  const command = handoffCommand("## Next actions\n- Check the feed", "blog");
  model.willAnswer({ tool: "run_shell_command", input: { command } });
  const [asked] = await gemini.requests(["--yolo", ...ASK, "/handoff newsletter"]);
  assertStringIncludes(asked, "saw none of this conversation");
  assertEquals(times(asked, NEWSLETTER), 0);
  assertStringIncludes(world.read("Publishing/Blog/_last-session.md"), "Check the feed");
});

clientTest("a ctxhook that is gone does not block Gemini CLI's prompts", async (world, model) => {
  const gemini = await geminiCli(world, model);
  const launcher = join(world.folder("bin"), "ctxhook");
  world.write({ [launcher]: "" });
  await world.run(["init", "--host", "gemini"], { env: { CTXHOOK_LAUNCHER: launcher } });
  assertStringIncludes(world.read(".gemini/settings.json"), launcher);
  Deno.removeSync(launcher);
  assertStringIncludes((await gemini.requests([...ASK, "still there?"]))[0], "still there?");
});

clientTest("on Gemini CLI, the notes come back after /compress", async (world, model) => {
  const gemini = await geminiCli(world, model);
  gemini.words.push(...ASK.slice(0, 2));
  await init(world, "--host", "gemini");
  const terminal = new Terminal(gemini);
  try {
    await terminal.shows("Type your message");
    for (const prompt of ["let's draft the newsletter", "make it shorter"]) {
      model.willAnswer({ text: `Done: ${prompt}.` });
      await terminal.type(prompt);
      await terminal.shows(`Done: ${prompt}.`);
    }
    await terminal.type("/compress");
    await terminal.shows("compressed from");
    model.willAnswer({ text: "Carrying on." });
    await terminal.type("go on");
    await terminal.shows("Carrying on.");
    const last = model.requests.at(-1);
    assertEquals([times(last, "let's draft the newsletter"), times(last, NEWSLETTER)], [0, 1]);
    assertStringIncludes(last, "Search the user's own notes");

    // A full context makes it compress by itself at the next prompt.
    for (const [prompt, tokens] of [["fill it", 900_000], ["overflow it"], ["and again"]]) {
      model.willAnswer({ text: `Done: ${prompt}.`, tokens });
      await terminal.type(prompt);
      await terminal.shows(`Done: ${prompt}.`);
    }
    assertEquals(model.requests.slice(-2).map((request) => times(request, NEWSLETTER)), [0, 1]);
  } finally {
    await terminal.end();
  }
});
