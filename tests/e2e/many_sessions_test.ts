import { assert, assertEquals } from "@std/assert";
import { join } from "@std/path";
import { compact, compactIfLong, Journal, prune } from "../../lib/journal/journal.ts";
import { attempt, listFolder } from "../../lib/platform/files.ts";
import { ROOT, test, WINDOWS } from "../support/world.ts";

const PROJECTS = [["devx", "DevX Team"], ["okapi", "Okapi Freight"], ["homelab", "Homelab"], [
  "ynab",
  "Budget",
], ["strava", "Marathon Training"]];

let lastLaunch = Promise.resolve();

/**
 * Starts a hook and sends its payload, as a host does. Spawning blocks this process, so launches
 * take turns: after fifty spawns in a row, the first hook would have stopped waiting for its input.
 */
function launch(world, hook, fields) {
  return lastLaunch = lastLaunch.then(async () => {
    const child = world.spawn([hook], { env: { CTXHOOK_DEBUG: "1" } });
    const bytes = new TextEncoder().encode(JSON.stringify(fields));
    await ReadableStream.from([bytes]).pipeTo(child.stdin).catch(() => {});
    return child;
  });
}

/** Starts a hook and kills it somewhere in its short life. */
async function killed(world, hook, fields, afterMs) {
  const child = await launch(world, hook, fields);
  await new Promise((resolve) => setTimeout(resolve, afterMs));
  attempt(() => child.kill("SIGKILL"));
  await child.output();
}

test("fifty sessions at once, with kills mixed in, tear and share nothing", async (world) => {
  world.withProjects();
  const sessions = Array.from(
    { length: 50 },
    (_, n) => ({ session: `s${n}`, n, project: PROJECTS[n % 5] }),
  );
  const traces = {};
  await Promise.all(sessions.map(async ({ session, n, project: [keyword] }) => {
    const fields = {
      session_id: session,
      cwd: world.vault,
      prompt: keyword,
      hook_event_name: "Stop",
    };
    await killed(world, ["prompt", "checkpoint", "session-start"][n % 3], fields, n * 23);
    const { stderr } = await (await launch(world, "prompt", fields)).output();
    traces[session] = new TextDecoder().decode(stderr);
    await killed(world, "checkpoint", fields, n * 17);
  }));
  for (const { session, project: [keyword, name] } of sessions) {
    const shown = await world.run(["statusline", "--format", "{project}", "--session", session]);
    assertEquals(shown.out, `${name}\n`, `${session}:\n${traces[session]}`);
    if (session.endsWith("7")) assertEquals((await world.prompt(keyword, { session })).notice, "");
  }
});

test("compaction loses nothing that another process stores meanwhile", async (world) => {
  const store = new URL("../../lib/journal/journal.ts", import.meta.url);
  const script = `
    import { Journal } from "${store}";
    const session = new Journal(Deno.args[0], "a");
    for (let n = 0; n < 3000; n++) {
      session.set("key" + n, n);
      session.save();
    }`;
  const first = new Journal(world.state, "a");
  first.set("briefed", true);
  first.save();
  const args = ["eval", "--no-check", script, world.state];
  let writing = true;
  const writer = new Deno.Command(Deno.execPath(), { args, cwd: ROOT }).spawn().status
    .finally(() => writing = false);
  while (writing) {
    compact(world.state, "a");
    await new Promise((resolve) => setTimeout(resolve));
  }
  assert((await writer).success);
  const stored = new Journal(world.state, "a");
  const keys = Array.from({ length: 3000 }, (_, n) => `key${n}`);
  assertEquals(keys.filter((key) => stored.get(key) === undefined), []);
}, { ignore: WINDOWS });

test("a session's file and the number of sessions stay bounded", (world) => {
  for (let n = 0; n < 2000; n++) {
    for (const id of [`s${n}`, "long"]) {
      const session = new Journal(world.state, id);
      session.set("typedSkill", `${n} ${"x".repeat(200)}`);
      session.save();
      compactIfLong(world.state, session);
    }
    if (n % 32 === 0) prune(world.state);
  }
  const files = listFolder(join(world.state, "journals"));
  assert(files.length < 800, `${files.length} sessions`);
  assert(
    files.every(({ name }) => Deno.statSync(join(world.state, "journals", name)).size < 30_000),
  );
  assert(new Journal(world.state, "long").get("typedSkill").startsWith("1999 "));
});
