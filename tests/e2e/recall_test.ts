import { assert, assertEquals, assertMatch, assertNotMatch } from "@std/assert";
import { join, resolve } from "@std/path";
import { makeVault } from "../../scripts/bench/make_vault.ts";
import { note, NOW, WORK_VAULT, writeAt } from "../support/memories.ts";
import { test, WINDOWS } from "../support/world.ts";

const env = { CTXHOOK_NOW: new Date(NOW).toISOString() };

async function recall(world, ...args) {
  const { code, out, err } = await world.run(["recall", ...args], { env });
  assertEquals([code, err], [0, ""]);
  return out;
}

const paths = async (world, ...args) =>
  JSON.parse(await recall(world, "--json", ...args)).memories.map(({ path }) => path);

test("recall prints a block, JSON or an explanation, and nothing for no match", async (world) => {
  writeAt(world, WORK_VAULT);
  assertMatch(
    await recall(world),
    /^# Session Context \(Auto-Selected: Default Profile\)\n[^]+Memories: 8\*\n$/,
  );
  assertMatch(
    await recall(world, "--profile", "Planning"),
    /^# Session Context \(Planning Profile\)/,
  );
  const { profile, memories } = JSON.parse(
    await recall(world, "storage", "engine", "--json", "--limit", "1"),
  );
  assertEquals([profile, memories.length], ["default", 1]);
  assertEquals({ ...memories[0], score: typeof memories[0].score }, {
    path: "Decisions/database-choice.md",
    title: "database-choice",
    score: "number",
    snippet: "Chose Postgres over SQLite for concurrency",
  });
  assertMatch(
    await recall(world, "webhooks failed", "--explain"),
    /^Profile: incident, because the query is about a failure\.[^]+score 1\.\d+ = relevance 1\.000 \+ recency/,
  );
  assertEquals(await recall(world, "how long to boil pasta"), "");
  assertEquals(await paths(world, "how long to boil pasta"), []);
  assertEquals(await paths(world, `${". ".repeat(250)}postgres`), []);
});

test("recall names what is wrong with its flags, its vault or its config", async (world) => {
  const fails = async (args, message) => {
    const { code, out, err } = await world.run(["recall", ...args]);
    assertEquals([code, out, err.split("\n").length], [1, "", 2]);
    assertMatch(err, message);
  };
  await fails([], /there is no vault here/);
  await fails(["--profile", "planing"], /Did you mean "planning"/);
  await fails(["--limit", "2.5"], /whole number above 0/);
  world.write({ "ctxhook.jsonc": '{ "recall": ' });
  await fails([], /ctxhook\.jsonc/);
});

test("a vault that ClawVault wrote works as it is, with CRLF and a BOM too", async (world) => {
  const files = {
    "README.md": "# Vault\nAbout retries.",
    "templates/task.md": note({ priority: "critical", status: "blocked" }, "retries"),
    "inbox/note-1799000000000.md": note(
      { title: "note-1799000000000", date: "'2027-01-13'" },
      "URGENT: the API is down",
    ),
    "tasks/fix-webhook.md": note(
      {
        status: "blocked",
        updated: "'2027-01-12T07:01:08.819Z'",
        project: "atlas",
        priority: "critical",
        blocked_by: "vendor keys",
      },
      "# Fix the webhook\n[[atlas]]",
    ),
    "handoffs/handoff-2027-01-12-0701.md": note(
      {
        date: "'2027-01-12'",
        type: "handoff",
        workingOn: "\n  - retries",
        blocked: "\n  - vendor keys",
      },
      "# Session Handoff\n## Working On\n- retries\n## Blocked\n- vendor keys\n## Next Steps\n- call Dana",
    ),
  };
  const both = async () => await recall(world) + await recall(world, "--profile", "handoff");
  writeAt(world, { ...files, ".clawvault.json": {} });
  const clean = await both();
  assertMatch(
    clean,
    /\*\*ERROR:\*\* \[\[note-\d+\]\] - URGENT: the API is down `inbox\/note-\d+\.md`\n- \*\*BLOCKER:\*\* \[\[fix-webhook\]\]/,
  );
  assertMatch(
    clean,
    /Working on:.* - retries `handoffs\/.*\n.*In progress:\*\* blocked: vendor keys\n\n## Next Steps\n- call Dana/,
  );
  assertNotMatch(clean, /README|\[\[task\]\]/);
  for (const path in files) {
    writeAt(world, { [path]: `\ufeff${files[path].replaceAll("\n", "\r\n")}` });
  }
  assertEquals(await both(), clean);
});

test("parallel first calls agree, leave one index, and change nothing in the vault", async (world) => {
  makeVault(world.vault, 150, NOW);
  // A note that has only just been written is read again, into another segment.
  await new Promise((resolve) => setTimeout(resolve, 2100));
  world.git(world.vault, "init");
  world.git(world.vault, "add", ".");
  const before = world.git(world.vault, "status", "--porcelain", "--ignored");
  const answers = await Promise.all(Array.from({ length: 6 }, () => paths(world, "postgres")));
  assert(answers[0].length > 0);
  for (
    const answer of [...answers, await paths(world, "postgres"), await paths(world, "postgres")]
  ) {
    assertEquals(answer, answers[0]);
  }
  const [{ name }] = Deno.readDirSync(join(world.state, "v1", "vaults"));
  assertEquals([...Deno.readDirSync(join(world.state, "v1", "vaults", name, "index"))].length, 1);
  assertEquals(world.git(world.vault, "status", "--porcelain", "--ignored"), before);
});

test("links out, pipes, huge notes and control characters do no harm", async (world) => {
  world.write({
    "ctxhook.jsonc": {},
    "../secret.md": "quartz secret",
    "huge.md": `quartz head\n${"padding\n".repeat(300_000)}basalt`,
    "odd\n# name.md": "quartz \x1b[31mred",
  });
  Deno.symlinkSync(join(world.root, "secret.md"), join(world.vault, "link.md"));
  new Deno.Command("mkfifo", { args: [join(world.vault, "pipe.md")] }).outputSync();
  assertEquals((await paths(world, "quartz")).sort(), ["huge.md", "odd\n# name.md"]);
  assertEquals(await paths(world, "basalt"), []);
  assertNotMatch(await recall(world, "quartz"), /\x1b|^# name/m);
}, { ignore: WINDOWS });

test("the brief has memories and ctx has related notes, but not outside the vault", async (world) => {
  writeAt(world, WORK_VAULT);
  assertMatch(
    (await world.start("startup", { env })).context,
    /# Session Context[^]+\[\[database-choice\]\]/,
  );
  assertMatch(
    (await world.run(["ctx", "atlas", "--print"], { env })).out,
    /Work\/Atlas\/schema\.md/,
  );
  const away = {
    cwd: world.folder("client"),
    env: { ...env, CTXHOOK_VAULT: world.vault },
    session: "s2",
  };
  assertNotMatch((await world.start("startup", away)).context, /database-choice/);
  assertNotMatch((await world.run(["ctx", "atlas", "--print"], away)).out, /Lately mentioned/);
});

test("every memory has a path that opens from where the agent is", async (world) => {
  writeAt(world, WORK_VAULT);
  const elsewhere = { cwd: world.folder("client"), env: { ...env, CTXHOOK_VAULT: world.vault } };
  for (const options of [{ cwd: world.vault, env }, elsewhere]) {
    const lines = (await world.run(["recall"], options)).out.match(/^- .*/gm);
    assertEquals(lines.length, 8);
    for (const line of lines) {
      assert(Deno.statSync(resolve(options.cwd, /`([^`]+)`$/.exec(line)[1])).isFile, line);
    }
  }
});
