import { assertEquals } from "@std/assert";
import { INDEX_FORMAT } from "../../lib/index/segment.ts";
import { SegmentWriter } from "../../lib/index/segment_writer.ts";
import { note } from "../support/memories.ts";

/** What the indexer stored for the notes below under each format. Add a line, and change none. */
const STORED = {
  1: "cd606c14a9c97314",
  2: "cd606c14a9c97314",
  3: "addf05089f7b1c47",
  4: "664f40d74865af2e",
  5: "0e496660519dbe23",
};

const NOTES = {
  "Projects/Kiln/Kiln.md": note(
    {
      type: "project",
      status: "active",
      aliases: "[Anagama]",
      up: '"[[Home]]"',
      updated: "2027-01-05",
    },
    "# Wood kiln\nWe chose firebricks, and are building the chimneys. See [[Dana]] and [glazes](glazes.md).\n" +
      "## Status\nWaiting for the roofer #clay\n- [ ] Order bricks ⏫ 📅 2027-02-01\n- [x] Dig\n" +
      "| Part | Cost |\n|--|--|\n| Flue | 90 |\n\n```sh\nfire --cone 10\n```\n%% an aside %%",
  ),
  "Projects/Kiln/glazes.md": note({ project: "Kiln", created: "2026-11-02" }, "password: hunter2"),
  "Projects/Kiln/_last-session.md": note(
    { updated: "2027-01-06 17:30" },
    "## Status\nDrying\n## What was done\n- Laid the floor\n## Needs review\n- The arch\n" +
      "## Deferred\n- A shed\n## Decisions\n- Wood\n## Next actions\n- [ ] Lay the walls\n- [/] Mix mortar",
  ),
  "Projects/Kiln/_sessions/2027-01-04_170000_abcdef.md": "## What was done\n- Drew the plan",
  "Projects/Kiln/_sessions/2026-11-01-170000-abcdef.md": "## Next actions\n- Draw the plan",
  "Daily/2027-01-07.md": "[[Home]] | [[Next]]\n\n## Done\n- Fixed the gate\n## Thoughts\nRain.",
  "Inbox/cert.md": "URGENT: the certificate expires",
  "Tasks/keys.md": note(
    { status: "blocked", blocked_by: "the vendor", due: "2027-01-20" },
    "# Keys",
  ),
  "Decisions/queue.md": note(
    { status: "superseded" },
    "Context\n---\nLong ago.\n## Decision\nCron.",
  ),
  "Goals/2027.md": note({ review: "2027-03-01", status: "paused" }, "1. Sell more"),
  "People/Dana.md": "---\nby: @ana\n---\nDana's résumé lists C++.\n> - [ ] Thank her",
  "Languages.md": "数据库迁移。データベース 회의록\nРезервные копии хранятся на сервере. Καλημέρα",
  "Diary.md": note({ private: true, type: "project" }, "# Diagnosis"),
  "Old.md": note({ status: "archived" }, "Gone."),
  "Book Template.md": note({ created: "{{date}}" }),
  "Empty.md": "",
};

async function stored() {
  const writer = new SegmentWriter(0, 220);
  for (const [path, text] of Object.entries(NOTES)) {
    writer.add({ path, size: text.length, modified: 1.8e12, stamp: "1" }, text);
  }
  const digest = await crypto.subtle.digest("SHA-256", writer.finish());
  return new Uint8Array(digest).toHex().slice(0, 16);
}

if (import.meta.main) console.log(await stored());

// An upgrade keeps the index, so rows that were made by other rules would stay for good.
Deno.test("what the indexer stores does not change unless INDEX_FORMAT does", async () => {
  // Dates are stored in local time, so this file is run again in a known zone.
  const { stdout } = await new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", "--no-check", import.meta.filename],
    env: { TZ: "UTC" },
    stderr: "inherit",
  }).output();
  const now = new TextDecoder().decode(stdout).trim();
  assertEquals(now, STORED[INDEX_FORMAT], `Raise INDEX_FORMAT, and add "${now}" to STORED for it.`);
});
