import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { dirname, join, resolve } from "@std/path";
import { readConfig } from "../../lib/config/read_config.ts";
import { commandOf } from "../../lib/hosts/recognise.ts";
import { surveyVault } from "../../lib/projects/assemble.ts";
import { init } from "../support/client.ts";
import { snapshot } from "../support/snapshot.ts";
import { test, WINDOWS } from "../support/world.ts";

const LOCAL = ".claude/settings.local.json";
const BLOG = { "Blog/_context.md": "# Blog\nBuilt with Eleventy.\n" };
const THEIRS = {
  model: "opus",
  hooks: { Stop: [{ hooks: [{ type: "command", command: "say done" }] }] },
  permissions: { allow: ["Bash(ls *)"] },
};

async function mappings(world, file = "ctxhook.jsonc") {
  const path = resolve(world.vault, file);
  const config = readConfig(path);
  assertEquals(config.problems, []);
  const { projects, unmapped } = await surveyVault(dirname(path), config);
  if (!config.settings.discover) projects.splice(projects.length - unmapped.length);
  return Object.fromEntries(projects.map((project) => [project.id, project]));
}

function commands(world, event, file = LOCAL) {
  return JSON.parse(world.read(file)).hooks[event].flatMap(({ hooks }) => hooks.map(commandOf));
}

test("init finds each project folder, with leaves above their parents", async (world) => {
  world.write({
    "Work/_context.md": "# Work\n",
    "Work/Stats/Signals.md": "Trends.\n",
    "Work/02 - Platform/_context.md":
      "\ufeff---\r\naliases: [k8s]\r\n---\r\n# Platform (paused)\r\n",
    "Work/02 - Platform/Incidents/_Context.md": "# Context\n",
    "Newsletters/_context.md": '# 📰 Newsletter (Dev Notes)\nA "quoted" \\ text.',
    "Templates/_context.md": "# {{title}}\n",
    ".trash/Old/_context.md": "",
  });
  await init(world);
  const { work, platform, incidents, newsletters, ...rest } = await mappings(world);
  assertEquals(rest, {});
  assertEquals([work, platform, incidents, newsletters].map(({ priority }) => priority), [
    1,
    2,
    3,
    3,
  ]);
  assertEquals([work.loadChildren, incidents.loadChildren], [true, false]);
  assertEquals(platform.keywords, ["platform", "k8s"]);
  assertEquals(newsletters.keywords, ["newsletters", "newsletter", "dev notes"]);
  assertEquals([incidents.name, incidents.signals], ["Incidents", "Work/Stats/Signals.md"]);
  assertEquals(incidents.context, [
    "Work/_context.md",
    "Work/02 - Platform/_context.md",
    "Work/02 - Platform/Incidents/_Context.md",
  ]);
  assertEquals(
    JSON.parse(world.read(".ctxhook.schema.json")).$schema.includes("json-schema"),
    true,
  );
});

test("folders with one name get different ids and keywords", async (world) => {
  world.write({ "Acme/Website/_context.md": "", "Bolt/Website/_context.md": "# Website\n" });
  await init(world);
  assertEquals(Object.values(await mappings(world)).map(({ id, keywords }) => [id, keywords]), [
    ["acme-website", ["acme website"]],
    ["bolt-website", ["bolt website"]],
  ]);
});

test("init lets no prompt load a private note", async (world) => {
  world.write({
    "Health/_context.md": "---\nprivate: true\n---\n# Biopsy\n",
    "Health/Physio/_context.md": "Knee bends.",
    "Triathlon/_context.md": "Ten miles.",
  });
  assertEquals((await init(world)).prompt, "let's work on Triathlon");
  assert(!world.read("ctxhook.jsonc").includes("Biopsy"));
  const { context } = await world.prompt("my health, the physio and the triathlon");
  assertStringIncludes(context, "Ten miles.");
  assertEquals(context.match(/Biopsy|Knee/), null);
});

test("the wired command loads a project in a shell with no PATH", async (world) => {
  await init(world.write(BLOG));
  const script = `echo '{"prompt":"the blog"}' | ${commands(world, "UserPromptSubmit")[0]}`;
  const options = { cwd: world.vault, env: { ...world.env, PATH: "" }, clearEnv: true };
  const { stdout } = await new Deno.Command("/bin/sh", { args: ["-c", script], ...options })
    .output();
  assertStringIncludes(new TextDecoder().decode(stdout), "Built with Eleventy.");
}, { ignore: WINDOWS });

test("an empty folder gets a starter vault", async (world) => {
  assertEquals((await init(world)).projects, ["first-project"]);
  assertStringIncludes((await world.prompt("my first project")).context, "A project is a folder");
});

test("init refuses to take the home folder for a vault", async (world) => {
  const { code, err } = await world.run(["init"], { cwd: world.home });
  assertEquals([code, snapshot(world.home)], [1, {}]);
  assertStringIncludes(err, "--vault DIR");
});

test("in another repository, init wires it to the default vault", async (world) => {
  await init(world.write(BLOG));
  const cwd = world.folder("code");
  world.git(cwd, "init");
  const { vault } = JSON.parse((await world.run(["init", "--json"], { cwd })).out);
  assertEquals([vault, world.git(cwd, "status", "--porcelain")], [world.vault, ""]);
  assertEquals(JSON.parse(world.read(join(cwd, LOCAL))).permissions, undefined);
});

test("a second vault does not take over the default that global wiring uses", async (world) => {
  await init(world.write(BLOG), "--global");
  const cwd = world.folder("second");
  world.write({ [join(cwd, "Boat/_context.md")]: "" });
  await world.run(["init"], { cwd });
  const ids = async () =>
    (await world.run(["completions", "--projects"], { cwd: world.folder("code") })).out;
  assertEquals(await ids(), "blog\n");
  await world.run(["init", "--global"], { cwd });
  assertEquals(await ids(), "boat\n");
  const settings = JSON.parse(world.read(join(world.home, ".claude/settings.json")));
  assertEquals(settings.permissions, undefined);
});

test("--from adopts a mappings file, and never over a config", async (world) => {
  const from = join(world.folder("old"), "mappings.json");
  world.write({ ...BLOG, [from]: "{ nonsense" });
  const { code, err } = await world.run(["init", "--from", from]);
  assertEquals([code, Object.keys(snapshot(world.vault)).length], [1, 2]);
  assertStringIncludes(err, "mappings.json:1");
  world.write({ [from]: [{ id: "site", context: ["Blog/_context.md"] }] });
  await init(world, "--from", from);
  world.write({ [from]: [{ id: "other" }] });
  assertStringIncludes((await init(world, "--from", from)).notes[0], "did not adopt");
  assertEquals(Object.keys(await mappings(world)), ["site"]);
});

test("init merges, backs up, can be repeated, and stays out of git", async (world) => {
  world.write({ ...BLOG, [LOCAL]: THEIRS }).git(world.vault, "init");
  const before = world.read(LOCAL);
  const { changes } = await init(world);
  assertEquals(world.read(changes.find(({ backup }) => backup).backup), before);
  assertEquals(JSON.parse(world.read(LOCAL)).model, "opus");
  assertEquals(commands(world, "Stop").map((line) => line.split(" ").at(-1)), [
    "done",
    "checkpoint",
  ]);
  assert(!world.git(world.vault, "status", "--porcelain").includes(".claude"));
  assertEquals((await init(world)).changes, []);
});

test("a dry run shows the changes and makes none", async (world) => {
  world.write({ ...BLOG, [LOCAL]: THEIRS });
  const before = snapshot(world.vault);
  const { out } = await world.run(["init", "--dry-run"]);
  assertStringIncludes(out, "Would create ctxhook.jsonc");
  assertMatch(out, /\+ +"UserPromptSubmit"/);
  assertEquals(snapshot(world.vault), before);
  assert(![...Deno.readDirSync(world.root)].some(({ name }) => name === "state"));
});

test("settings that cannot be parsed are left untouched, as is all else", async (world) => {
  for (
    const text of ['{"a": 1,}', "// mine\n{}", "[]", '{"hooks": []}', '{"hooks": {"Stop": {}}}']
  ) {
    const before = snapshot(world.write({ ...BLOG, [LOCAL]: text }).vault);
    const { code, err } = await world.run(["init"]);
    assertEquals([code, snapshot(world.vault)], [1, before], text);
    assertMatch(err, /^ctxhook: Cannot edit .*settings.local.json.*\n$/);
  }
});

test("init keeps a statusline, and says how to mend its read of .current-project", async (world) => {
  const user = join(world.home, ".claude");
  world.write({
    ...BLOG,
    [join(user, "settings.json")]: {
      statusLine: { type: "command", command: "sh ~/.claude/s.sh" },
    },
    [join(user, "s.sh")]:
      "input=$(cat)\nif [ -f .current-project ]; then\nP=$(cat .current-project)\nfi",
  });
  const { notes } = await init(world);
  assertEquals(JSON.parse(world.read(LOCAL)).statusLine, undefined);
  assertMatch(notes.join(), /line 3.*\nP=\$\(printf %s "\$input" \| .* --format '\{project\}'\)/);
  world.write({ [join(user, "s.sh")]: "echo hello" });
  assertMatch(
    (await init(world)).notes.join(),
    /add this to .*s\.sh, and print \$project:\nproject=\$\(/,
  );
  world.write({
    [join(user, "settings.json")]: { statusLine: { type: "command", command: "wc -c" } },
  });
  assertMatch(
    (await init(world)).notes.join(),
    /change its command to:\ninput=\$\(cat\); .*\{project\}.* \| wc -c/,
  );
});

test("the user's own skills, and ours once edited, are kept", async (world) => {
  const [ctx, handoff] = ["ctx", "handoff"].map((name) => `.claude/skills/${name}/SKILL.md`);
  await init(world.write({ ...BLOG, [ctx]: "Mine." }));
  const edited = `${world.read(handoff)}Write in Welsh.\n`;
  await init(world.write({ [handoff]: edited }));
  await world.run(["uninstall"]);
  assertEquals([world.read(ctx), world.read(handoff)], ["Mine.", edited]);
});

test("after the program moves, init repoints each hook in its place", async (world) => {
  await init(world.write(BLOG));
  const launcher = join(world.folder("new place"), "ctxhook");
  world.write({ [launcher]: "" });
  await world.run(["init"], { env: { CTXHOOK_LAUNCHER: launcher } });
  assertEquals(commands(world, "Stop").map((line) => line.includes("new place")), [true]);
  assertStringIncludes(world.read(".claude/skills/ctx/SKILL.md"), "new place");
});

test("linked settings stay a link, and keep their mode", async (world) => {
  const real = join(world.folder("dotfiles"), "claude.json");
  const link = join(world.folder("home/.claude"), "settings.json");
  Deno.writeTextFileSync(real, "{}", { mode: 0o600 });
  Deno.symlinkSync(real, link);
  await init(world.write(BLOG), "--global");
  assertEquals([Deno.lstatSync(link).isSymlink, Deno.statSync(real).mode & 0o777], [true, 0o600]);
  assertEquals(commands(world, "Stop", real).length, 1);
}, { ignore: WINDOWS });

test("uninstall leaves every host's files byte for byte as init found them", async (world) => {
  world.git(world.vault, "init");
  world.write({
    "ctxhook.jsonc": [{ id: "blog" }],
    [LOCAL]: `\ufeff${JSON.stringify(THEIRS)}`,
    ".gemini/settings.json": '{\r\n\t// Mine.\r\n\t"hooks": {}\r\n}',
    [join(world.home, ".claude/settings.json")]: "{ }",
  });
  const before = [snapshot(world.vault), snapshot(world.home)];
  for (const host of ["claude", "codex", "gemini", "openclaw"]) {
    await init(world, "--host", host);
    await init(world, "--host", host, "--global");
  }
  assertEquals((await world.run(["uninstall"])).err, "");
  assertEquals([snapshot(world.vault), snapshot(world.home)], before);
  assertEquals((await world.run(["uninstall"])).out, "Nothing to change.\n");
});

test("uninstall keeps what the user added since, and needs no state", async (world) => {
  await init(world.write({ ...BLOG, [LOCAL]: THEIRS }));
  const settings = JSON.parse(world.read(LOCAL));
  const mine = { type: "command", command: "my-ctxhook prompt" };
  settings.hooks.UserPromptSubmit[0].hooks.push(mine);
  world.write({ [LOCAL]: settings });
  Deno.removeSync(world.state, { recursive: true });
  await world.run(["uninstall"]);
  assertEquals(JSON.parse(world.read(LOCAL)), {
    ...THEIRS,
    hooks: { ...THEIRS.hooks, UserPromptSubmit: [{ hooks: [mine] }] },
  });
});

test("init gives no host's consent, and says what is left to do", async (world) => {
  world.write(BLOG);
  assertStringIncludes((await init(world, "--host", "codex", "--global")).steps[0], "approve");
  const [step] = (await init(world, "--host", "openclaw")).steps;
  assertMatch(step, /\nopenclaw plugins install --link \S+\nopenclaw config set /);
  const written = Object.keys(snapshot(world.home));
  assertEquals(written.filter((path) => /config\.toml|openclaw\.json/.test(path)), []);
});

test("run in a code project's notes folder, init takes that folder for the vault", async (world) => {
  world.write({ "package.json": {}, "notes/Blog/_context.md": "" }).git(world.vault, "init");
  await world.run(["init"], { cwd: join(world.vault, "notes") });
  assertEquals((await mappings(world, "notes/ctxhook.jsonc")).blog.context, ["Blog/_context.md"]);
});
