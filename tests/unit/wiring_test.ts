import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { readJsonc } from "../../lib/config/parse_jsonc.ts";
import { readRule } from "../../lib/hosts/claude/wiring.ts";
import { WIRINGS } from "../../lib/hosts/list.ts";
import { isOurs } from "../../lib/hosts/recognise.ts";
import { shellLine } from "../../lib/hosts/shell_line.ts";
import { HANDOFF, SETUP } from "../../lib/hosts/skills.ts";
import { unwireSettings, wireSettings } from "../../lib/setup/merge_settings.ts";

const WINDOWS_PROGRAM = ["C:\\Program Files (x86)\\ctxhook\\ctxhook.exe"];

function site(changes = {}) {
  const folders = { vault: "/nowhere/vault", home: "/nowhere", stateRoot: "/nowhere/state" };
  return { program: ["/opt/it's/ctxhook"], ...folders, env() {}, windows: false, ...changes };
}

const plain = (text) => JSON.parse(JSON.stringify(readJsonc(text).value));

Deno.test("wiring any settings is repeatable, and unwiring gives them back", async () => {
  const handler = fc.record({ command: fc.constantFrom("lint", "ctxhook-extra prompt", "a // b") });
  const groups = fc.array(fc.record({ hooks: fc.array(handler, { minLength: 1, maxLength: 2 }) }), {
    minLength: 1,
    maxLength: 2,
  });
  const settings = fc.record({
    theme: fc.string(),
    hooks: fc.dictionary(fc.constantFrom("Stop", "BeforeAgent", "Other"), groups, { minKeys: 1 }),
    permissions: fc.constant({ allow: ["Edit"] }),
  }, { requiredKeys: [] });
  const hosts = fc.constantFrom("claude", "codex", "gemini");
  const indents = fc.constantFrom("", "  ", "\t");
  const property = fc.property(
    settings,
    hosts,
    indents,
    fc.boolean(),
    (value, host, gap, windows) => {
      const where = site(windows ? { windows, program: WINDOWS_PROGRAM } : {});
      const file = WIRINGS[host](where).settings;
      const json = JSON.stringify(value, null, gap);
      const text = file.comments ? json.replaceAll("\n", " // note\n") : json;
      const wired = wireSettings(text, file, where.program);
      assert(wired.includes("checkpoint"));
      assertEquals(wireSettings(wired, file, where.program), wired);
      const undone = unwireSettings(wired, file, where.program);
      assertEquals(plain(undone), plain(text));
      assertEquals(undone.split("// note").length, text.split("// note").length);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

Deno.test("a command line passes any words through sh unchanged", {
  ignore: Deno.build.os === "windows",
}, async () => {
  const words = await fc.sample(fc.string({ unit: fc.constantFrom(..."a '\"$`\\!*;~#\n{,}é") }), {
    seed: 1,
    numRuns: 300,
  });
  const args = ["-c", shellLine(["printf", "%s\\0", ...words])];
  const { stdout } = new Deno.Command("sh", { args }).outputSync();
  assertEquals(new TextDecoder().decode(stdout).split("\0").slice(0, -1), words);
});

Deno.test("on Windows, hooks need no shell and other commands have no backslash", () => {
  const { entries } = WIRINGS.claude(site({ windows: true, program: WINDOWS_PROGRAM })).settings;
  const { command, args } = entries.find(({ event }) => event === "UserPromptSubmit").handler;
  assertEquals([command, ...args], [...WINDOWS_PROGRAM, "prompt"]);
  assertEquals(
    entries.find(({ kind }) => kind === "statusline").handler.command,
    'C:/"Program Files (x86)"/ctxhook/ctxhook.exe statusline',
  );
  assertEquals(readRule("D:\\Notes/My vault", true), "Read(//d/Notes/My vault/**/*.md)");
});

Deno.test("a command that the user has built around ctxhook is not ours to change", () => {
  const ours = (command) => isOurs({ command }, "prompt", ["/bin/ctxhook"]);
  assert(["ctxhook prompt", "'/a (b)/ctxhook' prompt --host gemini || exit 1"].every(ours));
  const theirs = ["ctxhook prompt --vault ~/v", "tee log | ctxhook prompt", "A=1 ctxhook prompt"];
  assertEquals(theirs.filter(ours), []);
});

Deno.test("skills speak of PowerShell only on Windows", () => {
  for (const { steps } of [HANDOFF, SETUP]) {
    assertEquals([true, false].map((windows) => /powershell/i.test(steps("ctxhook", windows))), [
      true,
      false,
    ]);
  }
});
