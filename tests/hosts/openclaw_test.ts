import { assertEquals, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { shellLine } from "../../lib/hosts/shell_line.ts";
import { CLIENTS } from "../../scripts/clients.ts";
import { claudeCode, handoffCommand } from "../support/claude.ts";
import { BLOG, Client, clientTest, init, NEWSLETTER, times, until } from "../support/client.ts";
import { PROGRAM } from "../support/world.ts";

const OWNER = "agent:main:main";
const GARDEN_CHANNEL = "agent:main:discord:channel:1234567890";
const GARDEN = "# Garden\n\nFour raised beds on allotment 12";

function freePort() {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}

/** OpenClaw once its user has run the commands that init printed, and agreed when asked. */
async function openClaw(world, model) {
  const mock = {
    baseUrl: `${model.url}/v1`,
    apiKey: "dummy",
    api: "openai-completions",
    models: [{ id: "m", name: "m", contextWindow: 200_000, maxTokens: 4096 }],
  };
  const workspace = world.folder("workspace");
  world.write({
    [join(world.home, ".openclaw/openclaw.json")]: {
      models: { providers: { mock }, catalogRefresh: { enabled: false } },
      agents: { defaults: { model: { primary: "mock/m" }, workspace, skipBootstrap: true } },
      update: { checkOnStart: false },
      plugins: { slots: { memory: "none" } },
      gateway: { mode: "local", port: freePort(), auth: { mode: "token", token: "dummy-token" } },
    },
  });
  const env = { OPENCLAW_DISABLE_BONJOUR: "1" };
  const client = new Client(world, model, await CLIENTS.openclaw(), env);
  const { steps } = await init(world, "--host", "openclaw");
  const [install, allow] = steps[0].split("\n").slice(1).map((line) => line.split(" ").slice(1));
  await client.run([...install, "--force", "--accept-capabilities"]);
  await client.run(allow);
  assertEquals((await init(world, "--host", "openclaw")).steps.join().includes("consent"), false);
  client.say = (key, text) =>
    client.requests(["agent", "--local", "--session-key", key, "-m", text]);
  return client;
}

clientTest("OpenClaw", async (world, model, t) => {
  const openclaw = await openClaw(world, model);

  await t.step("the owner's chat has the brief, and the notes on every turn", async () => {
    const [first] = await openclaw.say(OWNER, "let's draft the newsletter");
    assertEquals([times(first, NEWSLETTER), times(first, "Session context")], [1, 1]);
    const [second] = await openclaw.say(OWNER, "go on");
    assertEquals(times(second, NEWSLETTER), 1);
  });

  await t.step("a mapped channel gets its project alone, from the agent's shell too", async () => {
    const command = handoffCommand("", "newsletter", "--show");
    model.willAnswer({ tool: "exec", input: { command } });
    const last = (await openclaw.say(GARDEN_CHANNEL, "how is the newsletter?")).at(-1);
    assertEquals(times(last, GARDEN), 1);
    assertStringIncludes(last.split("CTXHOOK_END").at(-1), "ctxhook: ");
    for (const secret of [NEWSLETTER, "issue 48", "Invoice Tidewater"]) {
      assertEquals(times(last, secret), 0, secret);
    }
  });

  await t.step("a handoff goes from Claude Code to OpenClaw and back, whole", async () => {
    await init(world);
    const claude = await claudeCode(world, model);
    const fromDesk = handoffCommand("## Next actions\n- Pick a cover image\n- Proofread part 4");
    await claude.run(["-p", "time for the blog"]);
    model.willAnswer({ tool: "Bash", input: { command: fromDesk } });
    await claude.run(["-p", "--continue", "/handoff"]);

    const fromPhone = handoffCommand(
      "## Done\n- Pick a cover image\n## Next\n- Credit the photo",
      "blog",
    );
    model.willAnswer({ tool: "exec", input: { command: fromPhone } });
    const [onPhone] = await openclaw.say(OWNER, "the blog's cover is chosen; save that");
    assertStringIncludes(onPhone, "Proofread part 4");

    const [atDesk] = await claude.requests(["-p", "--continue", "I'm back"]);
    assertStringIncludes(atDesk, "Credit the photo");
    const { out } = await world.run(["handoff", "blog", "--show"]);
    const items = ["lock queue", "RSS feed", "Proofread part 4", "Credit the photo", "cover image"];
    assertEquals(items.map((item) => times(out, item)), [1, 1, 1, 1, 0]);
  });

  await t.step(
    "through the gateway, /ctx switches the project and /handoff is a skill",
    async () => {
      const gateway = openclaw.spawn(["gateway", "run"]);
      const ended = gateway.output();
      const send = (message) => {
        const params = { sessionKey: OWNER, message, idempotencyKey: crypto.randomUUID() };
        return openclaw.run(["gateway", "call", "chat.send", "--params", JSON.stringify(params)]);
      };
      try {
        await until(
          "the gateway",
          () => openclaw.run(["gateway", "call", "health"]).catch(() => ""),
          120,
        );
        const before = model.requests.length;
        await send("/ctx garden");
        await send("/handoff newsletter");
        await until("the request", () => model.requests.length > before);
        const request = model.requests[before];
        assertStringIncludes(request, "referenced skills");
        assertEquals(
          [GARDEN, BLOG, NEWSLETTER].map((note) => times(request, note)),
          [1, 0, 0],
        );
      } finally {
        gateway.kill();
        await ended;
      }
    },
  );

  await t.step("after uninstall and the command that it prints, OpenClaw works alone", async () => {
    const { steps } = JSON.parse((await world.run(["uninstall", "--json"])).out);
    await openclaw.run([...steps[0].split("\n")[1].split(" ").slice(1), "--force"]);
    const [request] = await openclaw.say(GARDEN_CHANNEL, "hello again");
    assertEquals(times(request, GARDEN), 0);
  });
});

clientTest("OpenClaw's ids, sessionless shells and merged groups", async (world, model) => {
  const openclaw = await openClaw(world, model);
  const config = world.read("ctxhook.jsonc");
  world.write({
    "ctxhook.jsonc": config.replace('"1234567890"', '"C07BEDS", "19:beds@thread.tacv2"'),
  });
  const [slack] = await openclaw.say("agent:main:slack:channel:C07BEDS", "hello");
  assertEquals(times(slack, GARDEN), 1);

  // The shell has lost the plugin's variables, as one that its hook does not reach.
  const load = `${shellLine(PROGRAM, false)} ctx blog --vault '${world.vault}'`;
  const command = `unset CTXHOOK_HOST CTXHOOK_SESSION; ${load}`;
  model.willAnswer({ tool: "exec", input: { command } });
  const teams = (await openclaw.say("agent:main:msteams:channel:19:beds@thread.tacv2", "hello")).at(
    -1,
  );
  assertEquals([times(teams, GARDEN), times(teams, BLOG)], [1, 0]);
  assertStringIncludes(teams.split("unset CTXHOOK_HOST").at(-1), "shared chat");

  await openclaw.run(["config", "set", "session.groupScope", "main"]);
  const [merged] = await openclaw.say(OWNER, "let's draft the newsletter");
  assertEquals([times(merged, NEWSLETTER), times(merged, "Session context")], [0, 0]);
});
