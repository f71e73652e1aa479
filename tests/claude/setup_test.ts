import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { shellLine } from "../../lib/hosts/shell_line.ts";
import { claudeCode, Terminal } from "../support/claude.ts";
import { clientTest, init } from "../support/client.ts";
import { PROGRAM } from "../support/world.ts";

const bash = (command) => ({ tool: "Bash", input: { command } });
const QUESTION = "Do you want to proceed?";

clientTest("the whole set-up takes one approval, and a new keyword loads", async (world, model) => {
  world.write({ "Making/Kiln/Plan.md": "Lay the arch with firebrick.\n" });
  await init(world);
  const before = world.read("ctxhook.jsonc");
  const ctxhook = shellLine(PROGRAM);
  // The skill's own example, so that what it teaches is what is tried.
  const check = world.read(".claude/skills/ctx-setup/SKILL.md").match(/```sh\n([^]*?)\n```/)[1]
    .replace("Courses/Examples", "Inbox");
  const terminal = new Terminal(await claudeCode(world, model));
  try {
    await terminal.shows("my vault ");
    model.willAnswer(
      bash(`${ctxhook} map`),
      bash(`${ctxhook} map 'Making'`),
      bash(`${ctxhook} tune`),
      { tool: "Read", input: { file_path: join(world.vault, "Making/Kiln/Plan.md") } },
      bash(check),
      { text: "Is this list right?" },
    );
    await terminal.type("/ctx-setup");
    // A question would have held the turn up before this.
    await terminal.shows("Is this list right?");
    for (const part of ["Write a mapping for each", "Kiln/ (1", "Would change"]) {
      assertStringIncludes(model.requests.at(-1), part);
    }
    assertEquals(world.read("ctxhook.jsonc"), before);

    model.willAnswer(
      bash(check.replace(" --dry-run", "")),
      bash(`${ctxhook} route 'fire the anagama'`),
      { text: "All set up." },
    );
    await terminal.type("yes, go ahead");
    await terminal.shows(QUESTION);
    assertStringIncludes(terminal.screen(), "anagama");
    assertEquals(world.read("ctxhook.jsonc"), before);
    // The dialog ignores a key that comes as it opens.
    await new Promise((resolve) => setTimeout(resolve, 2000));
    terminal.tmux("send-keys", "Enter");
    await terminal.shows("All set up.");
    assertStringIncludes(model.requests.at(-1), "Loads: Wood Kiln");
    assert(!model.requests.at(-1).includes("Matched: Wood Kiln"));

    model.willAnswer({ text: "On Friday." });
    await terminal.type("when do we fire the anagama?");
    await terminal.shows("On Friday.");
    assertStringIncludes(model.requests.at(-1), "Matched: Wood Kiln");
  } finally {
    await terminal.end();
  }
});
