import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { claudeCode, handoffCommand } from "../support/claude.ts";
import { clientTest, init, times } from "../support/client.ts";

const FOLDER = "Publishing/Newsletter";
const HEADING = "Work that was left without a handoff";

clientTest(
  "work with no handoff comes with its project two sessions later",
  async (world, model) => {
    await init(world);
    const claude = await claudeCode(world, model);
    const say = async (...args) => (await claude.requests(["-p", ...args])).at(-1);
    const write = (name) => ({
      tool: "Write",
      input: { file_path: join(world.vault, FOLDER, name), content: "Draft" },
    });
    const allowed = ["--allowedTools", "Write", "Bash", "Agent"];

    model.willAnswer(
      write("by-tool.md"),
      { tool: "Bash", input: { command: `echo Draft > ${FOLDER}/by-shell.md` } },
      { text: "Both parts are drafted." },
    );
    await say("draft two parts of the newsletter", ...allowed);
    const task = { description: "Draft", prompt: "Draft the third part", run_in_background: false };
    model.willAnswer({ tool: "Agent", input: task }, write("by-subagent.md"));
    const requests = await claude.requests(["-p", "--continue", "delegate the third", ...allowed]);
    assertEquals(world.read(`${FOLDER}/by-subagent.md`), "Draft");
    const wrote = requests.find((request) => request.includes("by-subagent.md"));
    assertEquals(times(wrote, "delegate the third"), 0, "the subagent made the edit");

    await say("good morning");
    const request = await say("back to the newsletter");
    const work = request.slice(request.indexOf(HEADING));
    for (const name of ["by-tool.md", "by-shell.md", "by-subagent.md"]) {
      assertStringIncludes(work, `${FOLDER}/${name}`);
    }
    assertMatch(work, /draft two parts of the newsletter\n.*delegate the third\n.*Last reply/);

    model.willAnswer({
      tool: "Bash",
      input: { command: handoffCommand("## Done\n- Three parts") },
    });
    await say("--continue", "/handoff");
    assertEquals(times(await say("more on the newsletter"), HEADING), 0);
  },
);
