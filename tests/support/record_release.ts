// Usage: CTXHOOK_TEST_BIN=PATH deno run -A --no-check tests/support/record_release.ts RELEASE

// Has the release at PATH set up two vaults and work in them for a few days, and stores all that
// it wrote in tests/fixtures/released, for tests/e2e/upgrade_test.ts.

import { assertEquals, assertStringIncludes } from "@std/assert";
import { join, relative } from "@std/path";
import { RELEASED, releasedDigest } from "./released.ts";
import { World } from "./world.ts";

const [RELEASE] = Deno.args;

const NOTES = {
  "Studio/_context.md": "# Studio\n\nThe workshop on Quay Street.\n",
  "Studio/Signals.md": "Orders rise before each fair.\n",
  "Studio/Kiln/_context.md":
    "---\naliases: [furnace]\n---\n# Kiln\n\nThe gas kiln fires at cone six.\n",
  "Studio/Webshop/_context.md": "# Webshop (Clayworks)\n\nMugs and bowls, paid through Mollie.\n",
  "Allotment/_context.md": "# Allotment\n\nPlot 14, with six raised beds.\n",
  "Health/_context.md": "---\nprivate: true\n---\n# Health\n\nPhysiotherapy on Mondays.\n",
  "Projects/Canoe.md": "# Canoe\n\nA project that the config does not map.\n",
};

const HAND_WRITTEN = `// My projects.\r
[\r
  { "id": "studio", "context": "Studio/_context.md", "keywords": "studio", "loadChildren": true },\r
  {\r
    "id": "kiln", // Fires on Fridays.\r
    "name": "Kiln (gas)",\r
    "keywords": ["kiln", "furnace",],\r
    "patterns": ["cone \\\\d+"],\r
    "context": ["Studio/_context.md", ".\\\\Studio\\\\Kiln\\\\_context.md"],\r
    "priority": "2",\r
  },\r
  { "id": "webshop", "label": "Shop", "keywords": ["webshop"], "folder": "Studio/Webshop/",\r
    "context": ["Studio/Webshop/_context.md"], "signals": "Studio/Signals.md", "priority": 2 },\r
  { "id": "allotment", "keywords": ["allotment"], "context": ["Allotment/_context.md"] },\r
  { "id": "health", "auto": false, "context": ["Health/_context.md"] },\r
  { "id": 2027, "name": "Plans" },\r
]\r
`;

const HANDOFFS = [
  [
    "2026-12-01",
    "kiln",
    `## What was done
- Swapped the thermocouple for a platinum one

## Next actions
- [ ] Order firebricks (24, grade 26)
- [ ] Calibrate the pyrometer
  - against witness cones

## Key decisions
Reduction firing stays outdoors because of the fumes.
`,
  ],
  [
    "2026-12-08",
    "kiln",
    `## What was done
- Calibrated nothing, but mended the damper

## Needs review
- [ ] Check the flue for cracks

## Deferred
- Build a second shelf
`,
  ],
  [
    "2026-12-15",
    "kiln",
    `## What was done
- Order firebricks (24, grade 26)

## Next actions
- [ ] Ask Zoë about the crème glaze
`,
  ],
  ["2026-12-15", "webshop", "## Next actions\n- [ ] Photograph the teapots\n"],
];

const CORRECTED = "why are the parcels so slow to reach the customers this week";
const IMPORTED = {
  allotment: ["sow the broad beans", "net the brassicas", "turn the compost heap", "dig potatoes"],
  kiln: ["load the bisque", "glaze is crawling", "replace the burner", "slow cooling schedule"],
};

async function record(config, wirings) {
  const world = new World();
  const launcher = join(world.folder("bin"), "ctxhook");
  const code = world.folder("code");
  const times = new Map();
  const run = async (args, options) => {
    const result = await world.run(args, options);
    assertEquals(result.code, 0, result.err);
    return result;
  };
  const json = async (...args) => JSON.parse((await run([...args, "--json"])).out);
  /** Gives the files written so far the time of the clock that the program saw, and moves it. */
  const moveClock = (to) => {
    for (const file of filesBelow(world.root)) {
      const { mtime } = Deno.statSync(file);
      if (times.get(file) === mtime.getTime()) continue;
      const now = new Date(world.env.CTXHOOK_NOW);
      Deno.utimeSync(file, now, now);
      times.set(file, now.getTime());
    }
    world.env.CTXHOOK_NOW = to;
  };

  Object.assign(world.env, { CTXHOOK_LAUNCHER: launcher, CTXHOOK_NOW: "2026-11-30T09:00:00Z" });
  world.write({ ...NOTES, ...config && { "ctxhook.jsonc": config }, [launcher]: "" });
  const theirs = { model: "opus", permissions: { allow: ["Bash(ls *)"] } };
  world.write({ [join(world.home, ".claude/settings.json")]: theirs });
  for (const folder of [world.vault, code]) world.git(folder, "init");
  for (const { args, inCode } of wirings) {
    await run(["init", ...args], { cwd: inCode ? code : world.vault });
  }
  for (const [day, id, stdin] of HANDOFFS) {
    moveClock(`${day}T17:00:00Z`);
    await run(["handoff", id, "--clear"], { stdin });
  }
  await run(["handoff", "--repo", "--next", "Cache the price list"], { cwd: code });

  moveClock("2026-12-16T10:00:00Z");
  await world.prompt(CORRECTED, { session: "taught" });
  await world.prompt("/ctx webshop", { session: "taught" });
  const choose = async () => (await run(["ctx", "webshop", "--session", "taught"])).err;
  // Since 0.2, a correction counts when it is repeated.
  assertStringIncludes(await choose() + (RELEASE === "0.1" ? "" : await choose()), "Learned");
  const examples = Object.entries(IMPORTED).flatMap(([id, prompts]) =>
    prompts.map((prompt) => ({ prompt, expect: [id] }))
  );
  const file = join(world.folder("tmp"), "examples.jsonl");
  world.write({ [file]: examples.map((each) => `${JSON.stringify(each)}\n`).join("") });
  await run(["tune", "--import", file]);

  moveClock("2026-12-16T11:00:00Z");
  const live = { session: "live" };
  await world.start("startup", live);
  await world.prompt("plan the next kiln firing", live);
  const stop = { hook_event_name: "Stop", last_assistant_message: "Friday suits the firing." };
  await world.hook("checkpoint", stop, live);

  if (RELEASE !== "0.1") await leaveWorkUnsaved(world, code);
  const said = { now: "2026-12-16T11:05:00Z", wirings, open: {}, routes: {} };
  moveClock(said.now);
  const files = placeholders(world);
  said.projects = await json("ctx");
  for (const id of ["kiln", "webshop"]) said.open[id] = await json("handoff", id, "--show");
  for (const prompt of [CORRECTED, ...examples.map(({ prompt }) => prompt)]) {
    said.routes[prompt] = await json("route", prompt);
  }
  const text = JSON.stringify({ said, files }, null, 2).replaceAll(world.root, "{{ROOT}}");
  Deno.removeSync(world.root, { recursive: true });
  return `${text}\n`;
}

/** Since 0.2, projects are discovered and given ids, and unsaved work is kept with them. */
async function leaveWorkUnsaved(world, code) {
  // The first Canoe has the short id, although this one would get it in a fresh state folder too.
  world.write({ "Club/Projects/Canoe.md": "# Canoe\n\nThe club's own boat.\n" });
  const turns = [
    ["paddler", world.vault, "plan the allotment beds", "Allotment/beds.md"],
    ["coder", code, "add a retry to the importer", join(code, "importer.ts")],
  ];
  for (const [session, cwd, prompt, file] of turns) {
    await world.start("startup", { session, cwd });
    await world.prompt(prompt, { session, cwd });
    world.write({ [file]: "Changed.\n" });
    await world.hook("checkpoint", {
      hook_event_name: "Stop",
      last_assistant_message: "Half done.",
    }, { session, cwd });
    await world.hook("checkpoint", { hook_event_name: "SessionEnd" }, { session, cwd });
  }
}

function filesBelow(folder) {
  return [...Deno.readDirSync(folder)].sort((a, b) => a.name < b.name ? -1 : 1)
    .flatMap(({ name, isDirectory }) =>
      isDirectory ? filesBelow(join(folder, name)) : [join(folder, name)]
    );
}

/** The files to keep. Of a repository's own files, ctxhook writes only `info/exclude`. */
function placeholders({ root, vault }) {
  const files = filesBelow(root).filter((file) =>
    !/\/\.git\/(?!info\/exclude)/.test(file) && !/^(deno|tmp)\//.test(relative(root, file))
  );
  const hide = (text) =>
    [vault, ...files].reduce(
      (rest, path) =>
        rest.replaceAll(releasedDigest(path), `{{digest ${relative(root, path)}}}`)
          .replaceAll(`:${Deno.statSync(path).ino}"`, `:{{inode ${relative(root, path)}}}"`),
      text.replace(/(Written by ctxhook init) \(\w+\)/, "$1 (#)"),
    );
  return Object.fromEntries(files.map((file) => {
    const bytes = Deno.readFileSync(file);
    const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
    const content = /[\0\ufffd]/.test(text)
      ? { base64: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) }
      : { text: hide(text) };
    const { mode, mtime } = Deno.statSync(file);
    return [hide(relative(root, file)), { mode: mode & 0o777, time: mtime, ...content }];
  }));
}

const EVERY_HOST = [
  { args: [] },
  { args: ["--global"] },
  { args: [], inCode: true },
  ...["codex", "gemini", "openclaw"].map((host) => ({ args: ["--host", host] })),
];

Deno.mkdirSync(RELEASED, { recursive: true });
Deno.writeTextFileSync(
  join(RELEASED, `drafted-${RELEASE}.json`),
  await record(undefined, EVERY_HOST),
);
Deno.writeTextFileSync(
  join(RELEASED, `hand-written-${RELEASE}.json`),
  await record(HAND_WRITTEN, [{ args: ["--global"] }]),
);
