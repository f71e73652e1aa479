import { assert, assertEquals, assertMatch, assertNotMatch } from "@std/assert";
import { withView } from "../../lib/reader/view.ts";
import { briefMemories } from "../../lib/search/brief_memories.ts";
import { formatBlock } from "../../lib/search/format.ts";
import { DAY, HOUR } from "../../lib/text/format.ts";
import {
  contextOf,
  daysAgo,
  note,
  NOW,
  recallIn,
  WORK_VAULT,
  writeAt,
} from "../support/memories.ts";
import { test } from "../support/world.ts";

const MONDAY = NOW - 2 * DAY;
const URGENT = { "Inbox/cert.md": note({ date: daysAgo(3) }, "URGENT: the certificate expires") };
const KILN = { "ctxhook.jsonc": { discover: true }, "Projects/Kiln.md": "A wood-fired one." };
const auto = async (world, history, now = NOW, query = "") =>
  (await recallIn(world, query, { history, ctx: { now } })).profile;
const projects = (count, day) => ({
  "ctxhook.jsonc": { discover: true },
  ...Object.fromEntries(
    ["a", "b", "c"].slice(0, count).map((id) => [`projects/${id}.md`, note({ updated: day }, id)]),
  ),
});

/** Each section's title, and the links that lead its lines. */
async function outline(world, profile) {
  const block = formatBlock(await recallIn(world, "", { profile }));
  return Object.fromEntries(
    block.split("\n## ").slice(1).map((section) => [
      section.split("\n", 1)[0],
      [...section.matchAll(/^- \*\*[\w ]+:\*\* \[\[(.*?)\]\]/gm)].map((found) => found[1]),
    ]),
  );
}

async function brief(world, { id, ctx: changes, skip = [], history, room = 5000 } = {}) {
  const ctx = await contextOf(world, changes);
  const projects = id ? [ctx.catalog.project(id)] : [];
  const latest = id ? [] : ctx.reader.projects("guessed");
  const request = { projects, latest, skip, history: () => ({ died: false, ...history }) };
  const memories = await withView(ctx, (view) => briefMemories(ctx, view, request));
  return memories?.render(room) ?? "";
}

test("a recent note comes in the brief only if it bears on a project or is urgent", async (world) => {
  writeAt(world, {
    ...KILN,
    ...URGENT,
    "Inbox/lease.md": "Ask the landlord about the lease.",
    "Lessons/bricks.md": "Soft bricks crack in the [[Kiln]].",
  }, NOW - HOUR);
  assertMatch(await brief(world), /certificate/);
  Deno.removeSync(`${world.vault}/Inbox/cert.md`);
  const text = await brief(world);
  assertMatch(text, /Soft bricks/);
  assertNotMatch(text, /landlord|wood-fired/);
});

test("one vault gives four different briefs", async (world) => {
  writeAt(world, { ...WORK_VAULT, ...URGENT });
  assertEquals(await outline(world, "planning"), {
    "Goals": ["2027"],
    "Project Status": ["Work/Atlas/_context", "Work/Beacon/_context"],
    "Decisions": ["database-choice"],
    "Lessons": ["migrations"],
  });
  assertEquals(await outline(world, "incident"), {
    "Urgent Items": ["cert", "rotate-keys", "monday"],
    "Recent Problems": ["webhook-outage"],
    "Recovery Resources": ["restore"],
  });
  const usual = await outline(world, "default");
  assertEquals(Object.keys(usual), ["Recent Memories", "Active Items", "Key Relationships"]);
  assert(usual["Recent Memories"].includes("database-choice"));
  assert(usual["Active Items"].includes("rotate-keys"));
  assertEquals(usual["Key Relationships"], ["Dana Whit"]);
  const handoff = formatBlock(await recallIn(world, "", { profile: "handoff" }));
  assertMatch(
    handoff,
    /Summary\n.*Ended:.* 17:30 \(18h ago\)\n.*Working on:.*Atlas.*\n.*Completed:.*Moved invoices.*\n.*In progress:.*rounding rule\n\n## Next Steps\n- Backfill December\n[^]*## Handoff Notes\n.*Multi-currency/,
  );
  assertNotMatch(handoff, /Tell Dana|shipped/);
});

test("the block has the agreed first line, memory lines and last line", async (world) => {
  const decision = WORK_VAULT["Decisions/database-choice.md"];
  writeAt(world, {
    ...KILN,
    "Projects/Kiln.md": "See [[database-choice]].",
    "Decisions/database-choice.md": decision,
  });
  assertEquals(
    await brief(world),
    "# Session Context (Auto-Selected: Default Profile)\n\n## Recent Memories\n" +
      "- **Decision:** [[database-choice]] - Chose Postgres over SQLite for concurrency " +
      "`Decisions/database-choice.md`\n\n" +
      "*Context generated: 2027-01-13 12:00:00 | Profile: default | Memories: 1*",
  );
});

test("auto: a dead session or a fresh urgent inbox item means incident", async (world) => {
  assertEquals(await auto(world, {}), "default");
  assertEquals(await auto(world, { died: true }), "incident");
  writeAt(world, URGENT);
  assertEquals(await auto(world, {}), "incident");
});

test("auto: finished and long-dead urgent items do not", async (world) => {
  writeAt(
    world,
    { ...WORK_VAULT, ...URGENT, "Inbox/done.md": note({ status: "done" }, "URGENT") },
    NOW,
  );
  assertEquals(await auto(world, {}, NOW + 10 * DAY), "incident");
  assertEquals(await auto(world, {}, NOW + 12 * DAY), "default");
  const later = await recallIn(world, "", { profile: "incident", ctx: { now: NOW + 90 * DAY } });
  assertEquals(later.paths, ["Tasks/rotate-keys.md", "Runbooks/restore.md"]);
});

test("auto: in a one-file inbox, each urgent line has its own age", async (world) => {
  const dead = `- ${daysAgo(60)} URGENT: renew the lease\n`;
  writeAt(world, { "Inbox.md": dead }, NOW);
  assertEquals(await auto(world, {}), "default");
  writeAt(world, { "Inbox.md": `${dead}- urgent: call the bank\n` }, NOW);
  assertMatch(await brief(world), /Incident[^]*call the bank/);
});

test("auto: an urgent item that the session may not see is no signal, and is not named", async (world) => {
  writeAt(world, { "Clinic/Inbox/results.md": URGENT["Inbox/cert.md"] });
  assertMatch((await recallIn(world)).reason, /results/);
  writeAt(world, { "Clinic/Clinic.md": note({ private: true }) });
  const { profile, reason } = await recallIn(world);
  assertEquals([profile, reason], ["default", "no other signal holds"]);
});

test("auto: over 8 hours away means handoff", async (world) => {
  assertEquals(await auto(world, { lastActiveAt: NOW - 8 * HOUR }), "default");
  assertEquals(await auto(world, { lastActiveAt: NOW - 8 * HOUR - 1 }), "handoff");
});

test("auto: three fresh projects mean planning in Monday's first session", async (world) => {
  writeAt(world, projects(2, daysAgo(1, MONDAY)));
  assertEquals(await auto(world, {}, MONDAY), "default");
  writeAt(world, { "x/_context.md": "third" }, MONDAY - 47 * HOUR);
  assertEquals(await auto(world, {}, MONDAY), "planning");
  assertEquals(await auto(world, { lastActiveAt: MONDAY - HOUR }, MONDAY), "default");
  assertEquals(await auto(world, {}, MONDAY - DAY / 2 - HOUR), "default");
  assertEquals(await auto(world, {}, MONDAY + 2 * HOUR), "default");
});

test("auto: or on any day when a goals review is due", async (world) => {
  writeAt(world, {
    ...projects(3, daysAgo(1)),
    "goals/g.md": note({ review: daysAgo(-1) }, "Grow"),
  });
  assertEquals(await auto(world, {}), "default");
  writeAt(world, { "goals/g.md": note({ next_review: daysAgo(0) }, "Grow") });
  assertEquals(await auto(world, {}), "planning");
  writeAt(world, { "goals/g.md": note({ updated: daysAgo(31) }, "Grow") });
  assertEquals(await auto(world, {}), "planning");
});

test("auto: a query's meaning comes first, then incident, handoff and planning", async (world) => {
  writeAt(world, projects(3, daysAgo(1, MONDAY)));
  const away = { lastActiveAt: MONDAY - DAY };
  assertEquals(await auto(world, away, MONDAY), "handoff");
  assertEquals(await auto(world, { ...away, died: true }, MONDAY), "incident");
  writeAt(world, URGENT);
  for (
    const [query, profile] of [
      ["", "incident"],
      ["invoices", "incident"],
      ["Roadmap for Q2", "planning"],
      ["where did we leave off on the plan", "handoff"],
      ["continue the plan for the failing deploy", "incident"],
    ]
  ) assertEquals(await auto(world, away, MONDAY, query), profile, query);
});

test("a query that only asks to resume gets the last handoff", async (world) => {
  writeAt(world, { ...WORK_VAULT, "hr.md": "Parental leave and days off." });
  const found = await recallIn(world, "Where did we leave off?");
  assertEquals(found.previous.memory.note.path, "Work/Atlas/_last-session.md");
  const named = await recallIn(world, "resume beacon");
  assertEquals(named.previous.memory.note.path, "Work/Beacon/_last-session.md");
});

test("a query that only asks for plans or trouble gets that profile's brief", async (world) => {
  writeAt(world, { ...WORK_VAULT, "food.md": "A meal plan for next week." });
  for (
    const [query, profile] of [
      ["Let's plan next week", "planning"],
      ["what went wrong?", "incident"],
      ["is there an emergency?", "incident"],
    ]
  ) {
    assertEquals(
      (await recallIn(world, query)).paths,
      (await recallIn(world, "", { profile })).paths,
    );
  }
  assertEquals((await recallIn(world, "plan")).paths, ["food.md"]);
});

test("urgent items lead however much else is fresh, linked and in focus", async (world) => {
  const noise = Array.from({ length: 30 }, (_, at) => [
    `Work/Atlas/${at % 2 ? "incidents" : "tasks"}/${at}.md`,
    note({ priority: "critical", date: daysAgo(0) }, "[[0]] [[1]] fire"),
  ]);
  writeAt(world, { ...WORK_VAULT, ...URGENT, ...Object.fromEntries(noise) });
  const lines = (await brief(world, { id: "atlas" })).split("\n").filter((line) => line[0] === "-");
  assertEquals(lines.length, 8);
  assertMatch(lines[0], /^- \*\*DEADLINE:\*\* \[\[cert\]\]/);
  assertMatch(lines[1], /^- \*\*BLOCKER:\*\* \[\[rotate-keys\]\].*blocked by the vendor/);
});

test("the brief leans to its project, repeats nothing, and has no other's handoff", async (world) => {
  writeAt(world, WORK_VAULT);
  const skip = ["Work/Atlas/_context.md", "Work/Atlas/_last-session.md"];
  assertNotMatch(await brief(world), /_context|_last-session/);
  const block = await brief(world, { id: "atlas", skip });
  assertMatch(block, /\[\[schema\]\]/);
  assertNotMatch(block, /Atlas\/_context|_last-session/);
  const history = { died: false, lastActiveAt: NOW - DAY };
  const resumed = await brief(world, { id: "atlas", skip, history });
  assertMatch(resumed, /Ended:\*\* 2027-01-12 12:00 \(24h ago\)/);
  assertNotMatch(resumed, /Backfill|domain/);
  assertMatch(await brief(world, { id: "beacon", history }), /Buy a domain/);
});

test("with no project, the brief says where the last session stopped", async (world) => {
  writeAt(world, WORK_VAULT);
  const away = { history: { died: false, lastActiveAt: NOW - DAY } };
  const block = await brief(world, away);
  assertMatch(block, /Working on:.*Atlas[^]*Backfill December/);
  assertNotMatch(block, /Buy a domain/);
  world.write({ "ctxhook.jsonc": [{ id: "atlas", folder: "Work/Atlas", auto: false }] });
  assertNotMatch(await brief(world, away) + await brief(world), /Work\/Atlas|Backfill/);
});

test("the brief fits its room, and is empty where memories must stay out", async (world) => {
  assertEquals(await brief(world), "");
  writeAt(world, { ...WORK_VAULT, ...URGENT });
  for (let room = 0; room < 900; room += 60) assert((await brief(world, { room })).length <= room);
  assertMatch(await brief(world, { room: 260 }), /\[\[cert\]\].*\n\n.*Memories: 1\*$/);
  assertEquals(await brief(world, { ctx: { audience: { outside: true } } }), "");
  assertEquals(await brief(world, { ctx: { audience: { shared: ["atlas"] } } }), "");
});

test("the notes of kind project are the main notes of those that go on", async (world) => {
  writeAt(world, {
    "ctxhook.jsonc": { discover: true, ignore: ["Essay.md"] },
    "Projects/Kiln/README.md": "A wood kiln.",
    "Projects/Kiln/minutes.md": "We met.",
    "Projects/Shed.md": note({ status: "done" }, "A shed."),
    "Essay.md": note({ type: "project" }, "An essay."),
  });
  const found = await withView(
    await contextOf(world),
    ({ notes }) => notes.where((_, __, kind) => kind === "project"),
  );
  assertEquals(found.map(({ path }) => path), ["Projects/Kiln/README.md"]);
});

test("a production issue means the incident profile", async (world) => {
  writeAt(world, WORK_VAULT);
  const found = await recallIn(world, "production issue");
  assertEquals(found.profile, "incident");
  assert(found.paths.includes("Runbooks/restore.md"));
});

test("the brief has no reference notes, raw logs, copied files or repeated todos", async (world) => {
  const reference = Array.from(
    { length: 50 },
    (_, at) => [`Lessons/r${at}.md`, `On [[hub]], ${at}.`],
  );
  writeAt(world, { ...Object.fromEntries(reference), "hub.md": "Much linked." }, NOW - HOUR);
  writeAt(
    world,
    { "People/Old Friend.md": "We met once.", "r.md": "With [[Old Friend]]" },
    NOW - HOUR,
  );
  writeAt(world, {
    ...KILN,
    "logs/run.md": note({ date: daysAgo(0) }, "12:00 started kiln worker 4"),
    "todos.md": "- [ ] Call **Bo** today",
    "monday.md": note({ date: daysAgo(2) }, "- [ ] Call Bo\n\n[[Kiln]]"),
    "idea.md": note({ date: daysAgo(1) }, "[[Home]] > [[Kiln]]\n\nSell the old kiln."),
  }, NOW - HOUR);
  const lines = (await brief(world, { skip: ["todos.md"] })).match(/^(?:##|-) .*/gm);
  assertEquals(lines, [
    "## Recent Memories",
    "- **Note:** [[idea]] - Sell the old kiln. `idea.md`",
  ]);
});

test("the brief stays short however much is recent", async (world) => {
  const text = (at) =>
    note({ date: daysAgo(1) }, `Thought ${at} on the [[Kiln]]. ${"More words here. ".repeat(30)}`);
  writeAt(
    world,
    {
      ...KILN,
      ...Object.fromEntries(Array.from({ length: 600 }, (_, at) => [`n${at}.md`, text(at)])),
    },
  );
  const { length } = await brief(world);
  assert(length > 1000 && length <= 1300, `${length}`);
});
