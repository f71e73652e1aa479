import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { test } from "../support/world.ts";

const on = (day) => ({ env: { CTXHOOK_NOW: `2026-03-${day}T12:00:00Z` } });
const json = async (world, ...args) =>
  JSON.parse((await world.run([...args, "--json"], on(20))).out);

async function fortnight(world) {
  world.write({
    "ctxhook.json": { discover: true },
    "Projects/Okapi/Okapi.md": "A ferry.\n\n- [ ] Renew the permit 📅 2026-03-02\n",
    "Projects/Quince.md": "Status: in bloom\n\nNext step: prune the old tree\n",
    "Projects/Will.md": "---\nprivate: true\n---\nNext step: ring the notary\n",
    "Daily/2026-03-19.md": "- Walked to the harbour for [[Okapi]].\n",
    "Daily/2026-03-18.md": "- Bought a new kettle for the kitchen.\n",
    "Daily/2026-03-01.md": "- Swept the whole of the yard.\n",
  });
  const save = (day, stdin) => world.run(["handoff", "okapi"], { ...on(day), stdin });
  await save("05", "## What was done\n- Bought the hull\n");
  await save("16", "## What was done\n- Sanded the hull\n## Decisions\n- Oak, as it lasts\n");
  await save("19", "## What was done\n- Primed the hull\n## Next actions\n- Paint the hull\n");
}

test("status gives each project's handoff, next actions and overdue tasks", async (world) => {
  await fortnight(world);
  const { projects } = await json(world, "status");
  const by = Object.fromEntries(projects.map((project) => [project.id, project]));
  assertEquals(Object.keys(by).sort(), ["okapi", "quince"]);
  assertEquals([by.okapi.handoff.slice(0, 10), by.okapi.next], ["2026-03-19", ["Paint the hull"]]);
  assertEquals(by.okapi.overdue.map(({ due }) => due), ["2026-03-02"]);
  assertEquals([by.quince.status, by.quince.next], ["in bloom", ["prune the old tree"]]);
  const { out } = await world.run(["status", "okapi"], on(20));
  assertMatch(
    out,
    /handoff 24h ago\n {2}Next: Paint the hull\n {2}Overdue: since 2026-03-02, Renew/,
  );
  assert(!out.includes("Quince"));
  assertEquals(
    (await world.run(["status", "will"], { env: { CLAUDE_CODE_SESSION_ID: "a" } })).code,
    1,
  );
});

test("status takes a line a project when there are thirty", async (world) => {
  const lines = (await world.withProjects().run(["status"])).out.trimEnd().split("\n");
  assert(lines.length <= 32 && lines.length > 20, `${lines.length}`);
  assertEquals(lines.filter((line) => line.length > 100), []);
});

test("log gives the week by day, from handoffs, their history and daily notes", async (world) => {
  await fortnight(world);
  const texts = ({ days }) =>
    days.map(({ day, entries }) => `${day} ${entries.map(({ kind }) => kind)}`);
  assertEquals(texts(await json(world, "log")), [
    "2026-03-19 done,daily note",
    "2026-03-18 daily note",
    "2026-03-16 done,decision",
  ]);
  const { out } = await world.run(["log", "okapi", "--since", "March"], on(20));
  assertMatch(out, /Primed[^]*harbour[^]*Sanded[^]*Decided: Oak[^]*Bought the hull/);
  assert(!/kettle|yard/.test(out));
  const refused = await world.run(["log", "--since", "soonish"]);
  assertEquals(refused.code, 1);
  assertStringIncludes(refused.err, '"soonish"');
});

test("the brief lists the projects, the recently active first, and names the commands", async (world) => {
  await fortnight(world);
  await world.run(["handoff", "quince", "--next", "Prune"], {
    env: { CTXHOOK_NOW: new Date(Date.now() + 60_000).toISOString() },
  });
  const { context } = await world.start();
  assertMatch(context, /first: Quince; Okapi\. .*`ctxhook ctx NAME`.*`ctxhook recall QUERY`/);
  assert(!context.includes("Will"));
});

test("a subagent gets the project's paths and none of its text", async (world) => {
  await fortnight(world);
  const start = () => world.hook("session-start", { hook_event_name: "SubagentStart" });
  assertEquals((await start()).out, "");
  await world.prompt("let's work on Okapi");
  const { context } = await start();
  assertMatch(context, /Okapi[^]*Projects\/Okapi\/_last-session.md[^]*Projects\/Okapi\/Okapi.md/);
  assert(!/A ferry|Paint/.test(context));
});

test("a stray NUL does not hide a handoff", async (world) => {
  world.write({
    "ctxhook.jsonc": [{ id: "kiln", path: "Kiln" }],
    "Kiln/_last-session.md": "## Next actions\n- Order firebricks\n\0",
  });
  assertMatch((await world.run(["status", "kiln"])).out, /Next: Order firebricks/);
});
