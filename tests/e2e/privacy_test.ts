import { assert, assertEquals, assertMatch, assertNotMatch } from "@std/assert";
import { join } from "@std/path";
import { test, WINDOWS } from "../support/world.ts";

const MARK = "---\nprivate: true\n---\n";
const config = (...mappings) => ({ "ctxhook.jsonc": { discover: true, mappings } });
const all = ({ out, err }) => out + err;

test("the user's ctx opens a private project in full, for that session alone", async (world) => {
  world.write({
    ...config(),
    "Divorce/_context.md": `${MARK}# Divorce\nmain facts`,
    "Divorce/_last-session.md": `${MARK}## Next actions\n- call the lawyer`,
    "Divorce/custody.md": "The custody hearing is in spring.",
    "Divorce/diary.md": `${MARK}The custody diary.`,
  });
  const run = (session, ...args) => world.run([...args, "--session", session]);
  assertMatch((await run("mine", "ctx", "divorce")).out, /call the lawyer[^]*main facts/);
  assertMatch((await run("mine", "handoff", "--show")).out, /call the lawyer/);
  assertMatch((await world.start("compact", { session: "mine" })).context, /main facts/);
  const found = (await run("mine", "recall", "custody")).out;
  assertMatch(found, /hearing/);
  assertNotMatch(found, /diary/);
  assertNotMatch(all(await run("other", "recall", "custody")), /hearing/);
  await run("mine", "ctx", "--clear");
  assertNotMatch(all(await run("mine", "recall", "custody")), /hearing/);
});

test("a project that is marked while a session is on it does not come back", async (world) => {
  world.write({ ...config(), "Zanzibar/_context.md": "# Zanzibar\nmain facts" });
  assertMatch((await world.prompt("let's work on Zanzibar")).context, /main facts/);
  world.write({ "Zanzibar/_context.md": `${MARK}# Zanzibar\nmain facts` });
  assertNotMatch((await world.start("compact")).out, /main facts/);
});

test("a private parent covers its children, and choosing one opens no other", async (world) => {
  world.write({
    ...config(),
    "Health/_context.md": `${MARK}# Health`,
    "Health/Physio/_context.md": "# Physio\nknee facts",
    "Health/Therapy/_context.md": "# Therapy\ncouch facts",
  });
  assertNotMatch((await world.prompt("let's work on Physio")).out, /knee/);
  assertMatch((await world.run(["ctx", "physio", "--session", "s1"])).out, /knee facts/);
  assertNotMatch((await world.run(["recall", "couch", "--session", "s1"])).out, /couch facts/);
});

test("a mapping loads a private note that it names, but not a private project's", async (world) => {
  world.write({
    ...config({
      id: "okapi",
      folder: "Okapi",
      context: ["Okapi/_context.md", "Notes/rates.md", "Divorce/_context.md", "Divorce/plan.md"],
    }),
    "Okapi/_context.md": "# Okapi",
    "Notes/rates.md": `${MARK}rate facts`,
    "Divorce/_context.md": `${MARK}divorce facts`,
    "Divorce/plan.md": "divorce plan",
  });
  const { context } = await world.prompt("let's work on okapi");
  assertMatch(context, /rate facts/);
  assertNotMatch(context, /divorce/i);
});

test("a link does not lead into a private project", async (world) => {
  world.write({
    ...config({ id: "okapi", context: ["Okapi/_context.md", "Okapi/plan.md"] }),
    "Okapi/_context.md": "# Okapi\nokapi facts",
    "Divorce/_context.md": MARK,
    "Divorce/plan.md": "divorce plan",
  });
  Deno.symlinkSync(join(world.vault, "Divorce/plan.md"), join(world.vault, "Okapi/plan.md"));
  const { context } = await world.prompt("let's work on okapi");
  assert(context.includes("okapi facts") && !context.includes("divorce plan"));
}, { ignore: WINDOWS });

test("nobody opens a private project from a shared chat", async (world) => {
  world.write({
    ...config({ id: "divorce", context: ["Divorce/_context.md"], channels: ["7"] }),
    "Divorce/_context.md": `${MARK}divorce facts`,
  });
  const chat = ["--host", "openclaw", "--session", "agent:main:discord:channel:7"];
  assertNotMatch(all(await world.run(["ctx", "divorce", ...chat])), /divorce facts/);
});

test("the user is told the line of a secret, and the note stays as it is", async (world) => {
  const note = "# Zanzibar\n%% an\naside %%\npassword: hunter2\n\n`%% code %%`\n";
  world.write({ ...config(), "Zanzibar/_context.md": note });
  const { context, notice } = await world.prompt("let's work on Zanzibar");
  assertMatch(context, /password: \[redacted\]\n\n`%% code %%`/);
  assertNotMatch(context, /aside/);
  assertMatch(notice, /Zanzibar\/_context\.md, line 4\./);
  assertEquals(world.read("Zanzibar/_context.md"), note);
});
