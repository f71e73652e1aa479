import { join } from "@std/path";
import { painter } from "../lib/platform/io.ts";
import { runtimeFlags } from "../lib/platform/sandbox.ts";
import { DIST } from "./bundle.ts";
import { copyExample } from "./example.ts";

const paint = painter(Deno.stdout.isTerminal() && !Deno.noColor);
const scratch = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "ctxhook-demo-" }));
const vault = join(scratch, "notes");

/** Runs the real program in the scratch copy, with nothing of the user's in reach. */
async function ctxhook(args: string[], input?: object): Promise<string> {
  const child = new Deno.Command(Deno.execPath(), {
    args: ["run", ...runtimeFlags(Deno.build.os), join(DIST, "ctxhook.js"), ...args],
    cwd: vault,
    clearEnv: true,
    env: {
      HOME: scratch,
      CTXHOOK_STATE_DIR: join(scratch, "state"),
      DENO_DIR: join(scratch, "deno"),
      DENO_NO_UPDATE_CHECK: "1",
      PATH: Deno.env.get("PATH") ?? "",
      ...Deno.noColor || !Deno.stdout.isTerminal() ? { NO_COLOR: "1" } : {},
    },
    stdin: input ? "piped" : "null",
    stdout: "piped",
  }).spawn();
  if (input) await new Blob([JSON.stringify(input)]).stream().pipeTo(child.stdin);
  const { code, stdout } = await child.output();
  if (code) throw new Error(`ctxhook ${args.join(" ")} exited with ${code}`);
  return new TextDecoder().decode(stdout).trimEnd();
}

function show(label: string, text: string): void {
  console.log(`${paint("dim", `   ${label}`)}\n${text.replace(/^(?=.)/gm, "     ")}`);
}

async function start(session: string): Promise<string> {
  const payload = { session_id: session, cwd: vault, source: "startup" };
  return JSON.parse(await ctxhook(["session-start"], payload)).hookSpecificOutput.additionalContext;
}

async function type(session: string, prompt: string, lines = Infinity): Promise<void> {
  console.log(`   ${paint("cyan", `> ${prompt}`)}`);
  const output = await ctxhook(["prompt"], { session_id: session, cwd: vault, prompt });
  if (!output) return console.log(paint("dim", "   ctxhook prints nothing."));
  const { systemMessage, hookSpecificOutput } = JSON.parse(output);
  if (systemMessage) show("You see:", systemMessage);
  const all = hookSpecificOutput?.additionalContext.split("\n") ?? [];
  const rest = all.length > lines ? [`(and ${all.length - lines} more lines)`] : [];
  show("The agent gets:", [...all.slice(0, lines), ...rest].join("\n"));
}

function step(title: string): void {
  console.log(`\n${paint("bold", title)}`);
}

try {
  copyExample(vault, "plain-vault");
  console.log("ctxhook on a scratch copy of examples/plain-vault, called as Claude Code calls it.");

  step("1. These notes know nothing of ctxhook. `init` finds their projects.");
  show("ctxhook init", await ctxhook(["init"]));

  step("2. A prompt names a project, and the agent has its notes before it answers.");
  await start("first");
  await type("first", "let's draft tomorrow's newsletter");
  const status = { session_id: "first", cwd: vault, model: { display_name: "Opus" } };
  show("The statusline:", await ctxhook(["statusline"], status));

  step("3. A question brings the note that answers it. Anything else costs no tokens.");
  await type("first", "why did we choose Postgres over SQLite?");
  await type("first", "what's the weather like?");

  step("4. /handoff saves where the work stopped. Open items carry forward by themselves.");
  const saved = await ctxhook([
    ...["handoff", "newsletter", "--session", "first"],
    ...["--done", "Wrote the closing section of issue 48"],
    ...["--next", "Schedule issue 48 in Buttondown"],
  ]);
  show("ctxhook handoff newsletter --done ... --next ...", saved);

  step("5. A new session, in this agent or another, goes on from there.");
  show("It opens with a brief:", await start("second"));
  await type("second", "let's pick up where we left off", 26);

  step("6. You and the agent can both ask where everything stands.");
  show("ctxhook status", await ctxhook(["status"]));

  console.log("\nFor your own notes: `deno task install`, then `ctxhook init` in your vault.");
} finally {
  Deno.removeSync(scratch, { recursive: true });
}
