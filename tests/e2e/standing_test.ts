import { assert, assertEquals, assertMatch, assertNotMatch } from "@std/assert";
import { join } from "@std/path";
import { test } from "../support/world.ts";

const NOW = { env: { CTXHOOK_NOW: "2026-03-20T12:00:00Z" } };

/** Writes notes, each as it was last saved on a day of March. */
function writeOn(world, notes) {
  world.write({ "ctxhook.jsonc": { discover: true } });
  for (const [path, [day, text]] of Object.entries(notes)) {
    const time = new Date(Date.UTC(2026, 2, day, 12));
    Deno.utimeSync(join(world.write({ [path]: text }).vault, path), time, time);
  }
}

const load = async (world, name) => (await world.run(["ctx", name, "--print"], NOW)).out;

test("a load gives the handoff, the main note, the newest notes and who mentions it", async (world) => {
  writeOn(world, {
    "Projects/Pear Orchard/README.md": [10, "Price: 700 crowns"],
    "Projects/Pear Orchard/_last-session.md": [8, "## Next actions\n- [ ] Send the offer"],
    "Projects/Pear Orchard/deal.md": [18, "Price: 950 crowns"],
    "Projects/Pear Orchard/draft.md": [2, "---\nstatus: superseded\n---\nA first try."],
    "Projects/Pear Orchard/salary.md": [19, "---\nprivate: true\n---\nA secret."],
    "Notes/call.md": [17, "We spoke of the [[deal]]."],
    "Notes/walk.md": [16, "Past the pear orchard."],
    "Notes/fruit.md": [19, "An orchard with one pear."],
  });
  const text = await load(world, "pear-orchard");
  assertEquals(text.match(/^(?:---| {2}-) .*/gm), [
    "--- Projects/Pear Orchard/_last-session.md (12 days old) ---",
    "--- Projects/Pear Orchard/README.md (10 days old) ---",
    "  - Projects/Pear Orchard/deal.md (2 days old, NEWER)",
    "  - Projects/Pear Orchard/draft.md (18 days old, superseded)",
    "  - Notes/call.md (3 days old, NEWER)",
    "  - Notes/walk.md (4 days old, NEWER)",
  ]);
  assertNotMatch(text, /950|salary/);
});

test("eight notes are named and none is quoted, even one newer than the index", async (world) => {
  const notes = Array.from(
    { length: 12 },
    (_, at) => [`Projects/Okapi/n${at + 1}.md`, [at + 1, "Tutorial text."]],
  );
  writeOn(world, Object.fromEntries(notes));
  world.write({ "ctxhook.jsonc": { mappings: [{ id: "okapi", path: "Projects/Okapi" }] } });
  await world.start("startup", NOW);
  world.write({ "Projects/Okapi/n13.md": "Tutorial text." });
  const { context } = await world.prompt("let's work on okapi", NOW);
  assertEquals(context.match(/(?<=\/n)\d+/g).map(Number), [13, 12, 11, 10, 9, 8, 7, 6]);
  assertNotMatch(context, /Tutorial/);
  assertNotMatch((await world.prompt("more on okapi", NOW)).context, /n13/);
});

test("in a fresh clone, git says how old the notes are", async (world) => {
  for (const [name, day] of [["README", "05"], ["price", "15"]]) {
    world.write({ "ctxhook.jsonc": { discover: true }, [`Projects/Okapi/${name}.md`]: "A ferry." });
    world.git(world.vault, "init");
    world.git(world.vault, "add", ".");
    world.git(world.vault, "commit", "-m", name, `--date=2026-03-${day}T12:00:00Z`);
  }
  assertMatch(
    await load(world, "okapi"),
    /README.md \(15 days old\)[^]*price.md \(5 days old, NEWER\)/,
  );
});

test("the brief gives three next steps and what is due, and shows the user three lines", async (world) => {
  const projects = ["Avocet", "Bittern", "Curlew", "Dunlin"]
    .map((name, at) => [`Projects/${name}.md`, [18 - at, `Next step: ring the ${name} club`]]);
  writeOn(world, {
    ...Object.fromEntries(projects),
    "Projects/Will.md": [
      19,
      "---\nprivate: true\n---\nNext step: see the notary\n- [ ] Sign 📅 2026-03-20",
    ],
    "Notes/car.md": [1, "- [ ] Renew the permit 📅 2026-03-21\n- [ ] Buy tyres 📅 2026-09-01"],
    "Notes/poem.md": [19, "A poem about the sea and its many moods."],
  });
  const { context, notice } = await world.start("startup", NOW);
  assertEquals(context.match(/\w+(?= club)/g), ["Avocet", "Bittern", "Curlew"]);
  assertNotMatch(context, /notary|Sign|tyres|poem|Starting fresh/);
  assertEquals(notice.split("\n"), [
    "Due: Renew the permit 📅 2026-03-21",
    "Avocet: ring the Avocet club (2 days old)",
    "Bittern: ring the Bittern club (3 days old)",
  ]);
});

test("a related note has its age, state and heading, and the user sees its name", async (world) => {
  const filler = Array.from({ length: 12 }, (_, at) => `field${at}: x`).join("\n");
  writeOn(world, {
    "Notes/fuel.md": [
      10,
      "---\nsuperseded_by: electric\n---\n## Propane\nWe fire the kiln with bottled fuel.",
    ],
    "Notes/glaze.md": [
      1,
      `<!-- folded -->\n---\n${filler}\n---\nTenmoku glaze crawls on porcelain.\n`,
    ],
  });
  await world.start("startup", NOW);
  const { context, notice } = await world.prompt("which fuel did we fire the kiln with?", NOW);
  assertMatch(context, /fuel.md \(10 days old, superseded by electric, under "Propane"\): We fire/);
  assertEquals(notice, "Related notes: fuel.");
  assertMatch(
    (await world.prompt("why did the tenmoku glaze crawl?", NOW)).context,
    /on porcelain/,
  );
});

test("each save replaces where things stand", async (world) => {
  writeOn(world, { "Projects/Okapi/README.md": [1, "A ferry."] });
  for (const price of [700, 950]) {
    const stdin = `## Where things stand\n- Goal: sell it\n- State: offered at ${price}\n`;
    await world.run(["handoff", "okapi"], { ...NOW, stdin });
  }
  assertEquals((await load(world, "okapi")).match(/offered at \d+/g), ["offered at 950"]);
});

test("status has no table debris, and no endless line of names", async (world) => {
  const quiet = Array.from({ length: 67 }, (_, at) => [`Projects/Quiet${at}.md`, [1, "An idea."]]);
  writeOn(world, {
    ...Object.fromEntries(quiet),
    "Projects/Okapi.md": [
      2,
      "## Next steps\n| # | Task | Who |\n|---|---|---|\n| 1 | **Paint** the hull | Bo |",
    ],
  });
  const { out } = await world.run(["status"], NOW);
  assertMatch(out, /okapi +no handoff +Next: Paint the hull, Bo\n/);
  assert(out.split("\n").every((line) => line.length <= 100), out);
});

test("log dates work by when it was finished, and reads dated headings", async (world) => {
  writeOn(world, {
    "Projects/Okapi/README.md": [1, "A ferry."],
    "work.md": [
      19,
      "## [2026-03-19] Replaced the ramp hinge\n## 2026-03-18\n- Oiled it\n## Due 2026-03-17 at the yard\n## 2026-03-20 Launch the ferry",
    ],
  });
  const on = (day) => ({ env: { CTXHOOK_NOW: `2026-03-${day}T12:00:00Z` } });
  await world.run(["handoff", "okapi", "--next", "Buy paint", "--next", "Hire a van"], on("02"));
  const file = "Projects/Okapi/_last-session.md";
  world.write({ [file]: world.read(file).replace(/\[ \] (Buy.*)/, "[x] $1 ✅ 2026-03-15") });
  await world.run(["handoff", "okapi", "--resolve", "Hire a van"], on(16));
  const { days } = JSON.parse((await world.run(["log", "--json"], NOW)).out);
  assertEquals(days.map(({ day, entries }) => [day, ...entries.map(({ text }) => text)]), [
    ["2026-03-19", "Replaced the ramp hinge"],
    ["2026-03-18", "Oiled it"],
    ["2026-03-16", "Hire a van"],
    ["2026-03-15", "Buy paint ✅ 2026-03-15"],
  ]);
});
