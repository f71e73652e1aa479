import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { test } from "../support/world.ts";

const VAULT = {
  "ctxhook.json": { discover: true },
  "Projects/Garden.md": "Four raised beds on allotment 12, in heavy clay.",
  "Projects/Spring Job Search.md": "Two interviews are booked.",
  "Notes/keystore.md": "We picked scrypt over bcrypt, because bcrypt cuts long passphrases short.",
  "Notes/bread.md": "The sourdough needs a night in the fridge.",
};

test("a doubtful project is offered once a session, to the agent and the user", async (world) => {
  const ask = () => world.prompt("the allotment needs some work");
  world.write(VAULT);
  const { context, notice } = await ask();
  assertMatch(context, /^[^\n]*`ctxhook ctx garden`[^\n]*$/);
  assertStringIncludes(notice, "/ctx garden");
  assertEquals((await ask()).out, "");
});

test("a related note comes once a session, and not when that is turned off", async (world) => {
  const ask = (session) => world.prompt("why did I pick scrypt over bcrypt?", { session });
  await world.write(VAULT).start();
  assertMatch(
    (await ask("s1")).context,
    /^Possibly related notes:\n- Notes\/keystore.md \(0m old\): We picked/,
  );
  assertEquals((await ask("s1")).out, "");
  assert((await ask("s2")).context);
  world.write({ "ctxhook.json": { discover: true, recall: { onPrompt: false } } });
  assertEquals((await ask("s3")).out, "");
});

test("some words of a name are enough for ctx", async (world) => {
  const { out } = await world.write(VAULT).run(["ctx", "job", "search"]);
  assertStringIncludes(out, "Two interviews");
});

test("a note that only stands in for the main note does not name the project", async (world) => {
  const note = "---\ntype: project\n---\n# Apollo Demo Script\n";
  world.write({ "ctxhook.json": { discover: true }, "Projects/Apollo/Demo script.md": note });
  const [project] = JSON.parse((await world.run(["ctx", "--json"])).out).projects;
  assertEquals([project.name, project.note], ["Apollo", "Projects/Apollo/Demo script.md"]);
});

test("a part of two projects' names does not load just the one that begins with it", async (world) => {
  world.write({
    "ctxhook.json": { discover: true },
    "Projects/Copper Kettle - Market Research.md": "# Copper Kettle - Market Research\nPrices.",
    "Projects/Ana - Copper Kettle.md": "# Ana - Copper Kettle\nThe shop's site.",
  });
  const { out } = await world.run(["route", "design the form for Copper Kettle", "--json"]);
  const { projects, offered } = JSON.parse(out);
  assert(projects.length !== 1 && [...projects, ...offered].length === 2, out);
});

test("status reads a task with hard spaces, and masks a password that has words before it", async (world) => {
  const key = ["a1B2c3D4e5F6", "g7H8i9J0k1L2"].join("");
  const note = `-\xa0[\xa0]\xa0Oil the gate\n- [ ] Try the password from Ana: \`${key}\`\n`;
  world.write({ "ctxhook.json": { discover: true }, "Projects/Gate.md": note });
  const [{ next }] = JSON.parse((await world.run(["status", "--json"])).out).projects;
  assertEquals(next, ["Oil the gate", "Try the password from Ana: `[redacted]`"]);
});

test("a folder whose name ends in _sessions is an ordinary one, and can be private", async (world) => {
  world.write({
    ...VAULT,
    "Projects/therapy_sessions/README.md": "---\nprivate: true\n---\nMondays.",
    "Projects/therapy_sessions/week.md": "We spoke of the lighthouse.",
  });
  assertStringIncludes((await world.run(["ctx"])).out, "therapy");
  assertEquals((await world.run(["recall", "lighthouse"])).out, "");
});

test("a session that saves a handoff that it never had still gets the older items", async (world) => {
  await world.write(VAULT).run(["handoff", "garden", "--next", "Order garlic"]);
  await world.run(["handoff", "garden", "--done", "Dug bed 2", "--session", "s1"]);
  assertStringIncludes((await world.prompt("let's work on the garden")).context, "Order garlic");
});

test("a day that its month does not have is no date", async (world) => {
  const { code, err } = await world.write(VAULT).run(["log", "--since", "2027-02-31"]);
  assertEquals(code, 1, err);
});
