import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { payload, test } from "../support/world.ts";

const project = async (world, session, options = {}) =>
  (await world.run(["statusline", "--format", "{project}"], {
    ...options,
    env: { CLAUDE_CODE_SESSION_ID: session, ...options.env },
  })).out.trim();

test("ctx lists the projects with their handoffs' ages", async (world) => {
  await world.withProjects().prompt("devx");
  const { out } = await world.run(["ctx"], {
    env: { CLAUDE_CODE_SESSION_ID: "s1", CTXHOOK_NOW: "2026-03-09T00:00:00Z" },
  });
  assertMatch(out, /^\* devx +DevX Team +handoff 3 days ago/m);
  assertMatch(out, /^ {2}halvora +Halvora +no handoff$/m);
  assertEquals(JSON.parse((await world.run(["ctx", "--json"])).out).projects.length, 30);
});

test("ctx takes an id, a name or a unique prefix, and suggests the nearest", async (world) => {
  world.withProjects();
  for (const words of [["devx"], ["DevX", "Team"], ["dev"]]) {
    assertStringIncludes(
      (await world.run(["ctx", "--print", ...words])).out,
      "Matched: DevX Team\n",
    );
  }
  const [miss, several] = [await world.run(["ctx", "dvex"]), await world.run(["ctx", "p"])];
  assertEquals([miss.code, several.code], [1, 1]);
  assertStringIncludes(miss.err, 'Did you mean "devx"?');
  assertStringIncludes(several.err, "platform, payments");
  assertEquals(await project(world, "s1"), "");
});

test("two sessions keep separate projects", async (world) => {
  await world.withProjects().prompt("devx", { session: "a" });
  await world.run(["ctx", "newsletter", "content", "--session", "b"]);
  assertEquals([await project(world, "a"), await project(world, "b"), await project(world, "c")], [
    "DevX Team",
    "Newsletter +1",
    "",
  ]);
  assert(
    !(await world.prompt("the newsletter", { session: "b" })).context.includes("PROJECT CONTEXT"),
  );
});

test("inside a session ctx uses its vault, wherever the agent has gone", async (world) => {
  await world.withProjects().prompt("hello");
  const { out } = await world.run(["ctx", "devx"], {
    cwd: world.folder("elsewhere"),
    env: { CLAUDE_CODE_SESSION_ID: "s1" },
  });
  assertStringIncludes(out, "Buildkite");
  assertEquals(await project(world, "s1"), "DevX Team");
});

test("a pin shows in any session, and the first attended one uses it up", async (world) => {
  assertStringIncludes((await world.withProjects().run(["ctx", "devx"])).err, "Pinned");
  assertEquals(await project(world, "a"), "DevX Team");
  assertEquals(
    await project(world, "a", {
      env: { CTXHOOK_NOW: new Date(Date.now() + 9 * 3_600_000).toISOString() },
    }),
    "",
  );
  assertEquals(
    await project(world, "a", { cwd: world.folder("code"), env: { CTXHOOK_VAULT: world.vault } }),
    "",
  );
  assertEquals(
    (await world.prompt("hi", { session: "cron", env: { CLAUDE_CODE_SESSION_ATTENDED: "0" } })).out,
    "",
  );
  assertStringIncludes((await world.prompt("hi", { session: "a" })).context, "Buildkite");
  assertEquals((await world.prompt("hi", { session: "b" })).out, "");
  assertEquals([await project(world, "a"), await project(world, "b")], ["DevX Team", ""]);
});

test("the skill's arguments stay text, and its errors reach the agent", async (world) => {
  const skill = (stdin) => world.run(["ctx", "--stdin", "--session", "s1"], { stdin });
  world.withProjects();
  assertStringIncludes((await skill('"DevX Team"\n')).out, "Buildkite");
  const odd = await skill("Bob's; $(touch x)\n");
  assertEquals(odd.code, 0);
  assertStringIncludes(odd.out, "Cannot find the project");
  await skill("--clear\n");
  assertEquals(await project(world, "s1"), "");
});

test("on Gemini CLI, whose shell has no session, the prompt hook takes the choice", async (world) => {
  const type = (prompt) => world.prompt(prompt, { args: ["--host", "gemini"] });
  world.withProjects();
  assertEquals((await type("/ctx devx\n\nthe notes, which mention the podcast")).out, "");
  assertEquals(await project(world, "s1"), "DevX Team");
  await type("/ctx nonsense\n\nan error");
  assertEquals(await project(world, "s1"), "DevX Team");
  await type("/ctx --clear\n\nNo project is active now.");
  assertEquals(await project(world, "s1"), "");
});

test("the statusline shows every part, and leaves out what is missing", async (world) => {
  await world.withProjects().prompt("draft the newsletter");
  world.git(world.vault, "init");
  const place = { session_id: "s1", cwd: world.vault, workspace: { project_dir: world.vault } };
  const line = async (name, env) =>
    (await world.run(["statusline"], {
      stdin: payload(`claude/statusline-${name}`, place),
      env: { PATH: world.home, NO_COLOR: "1", ...env },
    })).out;
  assertEquals(
    await line("after-cd"),
    "my vault ⟨Newsletter⟩ git:(main) | ctx: 3% | $0.39 | +3/-1 [Opus 5.6]\n",
  );
  assert(!(await line("initial")).includes("ctx:"));
  assertEquals(await line("after-cd", { COLUMNS: "34" }), "my vault ⟨Newsletter⟩ | ctx: 3%\n");
  assertStringIncludes(await line("after-cd", { NO_COLOR: undefined }), "\x1b[");
});
