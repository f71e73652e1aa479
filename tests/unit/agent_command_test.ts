import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { commandLine, readAgentCommand, UTF8_PIPE } from "../../lib/hosts/shell_line.ts";

const read = (command, powerShell = false) => readAgentCommand(command, ["ctxhook"], powerShell);

Deno.test("anything but one plain call is not read", () => {
  const commands = [
    ...["; id", " && id", " | sh", " > f", " &", "\nid", " $(id)", " `id`", " $HOME", ' "$HOME"'],
    ...[" *", " ?", " ~", " {a,b}", " # x", " 'open", " a\\ b", " <<END\n$(id)\nEND"],
    ...[" <<'END'\na\nEND\nid", " <<'END'\na\nEND\nid\nEND", " <<'END'; id\na\nEND"],
  ].map((rest) => `ctxhook log${rest}`);
  commands.push("A=1 ctxhook log", "cd /; ctxhook log", "./ctxhook log", "ctxhook-x log");
  assertEquals(commands.filter((command) => read(command) ?? read(command, true)), []);
  const powerShell = [
    "ctxhook recall 'a’; id; ’'",
    `ctxhook recall 'a" --vault "b'`,
    "@'\na\n'@; id; @'\nb\n'@ | ctxhook handoff",
  ];
  assertEquals(powerShell.filter((command) => read(command, true)), []);
});

Deno.test("a here-document and a here-string give their text as it is", () => {
  const input = "## Nächste\n- `a` $(b) 'c'\n END\n";
  const expected = { program: "ctxhook", args: ["handoff", "Café 東京"], input };
  assertEquals(read(`ctxhook handoff "Café 東京" <<'END'\n${input}END\n`), expected);
  const piped = `${UTF8_PIPE}\n@'\n${input}'@ | ctxhook handoff 'Café 東京'`;
  assertEquals(read(piped, true), expected);
});

Deno.test("what is read has the words that sh finds, before and after it is written again", {
  ignore: Deno.build.os === "windows",
}, async () => {
  const text = fc.string({ unit: fc.constantFrom(..."aaé  ''\"\"\\-=$*;\n") });
  const program = "printf '<%s>' start";
  const cases = (await fc.sample(text, { seed: 1, numRuns: 3000 }))
    .map((rest) => `${program} ${rest}`.trim())
    .map((line) => [line, readAgentCommand(line, [program], false)?.args])
    .filter(([, args]) => args);
  assert(cases.length > 200);
  const script = cases.flatMap(([line, args]) => [line, commandLine(program, args, false)]);
  const { stdout } = new Deno.Command("sh", { args: ["-c", script.join("\n")] }).outputSync();
  const words = cases.map(([, args]) => ["start", ...args].map((arg) => `<${arg}>`).join(""));
  assertEquals(new TextDecoder().decode(stdout), words.map((line) => line + line).join(""));
});
