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
