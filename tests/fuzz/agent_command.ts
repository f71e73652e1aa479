import { assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { commandLine, readAgentCommand } from "../../lib/hosts/shell_line.ts";

/** In place of ctxhook, a function of the shell that prints its arguments and its input. */
const STAND_IN = `ctxhook() { printf '<%s>' "$@"; IFS= read -rd '' text; printf '[%s]' "$text"; }`;

const PLAIN = ["a", "é", "東", "-", "=", "2", "%", " ", " ", "''", "'a b'", '"a b"', "\\'"];
const SPECIAL = [..."'\"\\$*?~#!;&|(){}`\t\n\r\xa0", "$a", " 2>&1"];
const text = fc.string({
  unit: fc.oneof({ weight: 4, arbitrary: fc.constantFrom(...PLAIN) }, fc.constantFrom(...SPECIAL)),
});
const hereDocument = fc.tuple(
  fc.constantFrom("<<'END'", '<<"END"', "<< 'END' ", "<<END", "<<-'END'"),
  fc.array(fc.oneof(text, fc.constantFrom("END", " END", "END ", "\tEND")), { maxLength: 3 }),
).map(([opening, lines]) => [` ${opening}`, ...lines, "END"].join("\n"));
/** White space of any kind at a line's end is dropped on purpose, although bash would pass it on. */
const words = text.filter((words) => !/[\r\xa0]\s*(?: 2>&1\s*)?$/m.test(words));
const command = fc.tuple(words, fc.option(hereDocument, { nil: "", freq: 2 }))
  .map(([words, input]) => `ctxhook log ${words}${input}`.trim());

/** What the approval hook reads, and the line that it writes again, mean the same to bash. */
export const property = fc.property(fc.array(command, { size: "medium" }), (commands) => {
  const [script, expected] = [[STAND_IN], []];
  for (const command of commands) {
    const read = readAgentCommand(command, ["ctxhook"], false);
    if (!read) continue;
    script.push(command.replace(/ 2>&1(?= <<|$)/, ""), commandLine("ctxhook", read.args, false));
    const words = read.args.map((arg) => `<${arg}>`).join("");
    expected.push(`${words}[${read.input ?? ""}]${words}[]`);
  }
  const { stdout } = new Deno.Command("bash", {
    args: ["--norc", "-c", `PATH=/nonexistent\n${script.join("\n")}`],
    stdin: "null",
  }).outputSync();
  assertEquals(new TextDecoder().decode(stdout), expected.join(""));
});
