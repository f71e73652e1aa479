import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { payload, test } from "../support/world.ts";

const matched = ({ context }) => context.match(/^Matched: (.*)$/m)?.[1];
const times = (text, part) => text.split(part).length - 1;

test("a prompt loads its project's notes, Signals and skills", async (world) => {
  const { context, notice, out } = await world.withProjects().prompt(
    "let's draft tomorrow's newsletter",
  );
  assertEquals(JSON.parse(out).hookSpecificOutput.hookEventName, "UserPromptSubmit");
  assertMatch(
    context,
    /^=== PROJECT CONTEXT DETECTED ===\nMatched: Newsletter \(Dev Notes\)\n\n--- Publishing\/Newsletters\/_last-session.md \(\d+ days old\) ---\nWARNING/,
  );
  for (const note of ["Publishing/Newsletters/_context.md", "Publishing/_context.md"]) {
    assertStringIncludes(context, world.read(note).trim());
  }
  assertStringIncludes(context, "(use the Read tool):\n  - Publishing/Stats/Signals.md (Signals)");
  assertStringIncludes(context, "  - /newsletter-writer");
  assert(context.endsWith("\n=== END PROJECT CONTEXT ==="));
  assertStringIncludes(notice, "Newsletter");
});

test("no match prints zero bytes and keeps the project", async (world) => {
  await world.withProjects().prompt("draft the newsletter");
  const { out, err } = await world.prompt("what's the weather");
  assertEquals(out + err, "");
  assertStringIncludes((await world.run(["ctx", "--session", "s1"])).out, "* newsletter");
});

test("priority picks the most specific project, and ties all load", async (world) => {
  world.withProjects();
  assertEquals(matched(await world.prompt("devx at halvora")), "DevX Team");
  const tie = await world.prompt("content calendar", { session: "s2" });
  assertEquals(matched(tie), "Content / Social, Newsletter (Dev Notes)");
  assertEquals(times(tie.context, "--- Publishing/_context.md"), 1);
  const lost = await world.prompt("the pack meeting clashes with the marathon", { session: "s3" });
  assertEquals(matched(lost), "Marathon Training");
  assertStringIncludes(lost.notice, "/ctx scouts");
});

test("loadChildren brings every child but the private ones", async (world) => {
  world.withProjects().write({
    "Publishing/Secret/_context.md": "---\nPrivate: True\n---\nhidden plan",
  });
  const { context } = await world.prompt("review all publishing stuff");
  for (const child of ["Blog", "Content", "Newsletters", "Podcast", "Stats"]) {
    assertStringIncludes(context, `Publishing/${child}/_context.md`);
    assertStringIncludes(context, `Publishing/${child}/_last-session.md`);
  }
  assert(!/hidden plan|Secret/.test(context));
});

test("a 50 KB note is listed, and a long handoff gives its open items", async (world) => {
  world.withProjects().write({
    "Halvora/DevX/_context.md": "word ".repeat(10_000),
    "Halvora/DevX/_last-session.md": `## What was done\n${
      "- a finished thing\n".repeat(2000)
    }## Next actions\n- [ ] Renew the licence\n`,
  });
  const { context } = await world.prompt("devx");
  assert(context.length <= 10_000);
  assertStringIncludes(context, "  - Halvora/DevX/_context.md");
  assertStringIncludes(context, "Renew the licence");
  assertStringIncludes(context, "  - Halvora/DevX/_last-session.md");
});

test("Codex's cap is counted in bytes", async (world) => {
  world.withProjects().write({ "Halvora/DevX/_context.md": "語".repeat(4000) });
  assertStringIncludes((await world.prompt("devx")).context, "語語");
  const { context } = await world.prompt("devx", { session: "s2", args: ["--host", "codex"] });
  assert(new TextEncoder().encode(context).length <= 10_000);
  assertStringIncludes(context, "  - Halvora/DevX/_context.md");
  assertStringIncludes(context, "$handoff");
});

test('"inject": "paths" lists the notes and inlines none', async (world) => {
  world.write({
    "ctxhook.json": { inject: "paths", mappings: [{ id: "okapi", context: ["a.md"] }] },
    "a.md": "the text",
  });
  const { context } = await world.prompt("okapi");
  assertStringIncludes(context, "  - a.md");
  assert(!context.includes("the text"));
});

test("a note comes once a session, and again when it changes", async (world) => {
  await world.withProjects().prompt("devx");
  const repeat = await world.prompt("more on devx");
  assert(repeat.context.length < 400 && !repeat.context.includes("\n"));
  assertStringIncludes(repeat.context, "Halvora/DevX/_context.md");
  world.write({ "Halvora/DevX/_context.md": "a new fact" });
  const changed = await world.prompt("devx again");
  assertStringIncludes(changed.context, "a new fact");
  assert(!changed.context.includes("Telehealth"));
});

test("a handoff changed elsewhere arrives with the next prompt, match or not", async (world) => {
  await world.withProjects().prompt("devx");
  world.write({ "Halvora/DevX/_last-session.md": "## Next actions\n- sent from the phone" });
  assertStringIncludes((await world.prompt("yes")).context, "sent from the phone");
  assertEquals((await world.prompt("yes")).out, "");
});

test("without a session id each prompt gets the full answer", async (world) => {
  world.withProjects();
  for (const _ of [1, 2]) {
    assertEquals(matched(await world.prompt("devx", { session: null })), "DevX Team");
  }
  assert(!(await world.run(["ctx"])).out.includes("*"));
});

test("only what the human typed routes", async (world) => {
  world.withProjects();
  const earlier = (await world.prompt("devx", { session: "other" })).context;
  const captured = ["pasted", "task-notification-agent", "task-notification-shell", "skill"];
  const prompts = [
    ...captured.map((name) => payload(`claude/prompt-${name}`).prompt),
    `${earlier}\nwhat is this`,
    "/handoff newsletter",
  ];
  for (const prompt of prompts) assertEquals((await world.prompt(prompt)).out, "", prompt);
  assertEquals(matched(await world.hook("prompt", { user_prompt: "devx" })), "DevX Team");
});

test("listed paths work from a subfolder, a worktree and a repository elsewhere", async (world) => {
  world.withProjects();
  const signals = async (cwd, session, env) =>
    (await world.prompt("devx", { cwd, session, env })).context.match(/- (.*) \(Signals\)/)[1];
  const whole = join(world.vault, "Halvora", "Signals.md").replaceAll("\\", "/");
  assertEquals(await signals(join(world.vault, "Publishing"), "a"), whole);
  assertEquals(await signals(join(world.vault, "Halvora"), "b"), "Signals.md");
  assertEquals(await signals(world.folder("code"), "c", { CTXHOOK_VAULT: world.vault }), whole);
  const tree = join(world.root, "a worktree");
  for (
    const step of [["init"], ["add", "."], ["commit", "-m", "notes"], [
      "worktree",
      "add",
      "-b",
      "side",
      tree,
    ]]
  ) world.git(world.vault, ...step);
  assertEquals(await signals(tree, "d"), "Halvora/Signals.md");
  assertEquals(world.git(world.vault, "status", "--porcelain"), "");
});

test("outside the vault only a name or a distinctive keyword loads", async (world) => {
  const options = {
    cwd: world.withProjects().folder("client"),
    env: { CTXHOOK_VAULT: world.vault },
  };
  for (
    const prompt of [
      "fix the tax rounding",
      "the flaky tests are back",
      "reply to Dr. Nakagawa",
      "is it sev 1",
    ]
  ) {
    assertEquals((await world.prompt(prompt, options)).context, "", prompt);
  }
  // An everyday word is shown to the user alone.
  const taxes = await world.prompt("let's do my taxes", { ...options, session: "a" });
  assertEquals(taxes.context, "");
  assertStringIncludes(taxes.notice, "/ctx taxes");
  assertEquals(
    matched(await world.prompt("check buttondown", { ...options, session: "b" })),
    "Newsletter (Dev Notes)",
  );
});

test("dirs and branches choose the first project, until it is cleared", async (world) => {
  const code = world.folder("home/code/site");
  world.git(code, "init");
  world.write({
    "ctxhook.jsonc": [{ id: "site", dirs: ["~/code/site"] }, {
      id: "shop",
      dirs: ["~/code"],
      branches: ["shop/*"],
    }],
  });
  const options = { cwd: code, env: { CTXHOOK_VAULT: world.vault } };
  assertEquals(matched(await world.prompt("hello", options)), "site");
  await world.run(["ctx", "--clear", "--session", "s1"]);
  assertEquals((await world.prompt("hello", options)).out, "");
  assertEquals(matched(await world.start("compact", options)), undefined);
  world.git(code, "checkout", "-b", "shop/cart");
  assertEquals(matched(await world.start("startup", { ...options, session: "s2" })), "shop");
});

test("after /clear the same client's new session inherits the project", async (world) => {
  const client = (pid, session) => ({ session, env: { CLAUDE_PID: pid } });
  await world.withProjects().prompt("devx", client("41", "a"));
  await world.prompt("the podcast", client("42", "b"));
  assertEquals(matched(await world.start("clear", client("41", "c"))), "DevX Team");
  assertEquals(matched(await world.start("clear", client("43", "d"))), undefined);
  await world.run(["ctx", "--clear", "--session", "c"]);
  assertEquals(matched(await world.start("clear", client("41", "e"))), undefined);
});

test('"pick up where we left off" takes the newer of local work and handoffs', async (world) => {
  const resume = async (session, options) =>
    matched(await world.prompt("Let's pick up where we left off", { session, ...options }));
  await world.withProjects().run(["ctx", "devx", "--session", "s1"], {
    env: { CTXHOOK_NOW: new Date(Date.now() - 3_600_000).toISOString() },
  });
  assertEquals(await resume("a"), "DevX Team");
  world.write({ "Scouts/_last-session.md": "## Next actions\n- book the hall" });
  assertEquals(await resume("b"), "Cub Scouts");
  assertEquals(
    await resume("c", { cwd: world.folder("code"), env: { CTXHOOK_VAULT: world.vault } }),
    undefined,
  );
});

test("a name newly written into a note routes on the next prompt", async (world) => {
  assertEquals((await world.withProjects().prompt("reply to Quillfeather")).out, "");
  world.write({ "Scouts/_context.md": "The hall belongs to Mrs. Quillfeather." });
  assertEquals(matched(await world.prompt("reply to Quillfeather")), "Cub Scouts");
});

test("past 80% of the context window one prompt suggests /handoff", async (world) => {
  await world.run(["statusline"], {
    stdin: { session_id: "s1", cwd: world.vault, context_window: { used_percentage: 83 } },
  });
  assertStringIncludes((await world.prompt("go on")).context, "/handoff");
  assertEquals((await world.prompt("go on")).out, "");
});

test("a shared chat gets its channel's project and nothing else", async (world) => {
  world.write({
    "ctxhook.jsonc": {
      ownerChats: ["agent:main:main"],
      mappings: [{ id: "okapi", context: ["o.md"], channels: ["7"] }, {
        id: "ynab",
        context: ["y.md"],
      }],
    },
    "o.md": "freight facts",
    "y.md": "money facts",
    "my-todos.md": "- [ ] private errand",
  });
  const say = async (sessionKey, prompt) =>
    (await world.hook("prompt", {
      event: { prompt, messages: [] },
      ctx: { sessionKey, workspaceDir: world.vault },
    }, { args: ["--host", "openclaw"] })).context;
  for (const _ of [1, 2]) {
    const context = await say("agent:main:discord:channel:7", "ynab");
    assert(context.includes("freight facts") && !/money|errand/.test(context));
  }
  assertEquals(await say("agent:main:discord:channel:8", "ynab"), "");
  const refused = await world.run(["ctx", "ynab", "--session", "agent:main:discord:channel:7"]);
  assertEquals([refused.code, refused.out], [1, ""]);
  assertMatch(await say("agent:main:main", "ynab"), /private errand[^]*money facts/);
  assertStringIncludes(await say("agent:main:main", "yes"), "money facts");
});
