import { assert, assertEquals, assertMatch, assertNotMatch } from "@std/assert";
import { join } from "@std/path";
import { listFolder, remove } from "../../lib/platform/files.ts";
import { notesForPrompt } from "../../lib/search/prompt_notes.ts";
import { contextOf, daysAgo, note, settledTest, WORK_VAULT, writeAt } from "../support/memories.ts";

const QUESTION = "why did I pick scrypt over bcrypt?";
const ANSWER = "Scrypt won over bcrypt, because bcrypt cuts long passphrases.";
const KEYSTORE = `# Keystore\nWhere the keys live.\n\n## Hashing\n${ANSWER}\n`;

async function indexed(world, files) {
  writeAt(world, { ...WORK_VAULT, ...files });
  await contextOf(world);
}

async function ask(world, text, { id, skip = [], audience } = {}) {
  const ctx = await contextOf(world, { audience, look: false });
  const projects = id ? [ctx.catalog.project(id)] : [];
  return notesForPrompt(ctx, { text, projects, skip }).map(({ path, passage }) => ({
    path,
    passage,
  }));
}

const paths = async (...args) => (await ask(...args)).map(({ path }) => path);

settledTest(
  "a question brings its note with the passage that answers, unless the session has it",
  async (world) => {
    await indexed(world, { "keys.md": KEYSTORE });
    assertEquals(await ask(world, QUESTION), [{ path: "keys.md", passage: ANSWER }]);
    for (const text of ["can you remind me why we chose scrypt", "scrypt vs bcrypt passphrases"]) {
      assertEquals(await paths(world, text), ["keys.md"], text);
    }
    assertEquals(
      (await paths(world, "why did we choose postgres?"))[0],
      "Decisions/database-choice.md",
    );
    assertEquals(await ask(world, QUESTION, { skip: ["keys.md"] }), []);
  },
);

settledTest(
  "a prompt about something else brings nothing, whatever words it shares",
  async (world) => {
    await indexed(world, { "keys.md": KEYSTORE });
    for (
      const text of [
        "please rename the status field in this schema",
        "why does this test fail on the second run?",
        "what is the capital of Peru?",
        "what do i do here?",
        "continue",
        "?!",
        `${QUESTION} ${"and some pasted log line ".repeat(40)}`,
      ]
    ) assertEquals(await ask(world, text), [], text);
  },
);

settledTest("at most three notes come, and a Chinese question finds its own", async (world) => {
  const copies = [1, 2, 3, 4, 5].map((at) => [`keys${at}.md`, KEYSTORE]);
  await indexed(world, {
    ...Object.fromEntries(copies),
    "zh.md": "我们决定把数据库迁移到新的服务器，因为磁盘满了。",
  });
  assertEquals((await ask(world, QUESTION)).length, 3);
  assertEquals(await paths(world, "为什么要迁移数据库？"), ["zh.md"]);
  assertEquals(await paths(world, "我们的潜艇是什么？"), []);
});

settledTest("a note is checked when it is shown, and the index is left as it is", async (world) => {
  await indexed(world, { "a/keys.md": KEYSTORE });
  const segments = listFolder(join(world.state, "index"));
  const after = (files) => {
    world.write(files);
    return ask(world, QUESTION);
  };
  const [moved] = await after({ "a/keys.md": `A new first line.\n\n${KEYSTORE}` });
  assertEquals(moved.passage, ANSWER);
  assertEquals(await after({ "a/keys.md": note({ private: true }, KEYSTORE) }), []);
  assertEquals(await after({ "a/keys.md": `Hidden: %%${KEYSTORE}%%` }), []);
  assertEquals(await after({ "a/keys.md": "Something else entirely." }), []);
  assertEquals((await after({ "a/keys.md": KEYSTORE })).length, 1);
  assertEquals(await after({ "a/_context.md": note({ private: true }) }), []);
  assertEquals((await after({ "a/_context.md": "Open." })).length, 1);
  assertEquals(await after({ "ctxhook.jsonc": { recall: { exclude: ["a/"] } } }), []);
  remove(join(world.vault, "a"));
  assertEquals(await after({ "ctxhook.jsonc": {} }), []);
  assertEquals(listFolder(join(world.state, "index")), segments);
});

settledTest("a passage has no secret or comment", async (world) => {
  const key = `ghp_${"a1B2".repeat(9)}`;
  await indexed(world, { "keys.md": `${ANSWER} Use ${key} %%or ask Bo%% to deploy.` });
  const [{ passage }] = await ask(world, QUESTION);
  assertMatch(passage, /Use \[redacted\] to deploy/);
  assertNotMatch(passage, /ghp_|Bo/);
});

settledTest(
  "outside the vault only the active project is searched, and in a shared chat nothing",
  async (world) => {
    const others = Array.from({ length: 20 }, (_, at) => [`k${at}.md`, "Scrypt over bcrypt."]);
    const text = `${QUESTION.slice(0, -1)} for long passphrases?`;
    await indexed(world, { "Work/Atlas/keys.md": KEYSTORE, ...Object.fromEntries(others) });
    const outside = (id) => ({ id, audience: { outside: true, active: () => id ? [id] : [] } });
    assertEquals(await paths(world, text, outside("atlas")), ["Work/Atlas/keys.md"]);
    assertEquals(await paths(world, text, outside("beacon")), []);
    assertEquals(await paths(world, text, outside()), []);
    assertEquals(await paths(world, text, { id: "atlas", audience: { shared: ["atlas"] } }), []);
  },
);

settledTest(
  "a question about a day brings that day's note, and a remark about it does not",
  async (world) => {
    const day = (ago) => `Daily/${daysAgo(ago)}.md`;
    await indexed(world, {
      [day(1)]: "[[Home]] | [[Next]]\n\nSlept well.\n- [x] Fixed the gate\n- [ ] Paint it",
      [day(5)]: "Bought hinges.",
    });
    assertEquals(await ask(world, "What did I do yesterday?"), [
      { path: day(1), passage: "Fixed the gate" },
    ]);
    assertEquals(await paths(world, "what happened last week"), [day(5)]);
    assertEquals(await paths(world, "that worked yesterday"), []);
    assertEquals(await paths(world, "what did I do today?"), []);
  },
);

settledTest("a missing or damaged index gives no note and no error", async (world) => {
  await indexed(world, { "keys.md": KEYSTORE });
  remove(join(world.state, "index"));
  assertEquals(await ask(world, QUESTION), []);
  const ctx = await contextOf(world);
  assertEquals(await paths(world, QUESTION), ["keys.md"]);
  const file = join(world.state, "index", listFolder(join(world.state, "index"))[0].name);
  const bytes = Deno.readFileSync(file);
  for (let at = 0; at < bytes.length; at += 97) {
    Deno.writeFileSync(file, at % 2 ? bytes.with(at, bytes[at] ^ 0x81) : bytes.subarray(0, at));
    const found = notesForPrompt(ctx, { text: QUESTION, projects: [], skip: [] });
    assert(found.every(({ passage }) => passage === ANSWER), `at byte ${at}`);
  }
});

settledTest(
  "a Russian question finds other forms of its words, and an instruction finds nothing",
  async (world) => {
    const answer = "Резервные копии базы хранятся на втором сервере.";
    await indexed(world, { "ru.md": `# Эксплуатация\n${answer}` });
    assertEquals(await ask(world, "где я храню резервную копию"), [{
      path: "ru.md",
      passage: answer,
    }]);
    assertEquals(await paths(world, "перезапусти сервер, пожалуйста"), []);
  },
);

settledTest(
  "a passage is the note's statement, and not its question in the same words",
  async (world) => {
    const filler = "Nothing else was on the agenda, and everyone left early. ".repeat(8);
    await indexed(world, { "keys.md": `Why scrypt over bcrypt?\n\n${filler}\n\n${ANSWER}` });
    assertEquals(await ask(world, QUESTION), [{ path: "keys.md", passage: ANSWER }]);
  },
);
