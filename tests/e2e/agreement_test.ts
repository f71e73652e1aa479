// Each question has one answer, whichever command is asked.

import { assertEquals, assertMatch } from "@std/assert";
import { test } from "../support/world.ts";

const json = async (world, ...args) => JSON.parse((await world.run([...args, "--json"])).out);

async function threeProjects(world) {
  world.write({
    "ctxhook.jsonc": { discover: true, ignore: ["Projects/Shelved.md"] },
    "Projects/Anvil.md": "# Anvil\nA forge in the shed.",
    "Projects/Brindle/README.md": "# Brindle\nA knitted blanket.",
    "Projects/Corvid.md": "# Corvid\nA bird table.",
    "Projects/Shelved.md": "---\ntype: project\n---\n# Shelved\nA tree house.",
    "Projects/Mended.md": "---\nstatus: done\n---\n# Mended\nThe old gate.",
  });
  const stdin =
    "## What was done\n- Cast on\n## Not done\n- Sew the border\n## Next actions\n- Buy wool";
  const env = { CTXHOOK_NOW: new Date(Date.now() - 7_200_000).toISOString() };
  await world.run(["handoff", "brindle", "--clear"], { stdin, env });
  await world.run(["ctx", "corvid", "--session", "a"]);
}

test("ctx, status, the brief and the planning profile have the same projects", async (world) => {
  await threeProjects(world);
  const ids = ({ projects }) => projects.map(({ id }) => id).sort();
  const listed = await json(world, "ctx");
  assertEquals(ids(listed), ["anvil", "brindle", "corvid"]);
  assertEquals(ids(await json(world, "status")), ids(listed));
  const [, names] = (await world.start()).context.match(/recently active first: (.*?)\./);
  assertEquals(names.toLowerCase().split("; ").sort(), ids(listed));
  const planning = (await world.run(["recall", "--profile", "planning"])).out;
  const notes = [...planning.matchAll(/\*\*Project:.*`(.+)`$/gm)].map(([, path]) => path);
  assertEquals(notes.sort(), listed.projects.map(({ note }) => note).sort());
});

test("status, the brief and picking up agree on what was last worked on", async (world) => {
  await threeProjects(world);
  assertEquals((await json(world, "status")).projects[0].id, "corvid");
  assertMatch((await world.start()).context, /recently active first: Corvid; Brindle/);
  assertMatch((await world.prompt("pick up where we left off")).context, /Matched: Corvid\n/);
});

test("status, log and handoff --show agree on what is open and what is done", async (world) => {
  await threeProjects(world);
  const open = (await json(world, "handoff", "brindle", "--show")).items.map(({ text }) => text);
  const [status] = (await json(world, "status", "brindle")).projects;
  assertEquals([...status.next, ...status.open].sort(), open.sort());
  assertEquals(open, ["Buy wool", "Sew the border"]);
  const { days } = await json(world, "log", "brindle");
  assertEquals(days.flatMap(({ entries }) => entries.map(({ text }) => text)), ["Cast on"]);
});
