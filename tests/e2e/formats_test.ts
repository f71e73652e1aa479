import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { test } from "../support/world.ts";

/** Writes the files, and returns a way to run commands on 17 March 2027. */
function vaultOf(world, files) {
  world.env.CTXHOOK_NOW = "2027-03-17T12:00:00Z";
  world.write({ "ctxhook.jsonc": { discover: true }, ...files });
  return async (...args) => {
    const { code, out, err } = await world.run(args);
    assertEquals(code, 0, err);
    return out;
  };
}

function assertShows(text, shown, hidden = []) {
  for (const part of shown) assertStringIncludes(text, part);
  for (const part of hidden) assert(!text.includes(part), `"${part}" is in:\n${text}`);
}

test("a Logseq graph gives its projects, tasks and journals, and no backup", async (world) => {
  const run = vaultOf(world, {
    "pages/Projects___Kiln.md":
      "alias:: [[Anagama]]\n\n- LATER Order firebricks\n  :LOGBOOK:\n  :END:\n- DONE Dig the pit",
    "pages/Projects%2FBee hives.md": "title:: Projects/Bee hives\n\n- Paint the boxes",
    "pages/Projects___Kiln___Budget.md": "- Nine hundred",
    "journals/2027_03_16.md":
      "- TODO Call the mason [[Projects/Kiln]]\n  SCHEDULED: <2027-03-10 Wed>\n" +
      "- TODO Buy milk\n  DEADLINE: <2027-03-11 Thu>\n- DONE Swept the yard\n  :LOGBOOK:\n  :END:",
    "logseq/bak/pages/Projects/2027-03-01.Desktop.md": "- Order firebricks",
    "logseq/version-files/local/pages/Kiln/2027-03-02.Desktop.md": "- Order firebricks",
  });
  assertShows(await run("ctx"), ["Kiln", "Bee hives"], ["Budget", "Desktop"]);
  assertShows(await run("status", "anagama"), ["Order firebricks", "mason"], [
    "pit",
    "milk",
    "LOGBOOK",
  ]);
  assertShows(await run("recall", "firebricks"), ["Kiln"], ["logseq/"]);
  assertShows(await run("recall", "overdue"), ["mason", "milk"]);
  assertShows(await run("log"), ["Swept the yard"], ["LOGBOOK"]);
});

test("Templater's code and Excalidraw's banner are not a note's text", async (world) => {
  const run = vaultOf(world, {
    "Floor plan.md":
      "==⚠  Switch to EXCALIDRAW VIEW in the MORE OPTIONS menu of this document. ⚠==\n\n" +
      "# Excalidraw Data\n## Text Elements\nPantry ^Ab12Cd34",
    "2027-03-15.md":
      "# <% tp.date.now() %>\n<%*\ntR += motto()\n%>\nMended the gate <% tp.file.cursor() %>",
  });
  assertShows(await run("recall", "floor plan"), ["Pantry"], ["EXCALIDRAW", "Excalidraw"]);
  assertShows(await run("log"), ["Mended the gate"], ["<%", "motto"]);
});

test("an agent's memory files are not projects", async (world) => {
  const text = "---\nname: Freeze\ndescription: No merges\ntype: project\n---\nUntil May.";
  const run = vaultOf(world, {
    "Claude/MEMORY.md": "- [Freeze](project_freeze.md)",
    "Claude/project_freeze.md": text,
    "Work/Kiln.md": text,
  });
  assertShows(await run("ctx", "--json"), ["Work/Kiln.md"], ["project_freeze"]);
});

test("tasks are dated and closed as their plugins have it", async (world) => {
  const late = {
    Orla: "Pay the amount due to Orla 📅 2027-03-02",
    Sweep: "Sweep ⏳ 2027-03-02",
    Wedge: "Wedge [due:: 2027-03-02]",
    Trim: "Trim [scheduled:: 2027-03-02]",
    Ring: "Ring (@2027-03-02 10:00)",
  };
  const notLate = {
    diligence: "Finish due diligence ➕ 2026-12-01 📅 2027-04-01",
    Stack: "Stack ⏳ 2027-03-02 📅 2027-04-01",
  };
  const run = vaultOf(world, {
    "Projects/Kiln/Kiln.md": "A pottery.",
    "Projects/Kiln/Work.md": Object.values({ ...late, ...notLate }).map((text) => `- [ ] ${text}\n`)
      .join("") + "- [d] Sieve 📅 2027-03-02\n- [P] Glaze 📅 2027-03-02",
    "Projects/Kiln/Board.md":
      "---\nkanban-plugin: board\n---\n## Todo\n- [ ] Mend @{02/03/2027}\n\n***\n\n" +
      '## Archiv\n- [ ] Paint @{02/03/2027}\n\n%% kanban:settings\n```\n{"date-format":"DD/MM/YYYY"}\n```\n%%',
  });
  const status = () => run("status", "kiln", "--json");
  assertShows(await status(), [...Object.keys(late), "Mend", "Sieve", "Glaze"], [
    ...Object.keys(notLate),
    "Paint",
  ]);
  // Settled notes keep their rows, so only the change of settings can have them read again.
  Deno.utimeSync(`${world.vault}/Projects/Kiln/Work.md`, 1e9, 1e9);
  await status();
  world.write({
    ".obsidian/plugins/obsidian-tasks-plugin/data.json": {
      statusSettings: { customStatuses: [{ symbol: "P", type: "DONE" }] },
    },
  });
  assertShows(await status(), ["Sieve"], ["Glaze"]);
});

test("a task that is copied from day to day is one task", async (world) => {
  const open = "- [ ] Renew the permit 📅 2027-03-10\n- [ ] Book the boiler 📅 2027-03-10";
  const run = vaultOf(world, {
    "2027-03-14.md": open,
    "2027-03-15.md": open,
    "2027-03-16.md": "- [x] Renew the permit 📅 2027-03-10 ✅ 2027-03-16",
  });
  assertShows(await run("recall", "overdue"), ["boiler", "2027-03-15"], ["permit", "2027-03-14"]);
});

for (
  const [format, name] of Object.entries({
    "YYYY/MMMM/YYYY-MMM-DD": "2027/March/2027-Mar-04",
    "DD-MM-YYYY": "04-03-2027",
    "MM.DD.YY": "03.04.27",
    "[Day] dddd, MMMM Do YYYY": "Day Thursday, March 4th 2027",
  })
) {
  test(`daily notes are dated by the format ${format}`, async (world) => {
    const run = vaultOf(world, {
      ".obsidian/plugins/periodic-notes/data.json": { daily: { folder: "Days/", format } },
      [`Days/${name}.md`]: "Glazed the bowls.",
    });
    const { days } = JSON.parse(await run("log", "--since", "60 days", "--json"));
    assertEquals(days.map(({ day }) => day), ["2027-03-04"]);
  });
}

test("search splits camelCase, and folds marks and stroked letters", async (world) => {
  const run = vaultOf(world, {
    "a.md": "The job calls refreshInvoiceTotals every night.",
    "b.md": "שֻׁלְחָן الكِتَاب Işık Tromsø Łódź",
  });
  for (const query of ["invoice totals", "refreshInvoiceTotals"]) {
    assertShows(await run("recall", query, "--limit", "3"), ["a.md"]);
  }
  for (const query of ["שלחן", "الكتاب", "ışık", "tromso", "lodz"]) {
    assertShows(await run("recall", query, "--limit", "3"), ["b.md"]);
  }
});

test("questions about days work with before and after, and in the manual's languages", async (world) => {
  const run = vaultOf(world, {
    "2027-03-02.md": "- Threw the jugs.",
    "2027-03-03.md": "- Fired the mugs.",
    "2027-03-16.md": "- Glazed the teapots.",
  });
  const ask = (question) => run("recall", question);
  assertShows(await ask("what did I do before March 3?"), ["jugs"], ["mugs", "teapots"]);
  assertShows(await ask("what did I do after 2027-03-03?"), ["teapots"], ["mugs", "jugs"]);
  assertShows(await ask("what did I do the day after March 2?"), ["mugs"], ["teapots", "jugs"]);
  for (
    const question of [
      "¿Qué hice ayer?",
      "O que eu fiz ontem?",
      "Was habe ich gestern gemacht?",
      "我昨天做了什么？",
      "昨日は何をしましたか？",
      "어제 뭐 했어?",
    ]
  ) {
    assertShows(await ask(question), ["teapots"], ["mugs"]);
    assertShows((await world.prompt(question, { session: question })).context, ["teapots"]);
  }
});
