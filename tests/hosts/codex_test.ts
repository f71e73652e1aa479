import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { CLIENTS } from "../../scripts/clients.ts";
import { handoffCommand } from "../support/claude.ts";
import { BLOG, Client, clientTest, init, NEWSLETTER, times } from "../support/client.ts";

const EXEC = ["exec", "--skip-git-repo-check", "--sandbox", "workspace-write"];

/** The hooks as Codex lists them for the user's review. */
async function listHooks(codex) {
  const server = codex.spawn(["app-server"], { stdin: "piped" });
  const writer = server.stdin.getWriter();
  const calls = [
    { id: 1, method: "initialize", params: { clientInfo: { name: "test", version: "1" } } },
    { method: "initialized" },
    { id: 2, method: "hooks/list", params: { cwds: [codex.world.vault] } },
  ];
  await writer.write(
    new TextEncoder().encode(calls.map((call) => `${JSON.stringify(call)}\n`).join("")),
  );
  let text = "";
  for await (const chunk of server.stdout.pipeThrough(new TextDecoderStream())) {
    text += chunk;
    const line = text.match(/^\{"id":2,.*\n/m)?.[0];
    if (!line) continue;
    await writer.close();
    await server.status;
    return JSON.parse(line).result.data[0].hooks;
  }
}

/** Codex once its user has approved the hooks. `more` is added to the config. */
async function approvedCodex(world, model, more = "") {
  const file = join(world.home, ".codex", "config.toml");
  const config = `model = "mock"
model_provider = "mock"
check_for_update_on_startup = false
analytics = { enabled = false }
features = { plugins = false, apps = false, daemon_auto_start = false }
[model_providers.mock]
name = "mock"
base_url = "${model.url}/v1"
env_key = "MOCK_KEY"
wire_api = "responses"
[projects.${JSON.stringify(world.vault)}]
trust_level = "trusted"
[sandbox_workspace_write]
exclude_slash_tmp = true
${more}
`;
  world.write({ [file]: config });
  const codex = new Client(world, model, await CLIENTS.codex(), { MOCK_KEY: "dummy" });
  const hooks = await listHooks(codex);
  assert(hooks.length && hooks.every(({ trustStatus }) => trustStatus === "untrusted"));
  const trust = hooks.map(({ key, currentHash }) =>
    `[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`
  );
  world.write({ [file]: config + trust.join("") });
  return codex;
}

for (const scope of [[], ["--global"]]) {
  clientTest(
    `Codex has the notes on both turns after ${["init", ...scope].join(" ")}`,
    async (world, model) => {
      await init(world, "--host", "codex", ...scope);
      const codex = await approvedCodex(world, model);
      const [first] = await codex.requests([...EXEC, "let's draft the newsletter"]);
      assertEquals(times(first, NEWSLETTER), 1);
      assertStringIncludes(first, "Session context");
      const [second] = await codex.requests([...EXEC, "resume", "--last", "go on"]);
      assertEquals(times(second, NEWSLETTER), 1);
      const [skill] = await codex.requests([...EXEC, "resume", "--last", "$handoff blog"]);
      assertStringIncludes(skill, "saw none of this conversation");
      assertEquals(times(skill, BLOG), 0);
    },
  );
}

clientTest(
  "handoff works in Codex's sandbox, with what init said to allow",
  async (world, model) => {
    const { steps } = await init(world, "--host", "codex", "--global");
    const codex = await approvedCodex(
      world,
      model,
      steps.join("\n").match(/^writable_roots.*/m)[0],
    );
    assertEquals(
      (await init(world, "--host", "codex", "--global")).steps.filter((step) =>
        /codex`|writable/.test(step)
      ),
      [],
    );
    const cmd = handoffCommand("## Next actions\n- Count the replies");
    model.willAnswer({ tool: "exec_command", input: { cmd } });
    const requests = await codex.requests([...EXEC, "wrap up Dev Notes in Buttondown"], {
      cwd: world.folder("code"),
    });
    assertStringIncludes(
      world.read("Publishing/Newsletter/_last-session.md"),
      "Count the replies",
      requests.at(-1).slice(-1500),
    );
  },
);

clientTest(
  "without that, handoff saves in the vault or says what to allow",
  async (world, model) => {
    await init(world, "--host", "codex", "--global");
    const codex = await approvedCodex(world, model);
    const call = (item) => ({
      tool: "exec_command",
      input: { cmd: handoffCommand(`## Next actions\n- ${item}`) },
    });
    model.willAnswer(call("Count the replies"));
    const inside = await codex.requests([...EXEC, "wrap up the newsletter"]);
    assertStringIncludes(
      world.read("Publishing/Newsletter/_last-session.md"),
      "Count the replies",
      inside.at(-1).slice(-1500),
    );

    model.willAnswer(call("Thank the readers"));
    const outside = await codex.requests([...EXEC, "wrap up Dev Notes in Buttondown"], {
      cwd: world.folder("code"),
    });
    const result = outside.at(-1).split("CTXHOOK_END").at(-1);
    assertStringIncludes(result, "Thank the readers");
    assertStringIncludes(result, "--add-dir");
  },
);

clientTest("on Codex, $ctx loads what the user typed", async (world, model) => {
  await init(world, "--host", "codex");
  const codex = await approvedCodex(world, model);
  const cmd = world.read(".codex/skills/ctx/SKILL.md").match(/```sh\n(.*)/)[1];
  model.willAnswer({ tool: "exec_command", input: { cmd } });
  const [first, second] = await codex.requests([...EXEC, "$ctx blog"]);
  assertEquals([times(first, BLOG), times(second, BLOG)], [0, 1]);
  assertStringIncludes(first, "recall/SKILL.md");
});

clientTest("a subagent of Codex gets the project's paths", async (world, model) => {
  await init(world, "--host", "codex");
  const codex = await approvedCodex(world, model);
  const input = { message: "Count the posts." };
  // Either agent may get either pause. They keep the parent alive until the other has started.
  const pause = { tool: "exec_command", input: { cmd: "sleep 5" } };
  model.willAnswer({ namespace: "multi_agent_v1", tool: "spawn_agent", input }, pause, pause);
  const requests = await codex.requests([...EXEC, "time for the blog"]);
  const first = requests.find((request) => !request.includes("time for the blog"));
  assertStringIncludes(first, "Publishing/Blog/_context.md");
  assertEquals(times(first, BLOG), 0);
});
