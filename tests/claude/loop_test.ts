import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { claudeCode, handoffCommand, Terminal } from "../support/claude.ts";
import { clientTest, init, NEWSLETTER, times, until } from "../support/client.ts";

const HANDOFF = "Publishing/Newsletter/_last-session.md";

clientTest(
  "the whole loop: brief, project, handoff, compaction, crash",
  async (world, model, t) => {
    world.git(world.vault, "init");
    world.git(world.vault, "add", ".");
    world.git(world.vault, "commit", "-m", "Start the vault");
    await init(world);
    const claude = await claudeCode(world, model);
    const say = async (...args) => (await claude.requests(["-p", ...args])).at(-1);

    await t.step("the brief and the project reach the model", async () => {
      const request = await say("let's draft the newsletter");
      for (const part of ["Session context", "Start the vault", NEWSLETTER]) {
        assertStringIncludes(request, part);
      }
      assertEquals(times(request, "--- Current Todos"), 1);
    });

    await t.step("/handoff writes the file, with no further permission", async () => {
      const command = handoffCommand("## Next actions\n- [ ] Ask Ines about the 'JSONB' `example`");
      model.willAnswer({ tool: "Bash", input: { command } });
      assertStringIncludes(await say("--continue", "/handoff"), "saw none of this conversation");
      assertStringIncludes(world.read(HANDOFF), "Ask Ines about the 'JSONB' `example`");
      assertStringIncludes(world.read(HANDOFF), "Write the closing section of issue 48");
    });

    await t.step("a new session gets it", async () => {
      assertStringIncludes(
        await say("let's pick up where we left off"),
        "Ask Ines about the 'JSONB'",
      );
    });

    await t.step("after /compact the project is back exactly once", async () => {
      await say("--continue", "/compact");
      const request = await say("--continue", "more on the newsletter");
      assertEquals(times(request, "let's pick up where we left off"), 0);
      assertEquals(times(request, NEWSLETTER), 1);
    });

    await t.step("only a session that was killed at work is reported", async () => {
      const terminals = [];
      const open = async (prompt, answer) => {
        const terminal = new Terminal(claude);
        terminals.push(terminal);
        await terminal.shows("my vault git:(main)");
        if (!prompt) return terminal;
        const before = model.requests.length;
        model.willAnswer(answer);
        await terminal.type(prompt);
        await until("the request", () => model.requests.length > before);
        return terminal;
      };
      try {
        await open("sort the seed packets by month", { hang: true });
        await (await open()).end("SIGKILL");
        await open("good morning", { text: "Hello." });
        const quiet = model.requests.at(-1);
        assertEquals(times(quiet, "sort the seed packets"), 0);
        assertEquals(quiet.match(/\bdied\b/), null);

        await (await open("rename the lock queue diagram", { hang: true })).end("SIGKILL");
        await open("good afternoon", { text: "Hello." });
        const told = model.requests.at(-1);
        assertStringIncludes(told, "rename the lock queue diagram");
        assertMatch(told, /\bdied\b/);
        assertEquals(times(told, "sort the seed packets"), 0);
      } finally {
        for (const terminal of terminals) await terminal.end();
      }
    });
  },
);
