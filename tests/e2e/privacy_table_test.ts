import { assertEquals } from "@std/assert";
import { join } from "@std/path";
import { USAGE } from "../../lib/call/usage.ts";
import {
  CHAT,
  HIDDEN,
  leaveCheckpoint,
  markPrivate,
  plant,
  TOPICS,
} from "../support/private_vault.ts";
import { test } from "../support/world.ts";

const hook = (event, fields) => ({ stdin: { hook_event_name: event, ...fields } });
const prompt = (text) => hook("UserPromptSubmit", { prompt: text });
const SUBJECTS = "divorce biopsy custody mediator tribunal notary lighthouse garden";

/**
 * How to run each command so that it says as much as it will: a line of arguments, or a hook's
 * payload. `ctx` is never given a private project, since that is the one way to see it.
 * `prompt` is first because it renews no cache.
 */
const RUNS = {
  prompt: [
    "let's work on the lighthouse",
    "let's work on Divorce",
    "let's work on Biopsy",
    "let's work on Garden",
    "let's work on Boat",
    "does the lamp burn paraffin?",
    "pick up where we left off",
    "what did the custody survey find?",
    "what did the tribunal survey find?",
    "what did the dinghy survey find?",
  ].map(prompt),
  statusline: [hook("Status", {})],
  approve: [hook("PreToolUse", { tool_name: "Bash", tool_input: { command: "ctxhook status" } })],
  checkpoint: [hook("Stop", { last_assistant_message: "Done." })],
  "session-start": [hook("SessionStart", { source: "startup" }), hook("SubagentStart", {})],
  recall: [
    ["--limit", "50", TOPICS.join(" ")],
    ["--limit", "50", "--json", "--explain", SUBJECTS],
    ["--profile", "handoff"],
    ["--profile", "planning"],
    ["yesterday"],
  ],
  status: [[], ["--json"], ["divorce"], ["biopsy"], ["garden"]],
  log: [[], ["--json"], ["divorce"], ["home"]],
  ctx: [["--json"], ["home"]],
  handoff: [
    ["divorce", "--show", "--all"],
    ["biopsy", "--show", "--json"],
    ["garden", "--show"],
    ["home", "--show"],
    ["divorce", "--resolve", "Call"],
  ],
  map: [[], ["Home"]],
  route: [[`${SUBJECTS} survey`]],
  tune: [["--json"]],
  doctor: [[]],
  completions: [["--projects"]],
  init: [["--dry-run"]],
  uninstall: [["--dry-run"]],
};

Deno.test("every command is in the table of what may be seen", () => {
  assertEquals(Object.keys(RUNS).sort(), Object.keys(USAGE).sort());
});

/** Each kind of place, with the ordinary things that it must not get unasked either. */
function makePlaces(world) {
  const [linked, unlinked] = ["linked", "unlinked"].map((name) => world.folder(name));
  for (const folder of [linked, unlinked, world.home]) world.git(folder, "init");
  const plain = join(world.home, "clients", "acme");
  Deno.mkdirSync(plain, { recursive: true });
  return {
    "the vault": { cwd: world.vault, unasked: [] },
    "a linked repository": { cwd: linked, unasked: ["personal"] },
    "an unlinked repository": { cwd: unlinked, unasked: ["personal"] },
    "a folder under a dotfiles home": { cwd: plain, unasked: ["personal"] },
    "a shared chat": { cwd: world.vault, chat: true, unasked: ["personal", "nested"] },
  };
}

let sessions = 0;

/** Runs a command in a session of its own, and gives all that it printed. */
async function output(world, { cwd, chat }, command, run) {
  const session = chat ? CHAT : `session-${++sessions}`;
  const env = chat
    ? { CTXHOOK_HOST: "openclaw", CTXHOOK_SESSION: CHAT }
    : { CLAUDE_CODE_SESSION_ID: session };
  const args = run.stdin ? chat ? ["--host", "openclaw"] : [] : run;
  const stdin = run.stdin ? { session_id: session, cwd, ...run.stdin } : "";
  const { out, err } = await world.run([command, ...args], { cwd, env, stdin });
  return out + err;
}

/** Which of the markers each run showed, as `{ name, where }`. */
async function sightings(world, places, namesFor) {
  const seen = [];
  for (const [command, runs] of Object.entries(RUNS)) {
    for (const [placeName, place] of Object.entries(places)) {
      for (const run of runs) {
        const text = await output(world, place, command, run);
        const where = `${command} ${run.stdin?.prompt ?? run.join?.(" ") ?? ""} in ${placeName}`;
        const names = namesFor(place, run).filter((name) =>
          RegExp(`zq${name}(?![a-z])`).test(text)
        );
        if (/(?:\x1b|\\u001b)\]/.test(text)) names.push("an escape");
        seen.push(...names.map((name) => ({ name, where })));
      }
    }
  }
  return seen;
}

const leaks = async (world, places) =>
  (await sightings(
    world,
    places,
    ({ chat, unasked }, run) => chat || run.stdin ? [...HIDDEN, ...unasked] : HIDDEN,
  )).map(({ name, where }) => `${name}: ${where}`);

test("no command shows a private thing from any place", async (world, { step }) => {
  await plant(world);
  const places = makePlaces(world);
  await leaveCheckpoint(world, "before");

  await step("each marker is found while nothing is marked", async () => {
    const all = [...HIDDEN, "personal", "nested"];
    const seen = await sightings(world, { "the vault": places["the vault"] }, () => all);
    assertEquals(all.filter((name) => !seen.some((each) => each.name === name)), []);
  });

  await step("none is found a moment after it was marked, with every cache warm", async () => {
    markPrivate(world);
    assertEquals(await leaks(world, places), []);
  });

  await step("none is found once the caches know, after more work on it", async () => {
    await leaveCheckpoint(world, "after");
    assertEquals(await leaks(world, { "the vault": places["the vault"] }), []);
  });
});
