import { assert, assertEquals, assertMatch, assertNotMatch } from "@std/assert";
import { test } from "../support/world.ts";

test("a session that only had a question answered is not reported", async (world) => {
  await world.prompt("what is a monad?", { session: "a" });
  await world.hook("checkpoint", { hook_event_name: "Stop" }, { session: "a" });
  await world.prompt("tune the index", { session: "b" });
  const { context } = await world.start("startup", { session: "c" });
  assertMatch(context, /tune the index/);
  assertNotMatch(context, /monad/);
});

test("the log has work that was left without a handoff", async (world) => {
  world.write({
    "ctxhook.json": [{ id: "okapi", keywords: ["okapi"], context: ["Okapi/a.md"] }],
    "Okapi/a.md": "Facts",
  });
  for (const text of ["plan okapi", "go on", "finish it"]) await world.prompt(text);
  assertMatch((await world.run(["log"])).out, /okapi: No handoff: plan okapi/);
});

test("status fits one screen and names or counts every project", async (world) => {
  const ids = Array.from({ length: 50 }, (_, at) => `ferry${at}`);
  world.write({ "ctxhook.json": ids.map((id) => ({ id, context: [`${id}/_context.md`] })) });
  for (const id of ids) world.write({ [`${id}/_context.md`]: "Next: Paint the hull" });
  const { out } = await world.run(["status"]);
  assert(out.split("\n").length <= 40);
  assertEquals(new Set(out.match(/ferry\d+/g)).size + Number(out.match(/and (\d+) more/)[1]), 50);
});

test("doctor names an evicted project note once", async (world) => {
  await world.write({ "Projects/Skiff/README.md": "# Skiff\n" }).run(["init"]);
  world.write({ "Projects/Skiff/._last-session.md.icloud": "bplist00" });
  assertEquals((await world.run(["doctor"])).out.match(/_last-session.md/g).length, 1);
});
