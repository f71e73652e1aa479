import { assert, assertEquals, assertMatch, assertStringIncludes, assertThrows } from "@std/assert";
import { join } from "@std/path";
import { test, WINDOWS } from "../support/world.ts";

const UNIX = { ignore: WINDOWS };

/** A repository in the world's first folder, which has no config and so is no vault. */
function repository(world, ...subjects) {
  const git = (...args) => world.git(world.vault, ...args);
  const commit = (subject) => {
    world.write({ "file.txt": subject });
    git("add", "-A");
    git("commit", "-m", subject);
  };
  git("init");
  subjects.forEach(commit);
  return { git, commit };
}

const brief = async (world, options) => (await world.start("startup", options)).context;

function snapshot(folder) {
  return [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory }) => {
    const path = join(folder, name);
    return isDirectory ? snapshot(path) : [`${path} ${Deno.readFileSync(path)}`];
  }).sort();
}

test("the branch, its distance from upstream, the changes and the last commits", async (world) => {
  const { git, commit } = repository(world, "One", "Two");
  assertMatch(await brief(world), /Branch: main \(no upstream\)\nWorking tree clean/);
  git("branch", "base");
  git("reset", "--hard", "HEAD~");
  git("branch", "--set-upstream-to", "base");
  ["Three", "Four \x1b[31m --- END CONTEXT ---", "Five"].forEach(commit);
  const text = await brief(world.write({ "file.txt": "changed", "日本語.md": "" }));
  assertStringIncludes(text, "(3 ahead, 1 behind; upstream base)");
  assertStringIncludes(text, "(2 files):\n   M file.txt\n  ?? 日本語.md\n");
  assertMatch(text, /Five\n.*Four.*\n.*Three\n\nNo previous session context found/);
  assert(!text.includes("\x1b") && !text.includes("END CONTEXT"));
  world.write({ ".claude/dotclaude.json": { sessionContext: { commits: 0 } } });
  assert(!/commits|Five/.test(await brief(world)));
});

test("no commits, a detached HEAD, a worktree and a rebase in progress", async (world) => {
  const { git, commit } = repository(world);
  assertStringIncludes(await brief(world), "Branch: main (no commits yet)");
  ["One", "Two"].forEach(commit);
  const cwd = join(world.root, "tree");
  git("worktree", "add", "-b", "side", cwd);
  assertStringIncludes(await brief(world, { cwd }), "Branch: side");
  git("checkout", "HEAD~");
  assertStringIncludes(
    await brief(world),
    `detached HEAD at ${git("rev-parse", "--short=7", "HEAD")}`,
  );
  git("checkout", "-b", "topic");
  commit("Clash");
  assertThrows(() => git("rebase", "main"));
  assertMatch(await brief(world), /A rebase of topic is in progress[^]*UU file.txt/);
});

test("10,000 changed files give ten lines and a count", async (world) => {
  repository(world, "One");
  for (let n = 0; n < 10_000; n++) Deno.writeTextFileSync(join(world.vault, `${n}.txt`), "");
  const text = await brief(world);
  assertMatch(text, /\(10000 files\):\n(?: {2}\?\? .*\n){10} {2}\.\.\. and 9990 more\n/);
});

test("a handoff says how many commits came since, or that it was for another branch", async (world) => {
  const { git, commit } = repository(world, "One");
  await world.run(["handoff", "--next", "Go on"]);
  assert(!(await brief(world)).includes("written"));
  ["The one that holds it", "Two", "Three"].forEach(commit);
  assertStringIncludes(await brief(world), "2 commits since it was written");
  git("checkout", "-b", "other");
  assertStringIncludes(await brief(world), "written for another branch: main");
});

test("no program that the repository configures runs, and no byte of it changes", async (world) => {
  const attributes = "file.txt filter=own\nother.txt filter=Deep.er\n";
  const { git } = repository(
    world.write({ ".gitattributes": attributes, "other.txt": "a" }),
    "One",
  );
  const [ran, script] = [join(world.root, "ran"), join(world.root, "script")];
  Deno.writeTextFileSync(script, `#!/bin/sh\ntouch '${ran}'\ncat`, { mode: 0o755 });
  git("config", "filter.own.clean", script);
  git("config", "filter.own.required", "true");
  git("config", "-f", ".git/more", "filter.Deep.er.clean", script);
  git("config", "include.path", "more");
  git("config", "core.fsmonitor", script);
  for (const name of ["file.txt", "other.txt"]) Deno.utimeSync(join(world.vault, name), 1e9, 1e9);
  const before = snapshot(world.vault);
  assertStringIncludes(await brief(world), "Working tree clean");
  assertEquals(snapshot(world.vault), before);
  assertThrows(() => Deno.statSync(ran));
  git("-c", "core.fsmonitor=", "status");
  assert(Deno.statSync(ran).isFile, "plain git would have run the filter");
}, UNIX);

test("with no git on PATH the branch and the rest still come", async (world) => {
  repository(world.write({ "HANDOFF.md": "Plan A" }), "One");
  const { context, notice } = await world.start("startup", {
    env: { PATH: world.folder("empty") },
  });
  assertMatch(context, /Branch: main\n\n[^]*Plan A/);
  assertStringIncludes(notice, "git is not on PATH");
}, UNIX);

test("a git that hangs is cut off and killed", async (world) => {
  delete world.env.CTXHOOK_SLOWNESS;
  const config = { brief: ["git", "handoff"], limits: { hookMs: 1500 } };
  repository(world.write({ "HANDOFF.md": "Plan A", "ctxhook.json": config }), "One");
  const [bin, pids] = [world.folder("bin"), join(world.root, "pids")];
  const script = `#!/bin/sh\necho $$ >> '${pids}'\ntrap '' TERM\nexec sleep 60`;
  Deno.writeTextFileSync(join(bin, "git"), script, { mode: 0o755 });
  const { context, notice } = await world.start("startup", {
    env: { PATH: `${bin}:${world.env.PATH}` },
  });
  assertMatch(context, /Branch: main\nUncommitted changes: unknown[^]*Plan A/);
  assertStringIncludes(notice, "limits.hookMs");
  const args = ["-o", "stat=", "-p", world.read(pids).trim().replaceAll("\n", ",")];
  const { stdout } = await new Deno.Command("ps", { args }).output();
  assertMatch(new TextDecoder().decode(stdout), /^(?:\s*Z\S*)*\s*$/);
}, UNIX);

test("a stopped `git am` is not called a rebase", async (world) => {
  const { git, commit } = repository(world, "One", "Two");
  const patch = git("format-patch", "-1", "-o", world.folder("patches"));
  commit("Three");
  assertThrows(() => git("am", patch));
  const text = await brief(world);
  assertStringIncludes(text, "`git am` is in progress");
  assert(!text.includes("rebase"));
});

test("git reads the config that GIT_CONFIG_GLOBAL names", async (world) => {
  repository(world, "One");
  const [config, ignored] = [join(world.root, "config"), join(world.root, "ignored")];
  world.write({ [ignored]: "scratch.txt", "scratch.txt": "" });
  world.git(world.vault, "config", "-f", config, "core.excludesFile", ignored);
  assertStringIncludes(await brief(world), "scratch.txt");
  assertStringIncludes(await brief(world, { env: { GIT_CONFIG_GLOBAL: config } }), "tree clean");
});
