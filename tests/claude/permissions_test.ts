// With -p there is nobody to ask, so a call that needs approval is refused, and listed as denied.
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { basename, join } from "@std/path";
import { shellLine } from "../../lib/hosts/shell_line.ts";
import { CLIENTS } from "../../scripts/clients.ts";
import { claudeCode, handoffCommand, powerShellHandoff, Terminal } from "../support/claude.ts";
import { BLOG, clientTest, init, times } from "../support/client.ts";
import { writeLauncher } from "../support/launcher.ts";
import { PROGRAM } from "../support/world.ts";

const CTXHOOK = shellLine(PROGRAM);
const BLOG_HANDOFF = "Publishing/Blog/_last-session.md";
const ITEM = 'Ask Zoë about 東京\'s `café` $(menu) !now {a,"b"}';

const bash = (command) => ({ tool: "Bash", input: { command } });
const read = (file_path) => ({ tool: "Read", input: { file_path } });

/** Has the model make the calls, and returns how many were denied, and the last request. */
async function attempt(claude, prompt, calls, options) {
  claude.model.willAnswer(...calls);
  const out = await claude.run(["-p", "--output-format", "json", prompt], options);
  return { denied: JSON.parse(out).permission_denials.length, last: claude.model.requests.at(-1) };
}

function repository(world, name) {
  const cwd = world.folder(name);
  world.git(cwd, "init");
  return cwd;
}

clientTest("in the vault, the agent searches and loads with no approval", async (world, model) => {
  world.write({ "Inbox/hash.md": "# Hashing\nI picked scrypt over bcrypt for its memory cost.\n" });
  await init(world, "--global");
  const calls = [
    { tool: "Skill", input: { skill: "recall" } },
    bash("ctxhook recall 'scrypt or bcrypt'"),
    bash(`${CTXHOOK} status`),
    bash("ctxhook log"),
    bash("ctxhook ctx blog"),
  ];
  const { denied, last } = await attempt(await claudeCode(world, model), "hello", calls);
  assertEquals([denied, times(last, "Exit code")], [0, 0]);
  for (const part of ["finds notes", "its memory cost", BLOG]) assertStringIncludes(last, part);
});

clientTest("from an unlinked repository, every way in needs approval", async (world, model) => {
  world.write({ "Inbox/diary.md": "---\nprivate: true\n---\nThe biopsy.\n" });
  await init(world, "--global");
  const cwd = repository(world, "code");
  const claude = await claudeCode(world, model, [cwd]);
  const refused = [
    bash("ctxhook recall newsletter"),
    bash(`${CTXHOOK} ctx blog`),
    bash(`${CTXHOOK} handoff blog --show`),
    bash(handoffCommand("## Next\n- Planted", "blog")),
    read(join(world.vault, "Inbox/diary.md")),
    read(join(world.vault, "Publishing/Blog/_context.md")),
  ];
  const skills = ["recall", "handoff"].map((skill) => ({ tool: "Skill", input: { skill } }));
  // The user's own /ctx grants the agent nothing more for the rest of that turn.
  const { denied, last } = await attempt(claude, "/ctx garden", [...skills, ...refused], { cwd });
  assertStringIncludes(last, "Four raised beds");
  assertEquals([denied, times(last, "biopsy"), times(last, BLOG)], [refused.length, 0, 0]);
  assertEquals(times(world.read(BLOG_HANDOFF), "Planted"), 0);
});

clientTest("in a terminal, only a search from outside raises a question", async (world, model) => {
  await init(world, "--global");
  const code = repository(world, "code");
  const claude = await claudeCode(world, model, [world.vault, code]);
  for (const [cwd, shown] of [[code, "Do you want to proceed?"], [world.vault, "All read."]]) {
    const terminal = new Terminal(claude, { cwd });
    try {
      await terminal.shows(basename(cwd) + " ");
      model.willAnswer(bash("ctxhook status"), ...cwd === code ? [] : [{ text: "All read." }]);
      await terminal.type("good morning");
      await terminal.shows(shown);
    } finally {
      await terminal.end();
    }
  }
});

clientTest(
  "in the mode in which it starts, only a private note's read raises a question",
  async (world, model) => {
    world.write({
      "Inbox/diary.md": "---\nprivate: true\n---\nThe biopsy.\n",
      "Inbox/shop.md": "Oat milk.",
    });
    await init(world, "--global");
    const code = repository(world, "code");
    const claude = await claudeCode(world, model, [world.vault, code], []);
    for (const [cwd, name] of [[code, "diary"], [world.vault, "diary"], [world.vault, "shop"]]) {
      const terminal = new Terminal(claude, { cwd });
      try {
        await terminal.shows(basename(cwd) + " ");
        const isPrivate = name === "diary";
        model.willAnswer(
          read(join(world.vault, `Inbox/${name}.md`)),
          ...isPrivate ? [] : [{ text: "All read." }],
        );
        await terminal.type("good morning");
        await terminal.shows(isPrivate ? "Do you want to" : "All read.");
      } finally {
        await terminal.end();
      }
    }
    assertEquals(
      [times(model.requests.join(), "biopsy"), model.requests.at(-1).includes("Oat milk")],
      [0, true],
    );
  },
);

clientTest("a subagent that loads a project leaves its parent on its own", async (world, model) => {
  await init(world);
  const claude = await claudeCode(world, model);
  const input = { description: "Look", prompt: "Look at the beds.", run_in_background: false };
  const calls = [
    { tool: "Agent", input },
    bash("ctxhook ctx garden"),
    { text: "Seen." },
    bash("ctxhook ctx"),
  ];
  const { denied, last } = await attempt(claude, "time for the blog", calls);
  assertEquals(denied, 0);
  assertStringIncludes(model.requests.join(), "Four raised beds");
  assertMatch(last, /\* blog/);
});

clientTest("from a linked repository, the agent reads what was listed", async (world, model) => {
  const cwd = repository(world, "home/code/tidewater-booking");
  const note = join(world.vault, "Clients/Tidewater/_context.md");
  world.write({ [note]: `# Tidewater\n\n${"A line about ferries.\n\n".repeat(900)}The end.\n` });
  await init(world, "--global");
  const claude = await claudeCode(world, model, [cwd]);
  const { denied, last } = await attempt(claude, "hello", [read(note)], { cwd });
  assertEquals([denied, times(model.requests[0], "The end."), times(last, "The end.")], [0, 0, 1]);
});

clientTest("a subagent's first request has the project's paths", async (world, model) => {
  await init(world);
  const input = { description: "Count", prompt: "Count the posts.", run_in_background: false };
  await attempt(await claudeCode(world, model), "time for the blog", [{ tool: "Agent", input }]);
  const first = model.requests.find((request) => !request.includes("time for the blog"));
  assertStringIncludes(first, "Publishing/Blog/_context.md");
  assertEquals(times(first, BLOG), 0);
});

/** Claude Code in a repository outside the vault, with its sandbox on and no way around it. */
async function sandboxed(world, model, launcher) {
  writeLauncher(launcher);
  const sandbox = { enabled: true, failIfUnavailable: true, allowUnsandboxedCommands: false };
  world.write({ [join(world.home, ".claude/settings.json")]: { sandbox } });
  await world.run(["init", "--global"], { env: { CTXHOOK_LAUNCHER: launcher } });
  const cwd = repository(world, "code");
  const claude = await claudeCode(world, model, [cwd]);
  await claude.addToPath(CLIENTS.bwrap, CLIENTS.socat);
  const save = (item, ...args) =>
    handoffCommand(`## Next\n- ${item}`, ...args).replace(CTXHOOK, shellLine([launcher]));
  return { claude, cwd, save };
}

clientTest(
  "with the Bash sandbox on, /ctx and /handoff work from outside",
  async (world, model) => {
    const { claude, cwd, save } = await sandboxed(
      world,
      model,
      join(world.folder("bin"), "ctxhook"),
    );
    const [loaded] = await claude.requests(["-p", "/ctx blog"], { cwd });
    assertEquals([times(loaded, BLOG), times(loaded, "Cannot")], [1, 0]);
    model.willAnswer(bash(save(ITEM)));
    await claude.run(["-p", "--continue", "/handoff"], { cwd });
    assertStringIncludes(world.read(BLOG_HANDOFF), ITEM);

    // Even where the user allows every command, nothing else gets to write the vault.
    model.willAnswer(
      bash(save("Second")),
      bash(`true; ${save("Third")}`),
      bash(`touch ${shellLine([join(world.vault, "planted.md")])}`),
    );
    await claude.run(["-p", "--continue", "go on", "--allowedTools", "Bash"], { cwd });
    const saved = world.read(BLOG_HANDOFF);
    assertEquals([times(saved, "Second"), times(saved, "Third")], [1, 0]);
    assertStringIncludes(model.requests.at(-1), "Run ctxhook as a command of its own");
    assert(![...Deno.readDirSync(world.vault)].some(({ name }) => name === "planted.md"));
  },
);

clientTest("where the sandbox cannot let ctxhook out, its advice works", async (world, model) => {
  // Claude Code excludes no program whose path needs quotes.
  const launcher = join(world.folder("my tools"), "ctxhook");
  const { claude, cwd, save } = await sandboxed(world, model, launcher);
  const { last } = await attempt(claude, "/handoff blog", [bash(save(ITEM, "blog"))], { cwd });
  const allowWrite = [last.match(/or add (.*?) to sandbox.filesystem.allowWrite/)[1]];
  world.write({
    [join(cwd, ".claude/settings.json")]: { sandbox: { filesystem: { allowWrite } } },
  });
  await attempt(claude, "/handoff blog", [bash(save(ITEM, "blog"))], { cwd });
  assertStringIncludes(world.read(BLOG_HANDOFF), ITEM);
});

clientTest("/handoff saves through the PowerShell tool, with no approval", async (world, model) => {
  await init(world);
  const claude = await claudeCode(world, model);
  await claude.addToPath(CLIENTS.pwsh);
  claude.env.CLAUDE_CODE_USE_POWERSHELL_TOOL = "1";
  const command = powerShellHandoff(ITEM, "blog");
  const calls = [{ tool: "PowerShell", input: { command } }];
  const { denied, last } = await attempt(claude, "/handoff blog", calls);
  assertEquals(denied, 0);
  assertStringIncludes(world.read(BLOG_HANDOFF), ITEM, last.slice(-1500));
});
