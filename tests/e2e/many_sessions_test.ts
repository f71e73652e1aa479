import { assert, assertEquals } from "@std/assert";
import { join } from "@std/path";
import { listFolder } from "../../lib/platform/files.ts";
import { Session } from "../../lib/session/store.ts";
import { test } from "../support/world.ts";
import { markersFolder } from "../../lib/session/files.ts";

const PROJECTS = [["devx", "DevX Team"], ["okapi", "Okapi Freight"], ["homelab", "Homelab"], [
  "ynab",
  "Budget",
], ["strava", "Marathon Training"]];

/** Starts a hook and kills it somewhere in its short life. */
async function killed(world, hook, fields, afterMs) {
  const child = world.spawn([hook]);
  const sent = ReadableStream.from([new TextEncoder().encode(JSON.stringify(fields))]).pipeTo(
    child.stdin,
  ).catch(() => {});
  await new Promise((resolve) => setTimeout(resolve, afterMs));
  try {
    child.kill("SIGKILL");
  } catch { /* It had finished. */ }
  await Promise.all([sent, child.output()]);
}

test("fifty sessions at once, with kills mixed in, tear and share nothing", async (world) => {
  world.withProjects();
  const sessions = Array.from(
    { length: 50 },
    (_, n) => ({ session: `s${n}`, n, project: PROJECTS[n % 5] }),
  );
  await Promise.all(sessions.map(async ({ session, n, project: [keyword] }) => {
    const fields = {
      session_id: session,
      cwd: world.vault,
      prompt: keyword,
      hook_event_name: "Stop",
    };
    await killed(world, ["prompt", "checkpoint", "session-start"][n % 3], fields, n * 23);
    await world.prompt(keyword, { session });
    await killed(world, "checkpoint", fields, n * 17);
  }));
  for (const { session, project: [keyword, name] } of sessions) {
    const shown = await world.run(["statusline", "--format", "{project}", "--session", session]);
    assertEquals(shown.out, `${name}\n`);
    if (session.endsWith("7")) assertEquals((await world.prompt(keyword, { session })).notice, "");
  }
});

test("a session's file and the number of sessions stay bounded", async (world) => {
  const slot = { key: "text", empty: "" };
  for (let n = 0; n < 2000; n++) {
    world.write({ [join(markersFolder(world.state), `m${n}`)]: "" });
    for (const id of [`s${n}`, "long"]) {
      const session = new Session(world.state, id);
      session.set(slot, `${n} ${"x".repeat(200)}`);
      await session.save();
    }
  }
  const files = listFolder(join(world.state, "sessions"));
  assert(files.length < 800, `${files.length} sessions`);
  assert(listFolder(markersFolder(world.state)).length < 800);
  assert(
    files.every(({ name }) => Deno.statSync(join(world.state, "sessions", name)).size < 30_000),
  );
  assert(new Session(world.state, "long").get(slot).startsWith("1999 "));
});
