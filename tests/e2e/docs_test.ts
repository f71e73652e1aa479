// Runs the manual's examples, each page in a fresh copy of the example vault at ~/Notes.
// A `console` block shows commands and all that they print, where "…" stands for text left out.
// An `sh` block shows commands that need only succeed.
import { assert, assertEquals, assertMatch } from "@std/assert";
import { join } from "@std/path";
import { copyFolder, PROGRAM, ROOT, test, WINDOWS } from "../support/world.ts";

const NOW = "2026-12-10T14:00:00Z";
const NOTES_WRITTEN = new Date("2026-12-10T09:00:00Z");
const SEPARATOR = "<next command>";
const PAGES = [
  "README.md",
  ...[...Deno.readDirSync(join(ROOT, "docs"))].map(({ name }) => `docs/${name}`),
].filter((path) => path.endsWith(".md"));

const read = (page) => Deno.readTextFileSync(join(ROOT, page));

function examplesOf(page) {
  return [...read(page).matchAll(/```(sh|console)\n([^]*?)```/g)].flatMap(([, kind, block]) => {
    // `.ci/run` runs the tasks, of which this test is a part.
    if (kind === "sh") return block.includes(" task ") ? [] : [{ command: block }];
    return block.split(/^\$ /m).slice(1).map((example) => {
      const [command, ...output] = example.split("\n");
      return { command, shown: output.join("\n") };
    });
  });
}

/** An ellipsis on a line of its own stands for whole lines, and any other for part of one. */
function patternOf(shown) {
  const escaped = shown.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(`^${escaped.replace(/^…\n/gm, "(?:.*\n)+").replaceAll("…", ".+")}$`);
}

function dateFiles(folder) {
  for (const { name, isDirectory } of Deno.readDirSync(folder)) {
    if (isDirectory) dateFiles(join(folder, name));
    else Deno.utimeSync(join(folder, name), NOTES_WRITTEN, NOTES_WRITTEN);
  }
}

function setUp(world) {
  world.vault = join(world.home, "Notes");
  copyFolder(join(ROOT, "examples", "plain-vault"), world.vault);
  dateFiles(world.vault);
  const launcher = join(world.folder("bin"), "ctxhook");
  Deno.writeTextFileSync(
    launcher,
    `#!/bin/sh\nexec ${PROGRAM.map((word) => `'${word}'`).join(" ")} "$@"\n`,
    { mode: 0o755 },
  );
  world.write({
    [join(world.home, ".gitconfig")]: "[user]\nname = Ana\nemail = ana@example.com\n",
  });
  world.env.PATH = `${world.root}/bin:${world.env.PATH}`;
  world.env.CTXHOOK_LAUNCHER = launcher;
  world.env.CTXHOOK_NOW = NOW;
}

for (const page of PAGES) {
  const examples = examplesOf(page);
  if (!examples.length) continue;
  test(`the commands in ${page} print what it shows`, async (world) => {
    setUp(world);
    const showsInit = examples.some(({ command }) => command.startsWith("ctxhook init"));
    const steps = showsInit ? examples : [{ command: "ctxhook init" }, ...examples];
    // One shell runs them all, so that a `cd` lasts.
    const script = steps.map(({ command }) => `${command}\nprintf '${SEPARATOR}'\n`).join("");
    const { code, stdout } = await new Deno.Command("sh", {
      args: ["-ec", `exec 2>&1\n${script}`],
      cwd: world.vault,
      env: world.env,
      clearEnv: true,
      stdin: "null",
    }).output();
    const outputs = new TextDecoder().decode(stdout).replaceAll(world.home, "/home/ana")
      .split(SEPARATOR);
    assertEquals(code, 0, outputs.at(-1));
    for (const [at, { command, shown }] of steps.entries()) {
      if (shown !== undefined) assertMatch(outputs[at], patternOf(shown), command);
    }
  }, { ignore: WINDOWS });
}

test("the prompts in docs/start.md give the lines that it shows", async (world) => {
  setUp(world);
  await world.run(["init"]);
  const rows = read("docs/start.md").match(/^\| You type.*\n.*\n((?:\|.*\n)+)/m)[1];
  for (const [at, row] of rows.trimEnd().split("\n").entries()) {
    const [, typed, seen] = row.split("|").map((cell) => cell.trim());
    assert(seen);
    assertEquals((await world.prompt(typed, { session: `s${at}` })).notice, seen);
  }
}, { ignore: WINDOWS });
