import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { copyExample } from "../../scripts/example.ts";
import { pack } from "../../scripts/package.ts";
import { NEWSLETTER } from "../support/client.ts";
import { ROOT, test } from "../support/world.ts";

async function run(words, options) {
  const command = new Deno.Command(words[0], { args: words.slice(1), ...options });
  const { code, stdout, stderr } = await command.output();
  return { code, out: new TextDecoder().decode(stdout), err: new TextDecoder().decode(stderr) };
}

/** As a user who has no Deno, and has options set for Node, in the vault. */
function asUser(world, ...words) {
  const env = { HOME: world.home, PATH: "/usr/bin:/bin", NODE_OPTIONS: "--require ./tracing.js" };
  return run(words, { cwd: world.vault, env, clearEnv: true });
}

/** Runs `init`, then the hook that it wired, as Claude Code would. */
async function assertWorks(world, prefix) {
  copyExample(world.vault);
  const program = join(prefix, "bin", "ctxhook");
  assertEquals((await asUser(world, program, "init")).err, "");
  const { hooks } = JSON.parse(world.read(".claude/settings.local.json"));
  const { command } = hooks.UserPromptSubmit[0].hooks[0];
  assertEquals(command, `'${program}' prompt`);
  const payload = JSON.stringify({ session_id: "s", prompt: "draft the newsletter" });
  const { out, err } = await asUser(world, "sh", "-c", `echo '${payload}' | ${command}`);
  assertEquals(err, "");
  assertStringIncludes(JSON.parse(out).hookSpecificOutput.additionalContext, NEWSLETTER);
}

test("install.sh installs an archive, and refuses it with one byte changed", async (world) => {
  const release = world.folder("release");
  const archive = await pack(join(ROOT, "dist", "ctxhook"), Deno.build.target, release);
  const install = (prefix) =>
    asUser(world, "sh", join(ROOT, "scripts/install.sh"), "--from", release, "--prefix", prefix);
  const prefix = join(world.root, "my prefix");
  assertEquals((await install(prefix)).err, "");
  await assertWorks(world, prefix);

  // This byte is in gzip's time stamp, so only the sum can tell.
  const bytes = Deno.readFileSync(archive);
  bytes[4] ^= 1;
  Deno.writeFileSync(archive, bytes);
  const other = world.folder("other");
  const { code, err } = await install(other);
  assertEquals([code, [...Deno.readDirSync(other)]], [1, []]);
  assertStringIncludes(err, "does not match its SHA-256 sum");
});

test("install.sh does nothing when its download is cut short", async (world) => {
  const script = Deno.readTextFileSync(join(ROOT, "scripts/install.sh"));
  world.write({ "cut.sh": script.slice(0, script.indexOf("  mv -f")) });
  const { code, err } = await asUser(world, "sh", "cut.sh", "--from", "nowhere");
  assert(code !== 0 && !err.includes("Cannot fetch"), err);
});

test("the install task's command works once the clone is deleted", async (world) => {
  const clone = join(world.root, "clone");
  world.git(world.root, "-c", "safe.directory=*", "clone", "--quiet", `file://${ROOT}`, clone);
  const prefix = join(world.root, "my prefix");
  const task = ["npx", "-y", "deno@2.9.6", "task", "install", "--prefix", prefix];
  const { code, err } = await run(task, { cwd: clone });
  assertEquals(code, 0, err);
  Deno.removeSync(clone, { recursive: true });
  await assertWorks(world, prefix);
});
