import { assertEquals, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { attempt } from "../../lib/platform/files.ts";
import { writeLauncher } from "../support/launcher.ts";
import { test, WINDOWS } from "../support/world.ts";

function lacks(shell) {
  return WINDOWS || !attempt(() => new Deno.Command(shell, { args: ["--version"] }).outputSync());
}

/** Runs a script in a shell that has ctxhook on its PATH, and its completions in `./script`. */
async function inShell(world, shell, script) {
  const bin = world.folder("bin");
  writeLauncher(join(bin, "ctxhook"));
  world.write({
    "ctxhook.jsonc": [{ id: "blog" }, { id: "b $(echo x)" }, { id: "garden" }],
    script: (await world.run(["completions", shell])).out,
  });
  const env = { ...world.env, PATH: `${bin}:${world.env.PATH}` };
  const options = { args: ["-c", script], cwd: world.vault, env, clearEnv: true };
  const { stdout, stderr } = await new Deno.Command(shell, options).output();
  assertEquals(new TextDecoder().decode(stderr), "");
  return new TextDecoder().decode(stdout).trim().split(/\r?\n/);
}

test("bash completes commands, flags, hosts and project ids, which stay text", async (world) => {
  const lines = await inShell(
    world,
    "bash",
    `source ./script
    try() { COMP_WORDS=(ctxhook "$@"); COMP_CWORD=$#; _ctxhook; echo "\${COMPREPLY[*]}"; }
    try han; try init --gl; try init --host co; try ctx b`,
  );
  assertEquals(lines, ["handoff", "--global", "codex", "blog b\\ \\$\\(echo\\ x\\)"]);
}, { ignore: lacks("bash") });

test("fish completes commands, flags, hosts and project ids", async (world) => {
  const tries = ["han", "init --gl", "init --host co", "ctx gar"];
  const script = tries.map((line) => `complete -C 'ctxhook ${line}' | head -n 1`).join("; ");
  const lines = await inShell(world, "fish", `source ./script; ${script}`);
  assertEquals(lines.map((line) => line.split("\t")[0]), [
    "handoff",
    "--global",
    "codex",
    "garden",
  ]);
}, { ignore: lacks("fish") });

test("zsh completes commands, flags, hosts and project ids", async (world) => {
  const lines = await inShell(
    world,
    "zsh",
    `zmodload zsh/zpty; zpty typed zsh -f
    zpty -w typed 'bindkey -e; autoload compinit; compinit -u -D; source ./script; echo ready$?'
    zpty -r typed line '*ready0*'
    zpty -w typed $'ctxhook han\\t--sh\\t--host co\\tgar\\t\\C-aecho \\C-e end$?'
    zpty -r typed line '*end0*'; zpty -d typed; print -r -- $line`,
  );
  assertStringIncludes(lines.at(-1), "ctxhook handoff --show --host codex garden end0");
}, { ignore: lacks("zsh") });

test("completions names the shells that it knows", async (world) => {
  const { code, err } = await world.run(["completions", "csh"]);
  assertEquals(code, 1);
  assertStringIncludes(err, "bash, zsh, fish");
});
