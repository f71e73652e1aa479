import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { shellLine } from "../../lib/hosts/shell_line.ts";
import { init } from "../support/client.ts";
import { PROGRAM, test, WINDOWS } from "../support/world.ts";

const PRIVATE = "---\nprivate: true\n---\n";
const SAVE = " <<'END'\n## Next\n- Glaze the `café` mugs\nEND";

function fill(world) {
  world.write({
    "Kiln/_context.md": "# Kiln\nFires at cone six.\n",
    "Kiln/login.md": "password: hunter2-Zq81xw\n",
    "Kiln/later.md": "Shelves.\n",
    "Kiln/diary.md": `${PRIVATE}Diary.\n`,
    "Boat/_context.md": "# Boat\n",
    "Divorce/_context.md": `${PRIVATE}# Divorce\n`,
    "Divorce/lawyer.md": "Fees.\n",
    ".obsidian/data.md": "A plugin's key.\n",
    "ctxhook.jsonc": [
      { id: "zorvik", context: ["Kiln/_context.md", "Kiln/login.md"] },
      { id: "boat", context: ["Boat/_context.md"] },
      { id: "divorce", context: ["Divorce/_context.md"] },
    ],
  });
  return init(world, "--global");
}

async function answer(world, cwd, hook_event_name, tool_name, tool_input) {
  const { out } = await world.hook("approve", { hook_event_name, tool_name, tool_input }, { cwd });
  return out ? JSON.parse(out).hookSpecificOutput : undefined;
}

/** Those of the commands, or of the notes, that need no question. */
async function allowed(world, cwd, tool, values) {
  const found = [];
  for (const value of values) {
    const input = tool === "Read" ? { file_path: join(world.vault, value) } : { command: value };
    const reply = await answer(world, cwd, "PermissionRequest", tool, input);
    if (reply?.decision.behavior === "allow") found.push(value);
  }
  return found;
}

test("in the vault, searching is approved, and nothing that reaches further", async (world) => {
  await fill(world);
  const fine = ["recall 'why cone six?' --limit 3", "status", "log boat --json", "ctx", "ctx boat"]
    .map((rest) => `ctxhook ${rest}`);
  const rest = [
    ...["ctx divorce", "ctx boat div", "ctx --print -- Divorce", "status divorce", "ctx new"],
    ...["ctx --add Inbox", "ctx --ignore boat", "ctx boat --link", "ctx --typed divorce"],
    ...[
      "recall x --vault=/",
      "recall x --session s2",
      "--host openclaw log",
      "init",
      "tune --apply",
    ],
    ...["status; id", "handoff divorce --show", `handoff boat${SAVE}`, `ctx --stdin${SAVE}`],
  ].map((words) => `ctxhook ${words}`);
  assertEquals(await allowed(world, world.vault, "Bash", [...fine, ...rest]), fine);
});

test("an approved command runs by the full path, whatever the PATH", async (world) => {
  await fill(world);
  const input = { command: 'ctxhook recall "it\'s" 2>&1', timeout: 9 };
  const { decision } = await answer(world, world.vault, "PermissionRequest", "Bash", input);
  const command = `${shellLine(PROGRAM, WINDOWS)} recall 'it'\\''s'`;
  assertEquals(decision.updatedInput, { command, timeout: 9 });
});

test("elsewhere, only the session's project is shown, and /handoff is needed to save", async (world) => {
  await fill(world);
  const cwd = world.folder("code");
  const [show, save, other, named] = [" --show", SAVE, ` boat --show`, ` divorce${SAVE}`]
    .map((rest) => `ctxhook handoff${rest}`);
  const all = [show, save, other, named, "ctxhook recall x", "ctxhook ctx", "ctxhook ctx boat"];
  await world.prompt("back to zorvik", { cwd });
  assertEquals(await allowed(world, cwd, "Bash", all), [show]);
  await world.prompt("/handoff", { cwd });
  assertEquals(await allowed(world, cwd, "Bash", all), [show, save]);
  await world.prompt("/handoff boat", { cwd });
  assertEquals(await allowed(world, cwd, "Bash", [other, named]), [other]);
  await world.prompt("thanks", { cwd });
  assertEquals(await allowed(world, cwd, "Bash", [save, other]), []);
});

test("a note may be opened if it was listed, and still may be shown", async (world) => {
  await fill(world);
  const cwd = world.folder("code");
  const handoff = "Kiln/_last-session.md";
  world.write({ [handoff]: "## Next\n- Buy clay\n" });
  const open = ["Kiln/_context.md", handoff];
  const unlisted = ["Kiln/later.md", "Boat/_context.md"];
  const never = ["Kiln/login.md", "Kiln/diary.md", "Divorce/lawyer.md", ".obsidian/data.md"];
  const all = [...open, ...unlisted, ...never, "ctxhook.jsonc", "../home/.claude/settings.json"];
  assertEquals(await allowed(world, cwd, "Read", open), []);
  await world.prompt("back to zorvik", { cwd });
  assertEquals(await allowed(world, cwd, "Read", all), open);
  assertEquals(await allowed(world, join(world.vault, "Boat"), "Read", all), [
    ...open,
    ...unlisted,
  ]);
});

test("a listed note that has since been marked private is not approved", async (world) => {
  await fill(world);
  const cwd = world.folder("code");
  world.write({
    "ctxhook.jsonc": [{ id: "zorvik", folder: "Kiln", loadChildren: true }],
    "Kiln/Glazes/_context.md": "# Glazes\n",
  });
  await world.prompt("back to zorvik", { cwd });
  const note = ["Kiln/Glazes/_context.md"];
  assertEquals(await allowed(world, cwd, "Read", note), note);
  world.write({ [note[0]]: `${PRIVATE}# Glazes\n` });
  assertEquals(await allowed(world, cwd, "Read", note), []);
});

test("a save's here-document becomes a draft, which is saved once", async (world) => {
  await fill(world);
  const command = `ctxhook handoff boat${SAVE}`;
  const reply = await answer(world, world.vault, "PreToolUse", "Bash", { command });
  assertEquals(reply.permissionDecision, undefined);
  assertMatch(reply.updatedInput.command, /^ctxhook handoff --draft \w+ boat$/);
  assertStringIncludes(reply.updatedInput.description, "Glaze the `café` mugs");
  const args = reply.updatedInput.command.split(" ").slice(1);
  assertEquals((await world.run(args)).code, 0);
  assertStringIncludes(world.read("Boat/_last-session.md"), "Glaze the `café` mugs");
  assertStringIncludes((await world.run(args)).err, "used already");
});

test("ctx --typed loads what the user typed, and says when it cannot know", async (world) => {
  await fill(world);
  const typed = async () => (await world.run(["ctx", "--typed", "--session", "s1"])).out;
  await world.prompt("/ctx divorce");
  assertStringIncludes(await typed(), "# Divorce");
  await world.prompt("now run /ctx boat");
  assertStringIncludes(await typed(), "prompt hook did not record it");
});
