import {
  assert,
  assertEquals,
  assertMatch,
  assertNotMatch,
  assertStringIncludes,
} from "@std/assert";
import { join } from "@std/path";
import { test } from "../support/world.ts";

const MAPPINGS = [{ id: "blog", folder: "Blog", channels: ["111"] }, {
  id: "okapi",
  folder: "Okapi",
}];
const vault = (world, files) =>
  world.write({
    "ctxhook.jsonc": { mappings: MAPPINGS, ownerChats: ["999"] },
    "Blog/a.md": "",
    "Okapi/a.md": "",
    ...files,
  });
const chat = (key) => ({ env: { CTXHOOK_HOST: "openclaw", CTXHOOK_SESSION: `agent:main:${key}` } });

test("a shared chat's shell gets no brief, no private handoff and no set-up", async (world) => {
  vault(world, {
    "my-todos.md": "- [ ] errand",
    "Blog/_last-session.md": "---\nprivate: true\n---\n## Next\n- hush",
  });
  assertStringIncludes(
    (await world.run(["session-start"], chat("discord:channel:999"))).out,
    "errand",
  );
  for (
    const key of ["discord:channel:111", "discord:channel:222", "telegram:group:-100:topic:999"]
  ) {
    for (const command of [["session-start"], ["handoff", "--show"]]) {
      assertNotMatch(
        (await world.run(command, chat(key))).out,
        /errand|hush/,
      );
    }
    assertEquals((await world.run(["init"], chat(key))).code, 1);
  }
});

test("a private conflict copy passes nothing to a public note", async (world) => {
  vault(world, {
    "Blog/_last-session (conflicted copy).md": "---\nprivate: true\n---\n## Next\n- hush",
  });
  await world.run(["handoff", "blog", "--next", "x"]);
  assertNotMatch(world.read("Blog/_last-session.md"), /hush/);
});

test("a usage error keeps the text", async (world) => {
  const { code, err } = await vault(world).run(["handoff", "blog", "--nxt", "a"], {
    stdin: "- keep me",
  });
  assertEquals(code, 1);
  assertStringIncludes(world.read(err.match(/kept in (.*?);/)[1]), "keep me");
});

test("stdin that stays silent beside flags is given up on aloud", async (world) => {
  const { code, err } = await vault(world).run(["handoff", "blog", "--next", "x"], {
    keepOpen: true,
  });
  assertEquals(code, 0);
  assertStringIncludes(err, "Stopped reading stdin");
});

test("dated topics, deadlines and empty checkboxes keep their meaning", async (world) => {
  vault(world, {
    "HANDOFF.md":
      "## API (updated 2026-12-28)\n### Next steps\n- api item\n## Frontend (updated 2026-12-30)\n### Next steps\n- ui item\n" +
      "## Next steps (by 2099-01-15)\n- due item\n## What was done\n- [ ] half item",
  });
  for (const _ of [1, 2]) await world.run(["handoff", "--repo", "--next", "x"]);
  const { items } = JSON.parse((await world.run(["handoff", "--repo", "--show", "--json"])).out);
  assertEquals(items.map(({ text }) => text).sort(), [
    "api item",
    "due item",
    "half item",
    "ui item",
    "x",
  ]);
  const due = items.find(({ text }) => text === "due item");
  assert(due.group === "by 2099-01-15" && due.since < "2099");
});

test("an item that is listed again under a subheading gains it", async (world) => {
  vault(world);
  for (
    const stdin of ["## Next\n- write tests", "## Next (backend)\n- write tests"]
  ) await world.run(["handoff", "blog"], { stdin });
  assertMatch(
    world.read("Blog/_last-session.md"),
    /# Last session: blog\n\n## Next \(backend\)\n+- \[ \] write tests \S+ \S+\n+$/,
  );
});

test("a handoff's age follows a session added by hand, and the commit in a fresh clone", async (world) => {
  const today = new Date().toISOString().slice(0, 10);
  world.write({ "HANDOFF.md": `---\nupdated: 2020-01-01\n---\n## Session ${today}\nnew work` });
  assertNotMatch((await world.start()).context, /WARNING/);
  world.write({ "HANDOFF.md": "old work" });
  world.env.GIT_COMMITTER_DATE = "2020-01-01T00:00:00Z";
  const clone = join(world.root, "clone");
  for (const step of [["init"], ["add", "."], ["commit", "-m", "x"], ["clone", ".", clone]]) {
    world.git(world.vault, ...step);
  }
  assertMatch(
    (await world.start("startup", { cwd: clone, session: "s2" })).context,
    /HANDOFF.md \(\d{4} days ago\) ---\nWARNING/,
  );
});

test("of a long handoff the brief keeps the newest session and the focus", async (world) => {
  const days = [1, 2, 3, 4, 5].map((day) =>
    `## 2026-12-0${day}\n${`words of day${day} `.repeat(100)}`
  );
  assertStringIncludes(
    (await world.write({ "HANDOFF.md": days.join("\n") }).start()).context,
    "day5",
  );
  world.write({
    "HANDOFF.md": `## Current Focus\nthe importer\n## Completed\n${
      Array.from({ length: 400 }, (_, n) => `- finished thing ${n}\n`).join("")
    }## Next\n- ship it`,
  });
  assertMatch(
    (await world.start("startup", { session: "s2" })).context,
    /ship it[^]*the importer[^]*finished thing 0/,
  );
});

test("the brief names the last handoff instead of starting fresh", async (world) => {
  await vault(world, { "my-todos.md": "- [ ] errand" }).run(["handoff", "blog", "--next", "x"]);
  const { context } = await world.start();
  assertStringIncludes(context, "Next in the latest projects:\n- blog: x (0m old)");
  assertNotMatch(context, /Starting fresh/);
});

test("a handoff for one project leaves the edits in another unsaved", async (world) => {
  const edits = ["Okapi/a.md", "Blog/a.md"].map((path) => ({
    type: "tool_use",
    id: path,
    name: "Edit",
    input: { file_path: join(world.vault, path) },
  }));
  vault(world, {
    "Okapi/a.md": "",
    "Blog/a.md": "",
    "../t.jsonl": `${JSON.stringify({ type: "assistant", message: { content: edits } })}\n`,
  });
  await world.prompt("okapi and the blog");
  await world.hook("checkpoint", {
    hook_event_name: "Stop",
    transcript_path: join(world.root, "t.jsonl"),
  });
  await world.run(["handoff", "blog", "--done", "x", "--session", "s1"]);
  await world.hook("checkpoint", { hook_event_name: "SessionEnd" });
  assertMatch(
    (await world.start("startup", { session: "s2" })).context,
    /Files changed: Okapi\/a.md\n/,
  );
});
