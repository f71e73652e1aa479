import {
  assert,
  assertEquals,
  assertMatch,
  assertNotMatch,
  assertStringIncludes,
} from "@std/assert";
import { join } from "@std/path";
import { isNetworkShare } from "../../lib/platform/paths.ts";
import { test } from "../support/world.ts";

/** A vault with one project and a todo, which `init` has recorded as the default. */
async function defaultVault(world, vault) {
  world.write({
    [join(vault, "ctxhook.jsonc")]: [{ id: "okapi", context: ["Okapi/_context.md"] }],
    [join(vault, "Okapi/_context.md")]: "# Okapi",
    [join(vault, "my-todos.md")]: "- [ ] See the dentist",
  });
  assertEquals((await world.run(["init", "--global"], { cwd: vault })).code, 0);
}

let sessions = 0;
const brief = async (world, cwd) =>
  (await world.start("startup", { cwd, session: `s${sessions++}` })).context;

test("a repository at or above the home folder is no repository", async (world) => {
  await defaultVault(world, join(world.home, "notes"));
  const [acme, other] = ["home/acme", "home/other"].map((name) => world.folder(name));
  for (const top of [world.root, world.home]) {
    world.git(top, "init");
    for (const cwd of [acme, world.home]) assertNotMatch(await brief(world, cwd), /dentist|Branch/);
  }
  await world.run(["handoff", "--repo", "--next", "Send the quote"], { cwd: acme });
  assertStringIncludes(await brief(world, acme), "Send the quote");
  assertNotMatch(await brief(world, other), /Send the quote/);
  assertStringIncludes(await brief(world, join(world.home, "notes")), "dentist");
});

test("a folder around the vault is inside it only as a repository", async (world) => {
  const around = world.folder("documents");
  await defaultVault(world, join(around, "notes"));
  assertNotMatch(await brief(world, around), /dentist/);
  world.git(around, "init");
  assertStringIncludes(await brief(world, world.folder("documents/code")), "dentist");
});

test("a vault that moved is said once, and nothing is saved in its place", async (world) => {
  await defaultVault(world, world.vault);
  const cwd = world.folder("code");
  Deno.renameSync(world.vault, join(world.root, "moved"));
  const { notice } = await world.start("startup", { cwd });
  assertStringIncludes(notice, world.vault);
  assertStringIncludes(notice, "ctxhook init --global");
  assertEquals((await world.prompt("okapi", { cwd })).out, "");
  for (const args of [["ctx", "okapi"], ["handoff", "--next", "Go on"]]) {
    const { code, err } = await world.run(args, { cwd });
    assertEquals(code, 1);
    assertStringIncludes(err, world.vault);
  }
  assertEquals([...Deno.readDirSync(cwd)], []);

  Deno.mkdirSync(world.vault);
  assertMatch((await world.prompt("okapi", { cwd, session: "b" })).notice, /not mounted/);
});

test("a missing vault that CTXHOOK_VAULT names is said once too", async (world) => {
  const env = { CTXHOOK_VAULT: join(world.root, "gone") };
  assertMatch((await world.prompt("okapi", { env })).notice, /no such folder.*CTXHOOK_VAULT/);
  assertEquals((await world.prompt("okapi", { env })).out, "");
});

test("a session follows the worktree that it enters, and keeps its project", async (world) => {
  world.write({ "ctxhook.jsonc": [{ id: "okapi", context: ["a.md"] }], "a.md": "# Okapi" });
  const cwd = join(world.root, "tree");
  for (const args of [["init"], ["add", "."], ["commit", "-m", "Start"]]) {
    world.git(world.vault, ...args);
  }
  world.git(world.vault, "worktree", "add", "-b", "side", cwd);
  const env = { CLAUDE_PROJECT_DIR: world.vault };
  const line = async (cwd) => {
    const stdin = { session_id: "s1", cwd };
    return (await world.run(["statusline", "--format", "{project} {branch}"], { env, stdin })).out;
  };
  await world.prompt("okapi", { env });
  assertEquals(await line(cwd), "okapi side\n");
  assertStringIncludes((await world.start("compact", { cwd, env })).context, "Branch: side");
  await world.run(["handoff", "--repo", "--session", "s1", "--next", "Go on"], { cwd });
  assertMatch(world.read("HANDOFF.md"), /^branch: side$/m);

  const unrelated = world.folder("unrelated");
  world.git(unrelated, "init", "-b", "theirs");
  assertEquals(await line(unrelated), "okapi main\n");
});

Deno.test("a Windows network share is told from a local drive", () => {
  for (const path of ["\\\\nas\\notes", "//nas/notes", "\\\\?\\UNC\\nas\\notes"]) {
    assert(isNetworkShare(path, "windows"), path);
  }
  for (const path of ["C:\\notes", "\\\\?\\C:\\notes"]) assert(!isNetworkShare(path, "windows"));
  assert(!isNetworkShare("//home/notes", "linux"));
});
