import { assertEquals, assertStringIncludes } from "@std/assert";
import { handoffCommand } from "../support/claude.ts";
import { BLOG, clientTest, init, NEWSLETTER, times } from "../support/client.ts";
import { approvedCodex, EXEC } from "../support/codex.ts";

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

clientTest(
  "on Codex, $ctx works as a link, in a sentence and from the IDE",
  async (world, model) => {
    await init(world, "--host", "codex");
    const codex = await approvedCodex(world, model);
    const skill = `${world.vault}/.codex/skills/ctx/SKILL.md`;
    const cmd = world.read(skill).match(/```sh\n(.*)/)[1];
    const ide =
      "# Context from my IDE setup:\n\n## Active file: Publishing/Newsletter/_context.md\n\n" +
      "## My request for Codex:\n";
    for (
      const prompt of [`[$ctx](${skill}) blog`, "first run $ctx blog and wait", `${ide}$ctx blog`]
    ) {
      model.willAnswer({ tool: "exec_command", input: { cmd } });
      const last = (await codex.requests([...EXEC, prompt])).at(-1);
      assertEquals([times(last, BLOG) > 0, times(last, NEWSLETTER)], [true, 0], prompt);
    }
  },
);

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
