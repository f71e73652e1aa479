import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { copyExample } from "../../scripts/example.ts";
import { init } from "../support/client.ts";
import { snapshot } from "../support/snapshot.ts";
import { test, WINDOWS } from "../support/world.ts";

async function doctor(world, options) {
  const { code, out, err } = await world.run(["doctor", "--json"], options);
  assertEquals(err, "");
  const { findings } = JSON.parse(out);
  for (const { level, fix, message } of findings) assert(level === "ok" || fix, message);
  const text = findings.map((each) => `${each.level} ${each.check} ${each.message} ${each.fix}`);
  return { code, text: text.join("\n") };
}

test("doctor passes a sound set-up, times each hook and changes nothing", async (world) => {
  copyExample(world.vault);
  await init(world);
  await world.run(["ctx", "blog"]);
  const withoutCaches = (folder) =>
    Object.entries(snapshot(folder)).filter(([path]) => !/\.cache$|\/index\//.test(path));
  const before = [snapshot(world.vault), withoutCaches(world.state)];
  const { code, text } = await doctor(world);
  assertEquals([code, text.match(/^(?:error|warning) (?!hooks).*/gm)], [0, null]);
  assertMatch(text, /^ok sandbox No network/m);
  for (const hook of ["session-start", "prompt", "statusline"]) {
    assertMatch(text, new RegExp(`${hook} took \\d+ ms and gave \\d+ characters`));
  }
  assertEquals([snapshot(world.vault), withoutCaches(world.state)], before);
});

test("doctor finds each kind of trouble in a vault", async (world) => {
  world.write({
    "ctxhook.jsonc": [
      { id: "blog", keywords: ["posts"], context: ["Blog/_context.md", "Blog/gone.md"] },
      { id: "forum", keywords: ["Posts"], priority: 2, keyword: "typo" },
    ],
    "Blog/_context.md": "",
    "Blog/_last-session.md": "---\nupdated: 2020-01-01\n---\n",
    "Blog/_last-session.sync-conflict-20200101-120000-ABCDEFG.md": "",
    "Boat/_context.md": "",
    ".obsidian/core-plugins.json": { sync: true },
  });
  const { code, text } = await doctor(world);
  assertEquals(code, 1);
  const expected = [
    /^error config .*ctxhook.jsonc:\d+.*Did you mean "keywords"/m,
    /^error notes "blog" lists Blog\/gone.md, which is missing/m,
    /^warning keywords "posts" .* only forum/mi,
    /^warning folders .*Boat\/_context.md/m,
    /^note handoffs .*blog \(\d+ days\)/m,
    /^warning sync .*sync-conflict/m,
    /^note sync .*Sync all other types/m,
    /^error hosts No hooks are wired/m,
  ];
  for (const finding of expected) assertMatch(text, finding);
});

test("doctor warns that a vault has no project", async (world) => {
  await init(world.write({ "Ferns.md": "Shade plants." }));
  assertMatch((await doctor(world)).text, /^warning projects No project was found.*\n.*--add/m);
});

test("doctor names what is missing, unreadable or doubled in a vault", async (world) => {
  await init(world.write({ "Projects/Skiff/README.md": "# Skiff\n" }));
  world.write({
    "Projects/Skiff/._last-session.md.icloud": "bplist00",
    "Recipes/.Soup.md.icloud": "bplist00",
    "Recipes/Bread.md": "---\ntitle: Bread: a history\n---\nFlour.\n",
    "Team/Handling conflict.md": "",
    "Team/Team - conflict resolution.md": "",
    "Recipes/Bread 2.md": "---\ntitle: Rye\n---\n",
    "Recipes/Bread (Ana's conflicted copy 2026-12-01).md": "",
    "Templates/Recipe.md": "---\ndate: {{date}}\n---\n",
    "ctxhook 2.jsonc": "",
  });
  Deno.symlinkSync(world.folder("elsewhere"), join(world.vault, "Projects/Loom"));
  const { code, text } = await doctor(world);
  assertEquals(code, 1);
  const expected = [
    /^error notes .*Skiff\/_last-session.md: iCloud/m,
    /^warning sync .*iCloud.*Recipes\/Soup.md/m,
    /^warning notes .*Projects\/Loom: it is a link/m,
    /^note yaml .*valid YAML: Recipes\/Bread.md\. /m,
    /^warning sync .*copies: ctxhook 2.jsonc, Recipes\/Bread \(Ana's[^,]*md\. /m,
  ];
  for (const finding of expected) assertMatch(text, finding);
  assertEquals(text.match(/Loom/g).length, 1);
}, { ignore: WINDOWS });

test("doctor names a vault that moved, once", async (world) => {
  await init(world, "--global");
  Deno.renameSync(world.vault, join(world.root, "moved"));
  const { code, text } = await doctor(world, { cwd: world.folder("code") });
  assertEquals([code, text.match(/^.*has moved/gm)], [1, [
    `error vault Cannot find your vault at ${world.vault}: it has moved`,
  ]]);
});

test("doctor passes on what a hook complains of", async (world) => {
  await init(world.write({ ".claude/dotclaude.json": { sessionContext: { comits: 1 } } }));
  assertMatch((await doctor(world)).text, /^warning hooks .*dotclaude.json:3.*"commits"/m);
});

test("doctor finds broken wiring, missing consent and a hook that does the same job", async (world) => {
  await init(world);
  await init(world, "--host", "codex");
  const settings = JSON.parse(world.read(".claude/settings.local.json"));
  delete settings.hooks.Stop;
  const rival = { type: "command", command: 'bash "$CLAUDE_PROJECT_DIR"/route.sh' };
  world.write({
    ".claude/settings.local.json": settings,
    ".claude/settings.json": { hooks: { UserPromptSubmit: [{ hooks: [rival] }] } },
    "route.sh": 'echo "=== PROJECT CONTEXT DETECTED ==="',
  });
  const { text } = await doctor(world);
  assertMatch(text, /^error claude .*incomplete.*ctxhook init/m);
  assertMatch(text, /^warning claude Another UserPromptSubmit hook .*route.sh/m);
  assertMatch(text, /^warning codex .*approve the hooks/m);
  world.write({ ".claude/settings.local.json": "{,}" });
  assertMatch((await doctor(world)).text, /^error claude .*settings.local.json:1/m);
});

test("doctor reports a state folder that cannot be written", async (world) => {
  world.write({ file: "" });
  const env = { CTXHOOK_STATE_DIR: join(world.vault, "file", "state") };
  assertMatch((await doctor(world, { env })).text, /^error state Cannot write/m);
});

test("a shared chat learns nothing from doctor or the completions", async (world) => {
  copyExample(world.vault);
  const env = {
    CTXHOOK_HOST: "openclaw",
    CTXHOOK_SESSION: "agent:main:discord:channel:1234567890",
  };
  const { out, err } = await world.run(["doctor"], { env });
  assertEquals(out, "");
  assertStringIncludes(err, "shared chat");
  assertEquals((await world.run(["completions", "--projects"], { env })).out, "garden\n");
});
