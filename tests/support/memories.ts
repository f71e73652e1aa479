import { join } from "@std/path";
import { loadCatalog } from "../../lib/projects/catalog.ts";
import { Reader } from "../../lib/reader/reader.ts";
import { withView } from "../../lib/reader/view.ts";
import { recall } from "../../lib/search/recall.ts";
import { localDay } from "../../lib/text/dates.ts";
import { DAY } from "../../lib/text/format.ts";
import { test } from "./world.ts";

/** Noon on a Wednesday, local time. */
export const NOW = new Date(2027, 0, 13, 12).getTime();

export const daysAgo = (days, now = NOW) => localDay(now - days * DAY);

/** A note with frontmatter. */
export function note(fields, body = "") {
  const lines = Object.entries(fields).map(([key, value]) => `${key}: ${value}\n`);
  return `---\n${lines.join("")}---\n${body}\n`;
}

/** Writes notes that were last saved at `time`. The default is long before `NOW`. */
export function writeAt(world, files, time = NOW - 400 * DAY) {
  world.write(files);
  for (const path of Object.keys(files)) {
    Deno.utimeSync(join(world.vault, path), new Date(time), new Date(time));
  }
  return world;
}

/**
 * A test whose clock runs ahead, so that no file is too new for its stamp to be relied on. An edit
 * must then change the file's size or its time.
 */
export function settledTest(name, body) {
  test(name, async (world) => {
    const { now } = Date;
    Date.now = () => now() + 10_000;
    try {
      await body(world);
    } finally {
      Date.now = now;
    }
  });
}

/** A context of the world's vault, for calling the domain without a process. */
export async function contextOf(
  world,
  { audience, look = { deadline: () => Infinity }, ...changes } = {},
) {
  const places = {
    vault: world.vault,
    state: world.state,
    work: world.vault,
    outside: !!audience?.outside,
  };
  const loaded = await loadCatalog(places, () => look || undefined);
  const asking = { places, cwd: world.vault, active: () => [], chosen: () => [], report() {} };
  return {
    places,
    ...loaded,
    reader: new Reader({ ...asking, ...audience }, loaded.catalog),
    host: { measure: (text) => text.length },
    cwd: world.vault,
    now: NOW,
    deadline: () => Infinity,
    ...changes,
  };
}

export async function recallIn(world, query = "", options = {}) {
  const { ctx: changes, history, ...request } = options;
  const ctx = await contextOf(world, changes);
  const found = await withView(ctx, (view) =>
    recall(ctx, view, {
      query,
      profile: "auto",
      projects: [],
      history: () => ({ died: false, ...history }),
      ...request,
    }));
  const best = found.memories.toSorted((a, b) => b.score - a.score);
  return { ...found, paths: best.map(({ note }) => note.path) };
}

/** A small company's vault with something for every section of every profile. */
export const WORK_VAULT = {
  "ctxhook.jsonc": [
    { id: "atlas", name: "Atlas", context: ["Work/Atlas/_context.md"] },
    { id: "beacon", name: "Beacon", context: ["Work/Beacon/_context.md"] },
  ],
  "Work/Atlas/_context.md": note(
    { updated: daysAgo(1) },
    "# Atlas\nThe billing rewrite, led by [[Dana Whit]]. See [[database-choice]].",
  ),
  "Work/Atlas/_last-session.md": note(
    { updated: `${daysAgo(1)} 17:30` },
    "## What was done\n- Moved invoices to the new schema\n## Needs review\n- The rounding rule\n" +
      "## Deferred\n- Multi-currency\n## Next actions\n- [ ] Backfill December\n- [x] Tell Dana",
  ),
  "Work/Atlas/schema.md": note({ date: daysAgo(60) }, "Invoices have lines, and lines have taxes."),
  "Work/Beacon/_context.md": note({ updated: daysAgo(5) }, "# Beacon\nThe status page."),
  "Work/Beacon/_last-session.md": note({ updated: daysAgo(2) }, "## Next actions\n- Buy a domain"),
  "Decisions/database-choice.md": note(
    { date: daysAgo(3), aliases: "[storage engine]" },
    "Chose Postgres over SQLite for concurrency",
  ),
  "Decisions/old-queue.md": note(
    { date: daysAgo(90), status: "superseded" },
    "Use cron as a queue.",
  ),
  "Lessons/migrations.md": note({ date: daysAgo(40) }, "A good recipe: rehearse on a copy first."),
  "People/Dana Whit.md": "Head of finance. Signs off each billing change.",
  "Goals/2027.md": note({ date: daysAgo(10) }, "- Halve the time to close the books"),
  "Incidents/webhook-outage.md": note({ date: daysAgo(4) }, "Webhooks failed for two hours."),
  "Runbooks/restore.md": "- [ ] Stop the workers\n- [ ] Restore the Postgres snapshot",
  "Tasks/rotate-keys.md": note(
    { status: "blocked", priority: "critical", blocked_by: "the vendor", updated: daysAgo(20) },
    "# Rotate the payment keys",
  ),
  "Tasks/shipped.md": note({ status: "done", priority: "critical", updated: daysAgo(1) }, "# Ship"),
  "Daily/monday.md": note({ date: daysAgo(2) }, `- [ ] File the VAT return 📅 ${daysAgo(-1)}`),
};
