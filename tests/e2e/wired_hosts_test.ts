// What init wires for each host, run on its captured payloads in place of the host.
import { assertEquals, assertStringIncludes } from "@std/assert";
import { join, toFileUrl } from "@std/path";
import { readRule } from "../../lib/hosts/claude/wiring.ts";
import { copyExample } from "../../scripts/example.ts";
import { BLOG, init, NEWSLETTER } from "../support/client.ts";
import { payload, test, WINDOWS } from "../support/world.ts";

const BLOG_NOTE = { "Blog/_context.md": "# Blog\n" };

async function output(world, program, args) {
  const options = { args, cwd: world.home, env: world.env, clearEnv: true };
  const { code, stdout, stderr } = await new Deno.Command(program, options).output();
  assertEquals(code, 0, new TextDecoder().decode(stderr));
  return JSON.parse(new TextDecoder().decode(stdout));
}

const PROMPT_HOOKS = [
  ["codex", ".codex/hooks.json", "UserPromptSubmit"],
  ["gemini", ".gemini/settings.json", "BeforeAgent"],
];

for (const [host, file, event] of PROMPT_HOOKS) {
  test(`the hook wired for ${host} answers its payload in its envelope`, async (world) => {
    copyExample(world.vault);
    await init(world, "--host", host);
    const { command } = JSON.parse(world.read(file)).hooks[event][0].hooks[0];
    const sent = payload(`${host}/${event}`, { cwd: world.vault, prompt: "draft the newsletter" });
    world.write({ [join(world.home, "payload")]: sent });
    const { hookSpecificOutput } = await output(world, "sh", ["-c", `(${command}) < payload`]);
    assertEquals(hookSpecificOutput.hookEventName, event);
    assertStringIncludes(hookSpecificOutput.additionalContext, NEWSLETTER);
  }, { ignore: WINDOWS });
}

/** Calls the plugin's handlers in order, each given as its name and its arguments. */
async function callPlugin(world, ...calls) {
  copyExample(world.vault);
  await init(world, "--host", "openclaw");
  const plugin = toFileUrl(join(world.home, ".openclaw/ctxhook/index.js"));
  world.write({
    [join(world.home, "host.js")]: `import plugin from "${plugin}";
      const handlers = {};
      plugin.register({
        on: (name, handler) => handlers[name] = handler,
        registerCommand: ({ name, handler }) => handlers[name] = handler,
        logger: { info() {} },
        config: ${JSON.stringify(world.openclawConfig ?? {})},
      });
      const results = [];
      for (const [name, ...args] of ${
      JSON.stringify(calls)
    }) results.push(await handlers[name](...args));
      console.log(JSON.stringify(results));`,
  });
  return output(world, Deno.execPath(), ["run", "-A", "--no-config", "host.js"]);
}

function turn(world, sample, sessionKey, changes = {}) {
  const { event, ctx } = payload(`openclaw/before_prompt_build${sample}`);
  const workspaceDir = world.folder("workspace");
  return ["before_prompt_build", { ...event, ...changes }, { ...ctx, sessionKey, workspaceDir }];
}

test("the OpenClaw plugin gives the owner the brief, notes on every turn, and /ctx", async (world) => {
  const sessionKey = "agent:main:main";
  const [first, second, switched, skill] = await callPlugin(
    world,
    turn(world, "-local", sessionKey),
    turn(world, "", sessionKey, { prompt: "go on" }),
    ["ctx", { sessionKey, args: "blog" }],
    turn(world, "-skill", sessionKey, {
      prompt: payload("openclaw/before_prompt_build-skill").event.prompt
        .replace("/ctx devx", "/handoff newsletter"),
    }),
  );
  assertStringIncludes(first.prependContext, "Current Todos");
  assertStringIncludes(first.prependContext, NEWSLETTER);
  assertStringIncludes(second.prependContext, NEWSLETTER);
  assertEquals(switched, { text: "Active project: Blog" });
  assertStringIncludes(skill.prependContext, BLOG);
});

test("the OpenClaw plugin gives a chat that is unmapped or unknown nothing", async (world) => {
  const sessionKey = "agent:main:discord:channel:42";
  const [unmapped, unknown, listed, asked, variables] = await callPlugin(
    world,
    turn(world, "-local", sessionKey),
    turn(world, "-local", undefined),
    ["ctx", {}],
    ["ctx", { sessionKey, args: "blog --vault . --session agent:main:main" }],
    ["resolve_exec_env", { sessionKey }, {}],
  );
  assertEquals([unmapped, unknown, listed.text], [null, null, "This chat has no project."]);
  assertStringIncludes(asked.text, "shared chat");
  assertEquals([variables.CTXHOOK_HOST, variables.CTXHOOK_SESSION], ["openclaw", sessionKey]);
});

for (
  const config of [
    { session: { groupScope: "main" } },
    { bindings: [{ agentId: "main" }, { agentId: "main", session: { groupScope: "main" } }] },
  ]
) {
  test(`OpenClaw's main session is shared under ${JSON.stringify(config)}`, async (world) => {
    world.openclawConfig = config;
    const sessionKey = "agent:main:main";
    const [reply, asked, env] = await callPlugin(
      world,
      turn(world, "-local", sessionKey),
      ["ctx", { sessionKey, args: "blog" }],
      ["resolve_exec_env", { sessionKey }, {}],
    );
    assertEquals(reply, null);
    assertStringIncludes(asked.text, "shared chat");
    assertStringIncludes((await world.run(["ctx", "blog"], { env })).err, "shared chat");
  });
}

test("OpenClaw routes neither another agent's message nor the history", async (world) => {
  const [name, event, ctx] = turn(world, "", "agent:main:main");
  const replies = await callPlugin(
    world,
    [name, event, { ...ctx, inputProvenance: { kind: "inter_session" } }],
    [name, { ...event, currentUserMessage: "" }, ctx],
    [name, event, { ...ctx, inputProvenance: { kind: "external_user" } }],
  );
  assertEquals(replies.map((reply) => !!reply?.prependContext.includes(NEWSLETTER)), [
    false,
    false,
    true,
  ]);
});

test("a command that OpenClaw runs with no session is not the owner's", async (world) => {
  copyExample(world.vault);
  for (const env of [{ OPENCLAW_SHELL: "exec" }, { OPENCLAW_CLI: "1", CODEX_SESSION_ID: "a" }]) {
    assertStringIncludes((await world.run(["ctx", "blog"], { env })).err, "shared chat");
    assertStringIncludes((await world.run(["init"], { env })).err, "from a chat");
  }
  const env = { OPENCLAW_CLI: "1", OPENCLAW_SHELL: "tui-local" };
  assertStringIncludes((await world.run(["ctx", "blog"], { env })).out, BLOG);
});

test("a channel is named as Slack, Teams and Matrix spell it", async (world) => {
  const chats = {
    C07KILN01: "slack:channel:c07kiln01:thread:17.1",
    "19:kiln@thread.tacv2": "msteams:channel:19:kiln@thread.tacv2",
    "!KiLn:example.org": "matrix:channel:!KiLn:example.org",
  };
  const mapping = { id: "kiln", channels: Object.keys(chats), context: ["Kiln.md"] };
  world.write({ "Kiln.md": "Cone six.", "ctxhook.jsonc": { mappings: [mapping] } });
  const loads = async (key) =>
    (await world.prompt("hello", { session: `agent:main:${key}`, args: ["--host", "openclaw"] }))
      .context.includes("Cone six");
  for (const key of Object.values(chats)) assertEquals(await loads(key), true, key);
  assertEquals(await loads("msteams:channel:19:other@thread.tacv2"), false);
});

test("init follows OPENCLAW_HOME and OPENCLAW_PROFILE", async (world) => {
  copyExample(world.vault);
  Object.assign(world.env, { OPENCLAW_HOME: "~/service", OPENCLAW_PROFILE: "work" });
  await init(world, "--host", "openclaw");
  const plugin = join(world.home, "service/.openclaw-work/ctxhook/index.js");
  assertStringIncludes(world.read(plugin), "before_prompt_build");
});

test("in Codex, $ctx in a sentence counts, but not in pasted code", async (world) => {
  copyExample(world.vault);
  const loads = async (prompt) => {
    await world.prompt(prompt, { args: ["--host", "codex"] });
    const { out } = await world.run(["ctx", "--typed"], { env: { CODEX_SESSION_ID: "s1" } });
    return out.includes(BLOG);
  };
  assertEquals(await loads("why does this fail?\n```\necho $ctx blog\n```"), false);
  assertEquals(await loads("first run [$ctx](/skills/ctx/SKILL.md) blog, then we talk"), true);
});

test("init removes the old rule for the whole vault, unless it is the user's", async (world) => {
  const file = join(world.home, ".claude/settings.json");
  const permissions = { allow: ["Edit", readRule(world.vault, WINDOWS)] };
  const allow = () => JSON.parse(world.read(file)).permissions.allow;
  await init(world.write({ ...BLOG_NOTE, [file]: { permissions } }), "--global");
  await init(world, "--global");
  assertEquals(allow(), permissions.allow);
  const hooks = { UserPromptSubmit: [{ hooks: [{ type: "command", command: "ctxhook prompt" }] }] };
  await init(world.write({ [file]: { permissions, hooks } }), "--global");
  assertEquals(allow(), ["Edit"]);
});

test("uninstall keeps the empty lists that the user had, after other edits too", async (world) => {
  const file = join(world.home, ".claude/settings.json");
  const theirs = { hooks: { Stop: [] }, sandbox: {} };
  await init(world.write({ ...BLOG_NOTE, [file]: theirs }), "--global");
  world.write({ [file]: { model: "opus", ...JSON.parse(world.read(file)) } });
  await world.run(["uninstall"]);
  assertEquals(JSON.parse(world.read(file)), { model: "opus", ...theirs });
});

test("a subagent is answered in its own envelope", async (world) => {
  copyExample(world.vault);
  await world.prompt("time for the blog");
  const { out, context } = await world.hook("session-start", { hook_event_name: "SubagentStart" });
  assertEquals(JSON.parse(out).hookSpecificOutput.hookEventName, "SubagentStart");
  assertStringIncludes(context, "Publishing/Blog/_context.md");
});

test("Gemini CLI's PreCompress resends the notes only if it is manual", async (world) => {
  copyExample(world.vault);
  const options = { args: ["--host", "gemini"] };
  await world.prompt("time for the blog", options);
  for (const trigger of ["auto", "manual"]) {
    await world.hook("checkpoint", { hook_event_name: "PreCompress", trigger }, options);
    const { context } = await world.prompt("go on", options);
    assertEquals(context.includes(BLOG), trigger === "manual");
  }
});
