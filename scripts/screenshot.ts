// Draws docs/session.svg from a recorded session in real Claude Code.
import { join } from "@std/path";
import { ROOT, run } from "./run.ts";
import { terminalSvg } from "./terminal_svg.ts";

const COLUMNS = 92;
const TITLE = "Claude Code with ctxhook: each prompt loads the notes of the project that it names";

const { code, stdout } = await new Deno.Command(Deno.execPath(), {
  args: ["run", "-A", "tests/support/record_session.ts", String(COLUMNS)],
  cwd: ROOT,
  stderr: "inherit",
}).output();
if (code) Deno.exit(code);
const lines = new TextDecoder().decode(stdout).trimEnd().split("\n");
const file = join(ROOT, "docs", "session.svg");
Deno.writeTextFileSync(file, terminalSvg(lines, COLUMNS, TITLE));
// The formatter check covers the picture too.
await run(Deno.execPath(), ["fmt", "--quiet", file]);
