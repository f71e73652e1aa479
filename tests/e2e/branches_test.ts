import {
  assert,
  assertEquals,
  assertMatch,
  assertNotMatch,
  assertStringIncludes,
  assertThrows,
} from "@std/assert";
import { join } from "@std/path";
import { splitBranches } from "../../lib/notes/branches.ts";
import { test, WINDOWS } from "../support/world.ts";

const START = Date.parse("2027-01-04T09:00:00Z");

/** A repository with no vault, and a clock that git and ctxhook share. */
function repository(world) {
  const at = (hours) => {
    const time = new Date(START + hours * 3_600_000).toISOString();
    Object.assign(world.env, {
      CTXHOOK_NOW: time,
      GIT_AUTHOR_DATE: time,
      GIT_COMMITTER_DATE: time,
    });
  };
  const git = (...args) => world.git(world.vault, ...args);
  const commit = (cwd, name, ...flags) => {
    world.write({ [join(cwd, name)]: name }).git(cwd, "add", "-A");
    world.git(cwd, "commit", "-m", name, ...flags);
  };
  const tree = (name) => {
    git("worktree", "add", "-b", name, join(world.root, name));
    return join(world.root, name);
  };
  const run = async (cwd, args, stdin) => {
    const { code, out, err } = await world.run(args, { cwd, stdin });
    assertEquals(code, 0, err);
    return out;
  };
  const save = (cwd, status, ...flags) =>
    run(cwd, ["handoff", ...flags], status && `## Current status\n${status}\n`);
  const brief = async (cwd, env) =>
    (await world.start("startup", { cwd, env, session: crypto.randomUUID() })).context;
  at(0);
  git("init");
  git("config", "user.email", "test@example.com");
  commit(world.vault, "first");
  return { main: world.vault, at, git, commit, tree, run, save, brief };
}

test("a week in three worktrees: each branch gets its own state, and nothing is lost", async (world) => {
  const { main, at, git, commit, tree, run, save, brief } = repository(world);
  const [red, green, spike] = ["red", "green", "spike"].map(tree);
  await save(main, "Released 1.0.", "--next", "Renew the domain", "--next", "Answer Bo");
  const monday = world.read("HANDOFF.md");

  at(24);
  await save(red, "Three tests are red.", "--next", "Mend the parser", "--done", "Found the bug");
  await save(green, "All green.", "--next", "Announce paging", "--done", "Added paging");
  await save(spike, "Wasm is slow.", "--next", "Try SIMD");
  assert(world.read("HANDOFF.md").startsWith(monday));
  const onRed = await brief(red);
  assertMatch(onRed, /tests are red[^]*\n- green .*Announce paging\n[^]*Released 1\.0/);
  assertNotMatch(onRed, /All green|Wasm/);
  assertMatch(await brief(green), /this branch green[^]*All green/);
  assertMatch(await brief(main), /\(24h ago\) ---[^]*Released 1\.0[^]*- red .*Mend the parser/);
  assertMatch(await run(red, ["status"]), /Status: Three tests[^]*Try SIMD \(on spike\)/);

  at(48);
  await save(red, "One test is red.", "--resolve", "Answer Bo");
  commit(green, "paging");
  git("merge", "green");
  git("worktree", "remove", spike);
  git("branch", "-D", "spike");
  const ended = await brief(main);
  assertMatch(ended, /green .* is merged.*\n {2}- Announce paging/);
  assertMatch(ended, /spike .* is gone.*\n {2}- Try SIMD/);

  at(72);
  await save(main, "Released 1.1.");
  const file = world.read("HANDOFF.md");
  assertNotMatch(file, /All green|Wasm|Three tests|Answer Bo|`green`|`spike`/);
  for (const item of ["Announce paging", "Try SIMD"]) {
    assertStringIncludes(splitBranches(file).main, `- [ ] ${item} (since 2027-01-05)`);
  }
  assertMatch(await brief(red), /Mend the parser[^]*One test is red[^]*Released 1\.1/);
  for (const past of ["All green", "Wasm is slow", "Three tests are red", "Released 1.0"]) {
    assertMatch(await run(main, ["recall", past]), new RegExp(`${past}.*history`));
  }
  const log = await run(main, ["log"]);
  for (const work of ["Added paging", "Found the bug"]) {
    assertMatch(log, new RegExp(`01-05[^]*${work}`));
  }

  at(96);
  world.write({ "HANDOFF.md": file.replace("Released 1.1.", "Released 1.1, and pulled it.") });
  commit(main, "notes", "--author", "Ada Byron <ada@example.com>");
  commit(main, "more");
  assertMatch(await brief(main), /Last written by Ada Byron\.\n1 commit since/);

  // This clone never had the branch red, which is no sign that it is gone.
  const clone = join(world.root, "elsewhere");
  git("clone", "--single-branch", ".", clone);
  world.env.CTXHOOK_STATE_DIR = world.folder("empty");
  assertMatch(await brief(clone), /pulled it[^]*- red .*Mend the parser/);
  await save(clone, "Released 1.2.");
  world.git(clone, "checkout", "-b", "red");
  assertMatch(await brief(clone), /One test is red[^]*Released 1\.2/);
});

test("git's conflict between two branches' parts is merged part by part", async (world) => {
  const { main, at, git, commit, run, save, brief } = repository(world);
  await save(main, "Calm.", "--next", "Renew the domain");
  commit(main, "handoff");
  for (const [hour, name] of ["red", "green"].entries()) {
    at(hour + 1);
    git("checkout", "-b", name, "main");
    await save(main, `All ${name}.`, "--next", `Paint it ${name}`);
    commit(main, name);
  }
  assertThrows(() => git("merge", "red"));
  await run(main, ["handoff", "--merge"]);
  const { parts } = splitBranches(world.read("HANDOFF.md"));
  assertEquals(parts.map(({ name }) => name), ["green", "red"]);
  for (const { name, text } of parts) assertMatch(text, new RegExp(`it ${name}[^]*All ${name}`));
  assertNotMatch(await brief(main), /All red|conflict/);
});

test("a branch's save keeps line ends, and a label that it quotes is text", async (world) => {
  const { tree, save, run } = repository(world);
  const red = tree("red");
  world.write({ "HANDOFF.md": "# Notes\r\n\r\n## Next\r\n- Call Bo\r\n" });
  await save(red, "It said:\n\n# Branch `x`\n\nSaved 2027-01-01T00:00:00Z in clone abc.");
  await save(red, "", "--done", "Call Bo", "--next", "Write to Bo");
  const text = world.read("HANDOFF.md");
  assertNotMatch(text, /[^\r]\n|\r[^\n]|(?:\r\n){3}/);
  assertEquals(splitBranches(text).parts.map(({ name }) => name), ["red"]);
  const { items } = JSON.parse(await run(red, ["handoff", "--show", "--json"]));
  assertEquals(items.map(({ group, text }) => [group, text]), [["branch red", "Write to Bo"]]);
});

test("a handoff that is months and hundreds of commits old is one line", async (world) => {
  const { main, at, git, commit, brief } = repository(world);
  world.write({ "HANDOFF.md": "## Next\n- Add paging\n" });
  commit(main, "handoff");
  at(24 * 120);
  assertStringIncludes(await brief(main), "Add paging");
  for (let n = 0; n < 200; n++) git("commit", "--allow-empty", "-m", "Work");
  const text = await brief(main);
  assertStringIncludes(text, "HANDOFF.md is 120 days and 200 commits old");
  assertNotMatch(text, /Add paging/);
});

test("of a long handoff, what git or its dates show to be newest comes first and whole", async (world) => {
  const { main, commit, brief } = repository(world);
  const lines = (word, length) =>
    Array.from({ length }, (_, n) => `${word} ${n}: ${"приливы сверены снова, ".repeat(10)}конец.`);
  const section = (title, body) => `## ${title}\n\n${body.join("\n\n")}\n\n`;
  const [dated, added] = [lines("Dated", 6), lines("Added", 6)];
  const old = section("Причал (2026-10-02)", lines("Old", 30)) +
    section("Руль (2026-12-01)", dated);
  const assertFirst = async (wanted) => {
    const text = await brief(main);
    for (const line of wanted) assertStringIncludes(text.split("Old 0")[0], line);
  };
  world.write({ "HANDOFF.md": old });
  await assertFirst(dated);
  commit(main, "one");
  world.write({ "HANDOFF.md": old + section("Мачта", added) });
  await assertFirst(added);
  commit(main, "two");
  await assertFirst(added);
});

test("an empty .git folder is no repository, and safe.directory is passed on", async (world) => {
  const { main, save } = repository(world);
  Deno.mkdirSync(join(main, "web", ".git"), { recursive: true });
  await save(join(main, "web"), "Oiled.");
  assertStringIncludes(world.read("HANDOFF.md"), "Oiled.");

  // This makes git distrust the folder, as it does one that another user owns.
  const real = world.env.PATH;
  const script = `#!/bin/sh\nPATH='${real}' GIT_TEST_ASSUME_DIFFERENT_OWNER=1 exec git "$@"`;
  Deno.writeTextFileSync(join(world.folder("bin"), "git"), script, { mode: 0o755 });
  const PATH = `${world.folder("bin")}:${real}`;
  assertStringIncludes((await world.start("startup", { env: { PATH } })).notice, "dubious");
  const safe = {
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: "safe.directory",
    GIT_CONFIG_VALUE_0: main,
  };
  const { context } = await world.start("startup", { session: "b", env: { PATH, ...safe } });
  assertStringIncludes(context, "Uncommitted changes (1 file)");
}, { ignore: WINDOWS });

test("a link holds at once in the session that makes it", async (world) => {
  const cwd = world.folder("code");
  world.write({ "ctxhook.json": { discover: true }, "Projects/Kiln/Kiln.md": "Cone six." });
  world.env.CTXHOOK_VAULT = world.vault;
  world.git(cwd, "init");
  await world.start("startup", { cwd });
  await world.run(["ctx", "kiln", "--link", "--session", "s1"], { cwd });
  await world.run(["handoff", "--session", "s1", "--next", "Glaze"], { cwd });
  assertStringIncludes(world.read("Projects/Kiln/_last-session.md"), "Glaze");
  assertStringIncludes((await world.prompt("go on", { cwd })).context, "Cone six.");
});

test("two machines' versions of one branch's part are merged, and what was closed stays closed", async (world) => {
  const { at, tree, run, save } = repository(world);
  const red = tree("red");
  await save(red, "Begun.", "--next", "Call Bo", "--next", "Mend the parser");
  const both = world.read("HANDOFF.md");
  at(2);
  await save(red, "Nearly there.", "--next", "Update the docs");
  const theirs = world.read("HANDOFF.md");
  at(1);
  world.write({ "HANDOFF.md": both });
  await save(red, "Stuck on the lexer.", "--next", "Ask Ada", "--resolve", "Call Bo");
  world.write({ "HANDOFF (1).md": theirs });
  await run(red, ["handoff", "--merge"]);
  const { items } = JSON.parse(await run(red, ["handoff", "--show", "--json"]));
  assertEquals(items.map(({ text }) => text).sort(), [
    "Ask Ada",
    "Mend the parser",
    "Update the docs",
  ]);
  assertMatch(await run(red, ["status"]), /Status: Nearly there/);
  assertMatch(await run(red, ["recall", "lexer"]), /Stuck on the lexer.*history/);
});

test("an ended branch's open item does not take the place of the default branch's status", async (world) => {
  const { main, at, git, run, save } = repository(world);
  await save(main, "Released.");
  at(24);
  git("checkout", "-b", "red");
  await save(main, "Tests are red.\n\n- [ ] Mend the parser");
  git("checkout", "main");
  git("branch", "-D", "red");
  await save(main, "", "--done", "Tidied");
  assertMatch(
    await run(main, ["status"]),
    /Status: Released\.\n.*Mend the parser/,
    world.read("HANDOFF.md"),
  );
  assertMatch(await run(main, ["recall", "tests red"]), /Tests are red.*history/);
});
